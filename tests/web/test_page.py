"""The page as people use it."""

import json
from pathlib import Path

import numpy as np
import pytest
from conftest import PAGE, TARGET, App, Opener, command, link_to
from playwright.sync_api import expect

RED = "view = 'trace'\nbackground = [1, 0, 0]\n"
OWN_SKY = "view = 'trace'\nshaders = [{ replaces = 'lib/sky.glsl', code = '%s' }]"
GREEN_SKY = OWN_SKY % "vec3 sky(vec3 d) { return vec3(0, 1, 0); } // </pre><b>"

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}


def colour(app: App) -> list[float]:
    return [float(part) for part in app.render(size=[1, 1])[0, 0]]


def download(app: App, folder: Path, key: str) -> Path:
    with app.page.expect_download() as started:
        app.press(key)
    started.value.save_as(folder / started.value.suggested_filename)
    return folder / started.value.suggested_filename


def test_a_lecture_is_turned_by_keys_and_back_goes_back(open_app: Opener) -> None:
    app = open_app("#open=light&step=3")
    app.wait_for_picture()
    third = app.page.title()
    assert " light 3 of " in third
    app.press("PageDown", "PageDown", "PageDown")
    app.page.wait_for_function("/step=[456]/.test(location.hash)")
    while "step=3" not in app.page.url:
        app.page.go_back()
    expect(app.page).to_have_title(third)


def test_a_reload_keeps_the_edits_and_a_copied_link_holds_them(open_app: Opener) -> None:
    keep = "navigator.clipboard.writeText = async text => { window.copied = text; };"
    app = open_app("#open=tutorial-trace", script=keep)
    app.call("set", "background", [0.25, 0.5, 0.75])
    app.has_title("Ray tracer - tutorial-trace *")
    edited = app.render(size=[16, 12])
    app.page.reload()
    app.ready()
    app.has_title("Ray tracer - tutorial-trace *")
    assert (app.render(size=[16, 12]) == edited).all()

    app.wait_for_picture()
    app.click("Copy link")
    link = app.page.wait_for_function("window.copied").json_value()
    assert link.startswith(PAGE.as_uri() + "#scene=")
    assert (open_app(link[link.index("#") :]).render(size=[16, 12]) == edited).all()


def test_a_link_loses_no_edits_and_a_bad_one_is_refused(open_app: Opener) -> None:
    app = open_app(link_to(RED))
    app.call("set", "background", [0, 0, 1])
    for link, words in [
        (link_to(RED)[:-6], "cut short"),
        (link_to("#" * 5_000_000), "limit of 1 MiB"),
        ("#open=<img src=x>", "<img src=x>"),
        ("#open=phong&step=2", "this is a scene"),
        (link_to("view = 'trace'\ncamera.fov = 900"), "camera.fov"),
    ]:
        app.page.evaluate("link => { location.hash = link; }", link)
        app.says(words)
        assert colour(app) == [0, 0, 1]
    app.page.evaluate("location.hash = '#open=tutorial-trace'")
    app.says("Your edits are kept")
    app.press("Control+z")
    expect(app.page).not_to_have_title("raywave - Ray tracer - tutorial-trace")
    assert colour(app) == [0, 0, 1]


@pytest.mark.parametrize("button", ["Run it", "Do not open it"])
def test_a_links_shader_waits_for_consent(open_app: Opener, button: str) -> None:
    watch = """{
        const gl = WebGL2RenderingContext.prototype, {shaderSource} = gl;
        gl.shaderSource = function (shader, text) {
            window.compiled ||= text.includes("vec3(0, 1, 0)");
            shaderSource.call(this, shader, text);
        };
    }"""
    app = open_app(link_to(GREEN_SKY), script=watch)
    expect(app.page.locator("#consent-code")).to_contain_text("</pre><b>")
    app.wait_for_picture()
    assert not app.page.evaluate("window.compiled")
    app.page.get_by_role("button", name=button).click()
    if button == "Run it":
        app.page.wait_for_function("window.compiled")
    assert (colour(app) == [0, 1, 0]) == (button == "Run it")


