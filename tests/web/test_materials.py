"""Microfacets, skies, textures and shadow maps in the page, against the desktop."""

from pathlib import Path

import numpy as np
from conftest import App, Opener, command


def assert_as_on_the_desktop(app: App, source: str | Path, folder: Path) -> None:
    drawn = command("render", source, "--size", "64x36", "--samples", "1", "-o", folder / "a.npy")
    assert drawn.returncode == 0, drawn.stderr
    found = app.render(size=[64, 36], samples=1)
    assert np.isclose(found, np.load(folder / "a.npy"), 0.02, 0.005).all(axis=2).mean() > 0.98, source


def test_the_lectures_presets_are_drawn_as_on_the_desktop(open_app: Opener, tmp_path: Path) -> None:
    app = open_app("#open=normal-map", viewport={"width": 160, "height": 120})
    for name in ["normal-map", "metals", "rough-glass", "shadow-maps", "textures"]:
        app.call("open", name)
        assert_as_on_the_desktop(app, name, tmp_path)


def test_an_exr_becomes_the_sky_behind_a_blended_model(open_app: Opener, tmp_path: Path) -> None:
    (tmp_path / "tri.obj").write_text("mtllib tri.mtl\nv -1 -1 0\nv 1 -1 0\nv 0 1 0\nusemtl a\nf 1 2 3\n")
    (tmp_path / "tri.mtl").write_text("newmtl a\nKd 0 1 0\nd 0.5\n")
    (tmp_path / "both.toml").write_text("base = 'tri.obj'\nsky.file = 'sky.exr'")
    command("render", "phong", "--size", "64x32", "-o", tmp_path / "sky.exr")
    app = open_app(viewport={"width": 320, "height": 240})
    for names, title in [(["tri.mtl", "tri.obj"], "tri.obj"), (["sky.exr"], "tri.obj *")]:
        with app.page.expect_file_chooser() as chooser:
            app.press("Control+o")
        chooser.value.set_files([tmp_path / name for name in names])
        app.has_title(f"Phong - {title}")
    assert_as_on_the_desktop(app, tmp_path / "both.toml", tmp_path)
