"""The page's numbers against the mathematics. tests/page.rs writes the cases."""

import json
from typing import Any

import numpy as np
import pytest
from conftest import TARGET, App, Opener, command

CASES = TARGET / "web/cases"

# As on an iPhone. Chromium would blend all the same, so such a draw is made an error.
WITHOUT_EXTENSIONS = """{
    const hidden = ["EXT_float_blend", "OES_texture_float_linear"], gl = WebGL2RenderingContext.prototype;
    const {getExtension, getSupportedExtensions, drawArrays} = gl;
    gl.getExtension = function (name) { return hidden.includes(name) ? null : getExtension.call(this, name); };
    gl.getSupportedExtensions = function () {
        return getSupportedExtensions.call(this).filter(name => !hidden.includes(name));
    };
    gl.drawArrays = function (...given) {
        const bits = () => this.getFramebufferAttachmentParameter(
            this.FRAMEBUFFER, this.COLOR_ATTACHMENT0, this.FRAMEBUFFER_ATTACHMENT_RED_SIZE);
        if (this.isEnabled(this.BLEND) && this.getParameter(this.FRAMEBUFFER_BINDING) && bits() === 32) {
            console.error("a float32 texture was blended into");
        }
        drawArrays.apply(this, given);
    };
}"""

# The window's own picture is of no interest here, and would take the time.
UNSEEN = "addEventListener('DOMContentLoaded', () => { document.querySelector('main').hidden = true; });"


def check(app: App, case: dict[str, Any]) -> None:
    app.call("open", case["scene"])
    found, wanted = app.render(), np.load(CASES / f"{case['name']}.npy")
    assert found.shape == wanted.shape
    is_right = np.abs(found - wanted) <= case["tolerance"]
    share_wrong = 1 - (is_right.all(axis=2) if found.ndim == 3 else is_right).mean()
    assert share_wrong <= case["share"], (case["name"], np.abs(found - wanted).max())


@pytest.mark.parametrize("view", ["phong", "trace", "wave", "pool"])
@pytest.mark.parametrize(
    ("driver", "script"),
    [("llvmpipe", ""), ("SwiftShader", ""), ("llvmpipe", WITHOUT_EXTENSIONS)],
    ids=["llvmpipe", "SwiftShader", "without-extensions"],
)
def test_each_view_follows_the_mathematics(open_app: Opener, view: str, driver: str, script: str) -> None:
    cases = [case for case in json.loads((CASES / "cases.json").read_text()) if case["view"] == view]
    assert cases
    app = open_app(driver=driver, script=UNSEEN + script)
    for case in cases:
        check(app, case)


def numbers(tree: Any) -> list[Any]:
    if isinstance(tree, dict):
        return [leaf for key, branch in sorted(tree.items()) for leaf in [key, *numbers(branch)]]
    return [leaf for branch in tree for leaf in numbers(branch)] if isinstance(tree, list) else [tree]


@pytest.mark.parametrize("name", ["phong", "trace", "wave"])
def test_a_pixel_is_explained_as_on_the_desktop(open_app: Opener, name: str) -> None:
    app = open_app(f"#open={name}", script=UNSEEN)
    found = app.call("explain", {"pixel": [100, 50], "size": [160, 90], "steps": 20})
    told = command("explain", name, "--pixel", "100,50", "--size", "160x90", "--steps", "20", "--json")
    wanted = numbers(json.loads(told.stdout))
    assert numbers(found) == [
        pytest.approx(leaf, 1e-3, 1e-3) if isinstance(leaf, float) else leaf for leaf in wanted
    ]


def test_set_and_its_errors_are_those_of_the_command_line(open_app: Opener) -> None:
    app = open_app(script=UNSEEN)
    app.call("open", "view = 'trace'")
    app.call("set", "background", [0.25, 0.5, 1])
    app.call("set", "view", "phong")
    assert app.render(size=[2, 1]).tolist() == [[[0.25, 0.5, 1]] * 2]
    for call, arguments in [
        ("set('camera.fvo', 3)", ["phong", "--set", "camera.fvo=3"]),
        ("open('trase')", ["trase"]),
    ]:
        message = app.page.evaluate(f"raywave.{call}.catch(error => error.message)")
        assert f"error: {message}\n" == command("explain", *arguments).stderr