def test_an_exercise_is_done_checked_and_handed_in(open_app: Opener, tmp_path: Path) -> None:
    app = open_app("#open=blinn-phong", viewport={"width": 1000, "height": 600})
    editor, verdict = app.page.locator("#code"), app.page.locator("#verdict")
    right = (TARGET.parent / "glsl/lib/blinn.glsl").read_text()

    def hand_in() -> dict[str, str]:
        with app.page.expect_download() as started:
            app.page.get_by_role("button", name="Download to hand in").click()
        path = tmp_path / started.value.suggested_filename
        started.value.save_as(path)
        mark: dict[str, str] = json.loads(command("check", path, "--json").stdout)[0]
        return mark

    def check(code: str, words: str) -> None:
        editor.fill(code)
        app.page.get_by_role("button", name="Check").click()
        expect(verdict).to_contain_text(words)

    expect(editor).to_have_value((TARGET.parent / "assets/exercises/blinn-phong/lib/blinn.glsl").read_text())
    check(right.replace("normalize(L + V)", "(L + V) / 2.0"), "wrong")
    expect(app.page.locator("#difference")).to_be_visible()
    mark = hand_in()
    assert mark["status"] == "wrong"
    expect(verdict).to_contain_text(f'in "{mark["scene"]}"')
    expect(verdict).to_contain_text(mark["what"])

    check(right.replace("(L + V)", "(2 * (L + V))"), "Write 2.0 for 2")
    expect(verdict).to_contain_text("blinn.glsl:5")
    check(right, "passed")
    assert hand_in()["status"] == "passed"
    app.page.reload()
    expect(editor).to_have_value(right)


def test_a_model_opens_with_its_files_and_what_is_saved_opens_on_the_desktop(
    open_app: Opener, tmp_path: Path
) -> None:
    (tmp_path / "tri.obj").write_text("mtllib tri.mtl\nv -1 -1 0\nv 1 -1 0\nv 0 1 0\nusemtl a\nf 1 2 3\n")
    (tmp_path / "tri.mtl").write_text("newmtl a\nKd 0 1 0\nKs 0 0 0\n")
    app = open_app(viewport={"width": 320, "height": 240})
    with app.page.expect_file_chooser() as chooser:
        app.press("Control+o")
    chooser.value.set_files([tmp_path / "tri.mtl", tmp_path / "tri.obj"])
    app.has_title("Phong - tri.obj")
    app.call("set", "view", "trace")
    red, green, blue = colour(app)
    assert green > 0.2 and red == blue == 0

    for key in ["Control+s", "s"]:
        saved = download(app, tmp_path, key)
        drawn = command("render", saved, "--size", "1x1", "--samples", "1", "-o", tmp_path / "a.npy")
        assert drawn.returncode == 0, drawn.stderr
        assert np.load(tmp_path / "a.npy")[0, 0] == pytest.approx([red, green, blue], abs=1e-3)

    app.page.evaluate(
        """text => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([text], "red.toml"));
            document.querySelector("canvas").dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
        }""",
        RED,
    )
    app.has_title("Ray tracer - red.toml")


def test_a_player_holds_a_lesson_with_its_files(open_app: Opener, tmp_path: Path) -> None:
    (tmp_path / "talk").mkdir()
    (tmp_path / "green.toml").write_text(GREEN_SKY.replace("</pre>", "</script>"))
    lesson = tmp_path / "talk/talk.toml"
    lesson.write_text("base = '../green.toml'\n" + "[[steps]]\ntitle = 'Sky'\ncaption = 'It is green.'\n" * 2)
    exported = command("export", lesson, "-o", tmp_path / "out", "--size", "64x36", "--player", PAGE)
    assert exported.returncode == 0, exported.stderr
    app = open_app("#embed", file=tmp_path / "out/index.html")
    app.has_title("Ray tracer - talk.toml 1 of 2")
    assert colour(app) == [0, 1, 0]
    app.wait_for_picture()
    app.click("Next")
    app.has_title("Ray tracer - talk.toml 2 of 2")
    assert app.page.url.endswith("#step=2&embed")


