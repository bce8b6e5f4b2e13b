"""A lecturer's own exercises and lessons in the page."""

import json
import re
from pathlib import Path

import pytest
from conftest import PAGE, TARGET, App, Opener, command
from playwright.sync_api import expect

MANUAL = (TARGET.parent / "docs/exercises.md").read_text()


def blocks(language: str) -> list[str]:
    return re.findall(f"```{language}\n(.*?)```", MANUAL, re.DOTALL)


def assign(folder: Path, files: dict[str, str], *options: str) -> Path:
    for name, text in files.items():
        (folder / "answers" / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / "answers" / name).write_text(text)
    run = command("assign", folder / "answers", "-o", folder / "handout", "--player", PAGE, *options)
    assert run.returncode == 0, run.stderr
    return folder / "handout.html"


def downloaded(app: App, button: str, folder: Path) -> Path:
    with app.page.expect_download() as started:
        app.click(button)
    started.value.save_as(folder / started.value.suggested_filename)
    return folder / started.value.suggested_filename


def type_into(app: App, field: str, text: str) -> None:
    app.click(field)
    app.locate(field)
    app.page.keyboard.press("Control+a")
    app.page.keyboard.type(text)
    app.locate(field)


@pytest.mark.parametrize("driver", ["llvmpipe", "SwiftShader"])
def test_the_manuals_shader_exercise_is_checked_by_another_drivers_outputs(
    open_app: Opener, tmp_path: Path, driver: str
) -> None:
    solution = blocks("glsl")[0]
    page = assign(tmp_path, {"exercise.toml": blocks("toml")[0], "lib/fresnel.glsl": solution})
    app = open_app(file=page, driver=driver, viewport={"width": 640, "height": 400})
    editor, verdict = app.page.locator("#code"), app.page.locator("#verdict")
    expect(editor).to_have_value(re.compile("Your code goes here"))
    expect(app.page.locator("#task math")).to_have_count(2)
    tries = [(solution, "passed: 4 of 4"), (solution.replace("5.0", "4.0"), "wrong: 0 of 4")]
    for code, words in tries[: 1 if driver == "SwiftShader" else 2]:
        editor.fill(code)
        app.page.get_by_role("button", name="Check").click()
        expect(verdict).to_contain_text(re.compile("passed|wrong|broken"), timeout=180_000)
        expect(verdict).to_contain_text(words, timeout=1)


def test_the_manuals_physics_exercise_is_done_checked_and_handed_in(open_app: Opener, tmp_path: Path) -> None:
    page = assign(tmp_path, {"exercise.toml": blocks("toml")[1]}, "--seed", "nobody")
    app = open_app(file=page, viewport={"width": 960, "height": 640})
    type_into(app, "Your name or number", "Ada")
    app.page.keyboard.press("Enter")
    app.has_title("Waves - scene.toml *")
    type_into(app, "Answer: wavelength", "1 m")
    app.click("Check")
    app.locate("0 of 2 points, and 1 more for the lecturer to mark")
    app.page.reload()
    app.ready()
    work = downloaded(app, "Download to hand in", tmp_path)
    mark = json.loads(command("check", work, "--against", tmp_path / "answers", "--json").stdout)[0]
    assert mark["seed"] == "Ada" and "wavelength = 1 m: it is not within" in mark["message"]


def test_a_lesson_is_written_kept_through_a_reload_and_downloaded(open_app: Opener, tmp_path: Path) -> None:
    app = open_app("#open=phong", viewport={"width": 960, "height": 640})
    app.press("Control+e")
    app.click("Add step")
    type_into(app, "Caption", "Mine")
    expect(app.page.locator("#description")).to_contain_text("Mine")
    app.page.wait_for_timeout(2000)
    app.page.reload()
    app.ready()
    expect(app.page.locator("#description")).to_contain_text("Mine")
    expect(app.page.locator("#notice")).not_to_contain_text("cannot")
    app.press("Control+e")
    text = downloaded(app, "Save lesson", tmp_path).read_text()
    assert text == 'title = "My lesson"\n\n[[steps]]\nbase = "phong"\ncaption = "Mine"\n'