def test_it_runs_in_a_sandboxed_frame(open_app: Opener, tmp_path: Path) -> None:
    (tmp_path / "raywave.html").symlink_to(PAGE)
    course = tmp_path / "course.html"
    course.write_text('<iframe sandbox="allow-scripts" src="raywave.html#open=wave&embed"></iframe>')
    frame = open_app(file=course, starts=False).page.frame_locator("iframe")
    expect(frame.locator("#canvas[data-rows]:not([data-rows='0'])")).to_be_visible()


def test_it_survives_a_lost_context_and_a_resize(open_app: Opener) -> None:
    app = open_app(link_to(RED))
    app.call("set", "background", [0, 0, 1])
    app.wait_for_picture()
    app.page.evaluate(
        """window.loser = document.querySelector("canvas").getContext("webgl2").getExtension("WEBGL_lose_context");
        loser.loseContext();"""
    )
    expect(app.page.locator("#cover")).to_contain_text("reset its graphics")
    app.page.evaluate("loser.restoreContext()")
    expect(app.page.locator("#cover")).to_be_hidden()
    app.page.set_viewport_size({"width": 500, "height": 300})
    app.page.wait_for_selector("#canvas[data-rows='300'][width='500']")
    assert colour(app) == [0, 0, 1]


def test_fingers_orbit_and_pinch_on_a_phone(open_app: Opener) -> None:
    app = open_app(device_scale_factor=2, **PHONE)
    app.call("open", "view = 'trace'\nobjects = [{}]\nshow.channel = 'depth'")
    app.wait_for_picture()
    expect(app.page.locator("#canvas")).to_have_attribute("width", "780")
    screen = app.page.context.new_cdp_session(app.page)

    def touch(*steps: list[tuple[int, int]]) -> None:
        for kind, points in [("Start", steps[0]), *(("Move", step) for step in steps[1:]), ("End", [])]:
            fingers = [{"x": x, "y": y, "id": number} for number, (x, y) in enumerate(points)]
            screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": fingers})

    def depth_becomes(depth: float) -> None:
        script = "depth => raywave.render({size: [1, 1]}).then(({data}) => Math.abs(data[0] - depth) < 0.05)"
        assert any(app.page.evaluate(script, depth) for _ in range(200)), colour(app)

    touch(*([(195 - gap, 422), (195 + gap, 422)] for gap in range(50, 101, 5)))
    depth_becomes(1.5)
    touch(*([(x, 400)] for x in range(100, 300, 20)))
    touch([(195, 422)])
    depth_becomes(1.5)
    origin = app.call("explain", {"size": [9, 9]})["rays"][0]["origin"]
    assert abs(origin[0]) > 1


def test_a_lecture_is_found_and_turned_by_touch(open_app: Opener) -> None:
    app = open_app(**PHONE)
    app.tap("Open the gallery", "Search the gallery")
    app.page.get_by_role("textbox", name="Search the gallery").fill("aliasing")
    app.page.get_by_role("button", name="OK").tap()
    app.tap("Rays, step 17: Aliasing", "Next")
    app.has_title("Ray tracer - rays 17 of 21")


def test_the_browser_keeps_its_own_keys(open_app: Opener) -> None:
    app = open_app()
    script = """key => document.querySelector("canvas").dispatchEvent(
        new KeyboardEvent("keydown", {bubbles: true, cancelable: true, ...key}))"""
    for key in [{"key": "F5"}, {"key": "F11"}, {"key": "r", "ctrlKey": True}, {"key": "q", "ctrlKey": True}]:
        assert app.page.evaluate(script, key), key
    for name, is_the_browsers in [("PageDown", False), ("Tab", False), ("Escape", False), ("Tab", True)]:
        assert app.page.evaluate(script, {"key": name}) == is_the_browsers, name


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("HTMLCanvasElement.prototype.getContext = () => null;", "no WebGL 2"),
        ("WebGL2RenderingContext.prototype.getExtension = () => null;", "EXT_color_buffer_float"),
    ],
)
def test_it_says_what_is_missing(open_app: Opener, script: str, words: str) -> None:
    expect(open_app(script=script, starts=False).page.locator("#cover")).to_contain_text(words)
