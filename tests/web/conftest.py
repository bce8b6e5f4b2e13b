"""Opens target/web/raywave.html in Debian's Chromium. web/test runs these tests."""

import base64
import os
import subprocess
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from numpy.typing import NDArray
from playwright.sync_api import Browser, Page, Playwright, expect, sync_playwright

TARGET = Path(__file__).resolve().parents[2] / "target"
PAGE = TARGET / "web/raywave.html"

DRIVERS = {
    "llvmpipe": ["--use-gl=angle", "--use-angle=gl-egl", "--ignore-gpu-blocklist", "--enable-gpu"],
    "SwiftShader": ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"],
}

expect.set_options(timeout=60_000)


def link_to(toml: str) -> str:
    packed = zlib.compress(toml.encode(), wbits=-15)
    return "#scene=" + base64.urlsafe_b64encode(packed).decode().rstrip("=")


def command(*arguments: str | Path) -> subprocess.CompletedProcess[str]:
    """Runs the desktop program."""
    return subprocess.run([TARGET / "debug/raywave", *arguments], capture_output=True, text=True, check=False)


class App:
    """One tab with raywave in it."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self.errors: list[str] = []
        page.set_default_timeout(60_000)
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("request", lambda sent: self.errors.append(sent.url) if sent.url[:4] == "http" else None)
        # Chromium tells of a failed WebGL call by a warning.
        page.on(
            "console",
            lambda line: (
                self.errors.append(line.text) if line.type == "error" or "INVALID_" in line.text else None
            ),
        )

    def ready(self) -> None:
        self.page.wait_for_function("window.raywave !== undefined")

    def wait_for_picture(self) -> None:
        self.page.wait_for_selector("#canvas[data-rows]:not([data-rows='0'])")

    def call(self, method: str, *arguments: Any) -> Any:
        return self.page.evaluate(f"given => raywave.{method}(...given)", list(arguments))

    def render(self, **shot: Any) -> NDArray[np.float32]:
        script = "shot => raywave.render(shot).then(({shape, data}) => [shape, [...data]])"
        shape, data = self.page.evaluate(script, shot)
        return np.array(data, np.float32).reshape(shape)

    def has_title(self, title: str) -> None:
        expect(self.page).to_have_title(f"raywave - {title}")

    def says(self, words: str) -> None:
        expect(self.page.locator("#notice")).to_contain_text(words)

    def locate(self, name: str) -> tuple[float, float]:
        """Waits until the control has been in one place for two frames."""
        script = """async name => {
            for (let last, tries = 0; tries < 600; tries++) {
                const place = await raywave.locate(name);
                if (place && String(place) === String(last)) return place;
                last = place;
                await new Promise(resolve => setTimeout(resolve, 100));
            }
            throw new Error(`there is no control called ${name}`);
        }"""
        x, y = self.page.evaluate(script, name)
        return x, y

    def click(self, *names: str) -> None:
        for name in names:
            self.page.mouse.click(*self.locate(name))

    def tap(self, *names: str) -> None:
        for name in names:
            self.page.touchscreen.tap(*self.locate(name))

    def press(self, *keys: str) -> None:
        for key in keys:
            self.page.locator("#canvas").press(key)


Opener = Callable[..., App]


@pytest.fixture(scope="session")
def browsers() -> Iterator[Callable[[str], Browser]]:
    started: dict[str, Browser] = {}

    def start(playwright: Playwright, driver: str) -> Browser:
        program = os.environ.get("CHROMIUM", "/usr/bin/chromium")
        browser = playwright.chromium.launch(executable_path=program, args=DRIVERS[driver])
        page = browser.new_page()
        renderer = page.evaluate(
            """() => {
                const gl = document.createElement("canvas").getContext("webgl2");
                return gl.getParameter(gl.getExtension("WEBGL_debug_renderer_info").UNMASKED_RENDERER_WEBGL);
            }"""
        )
        page.close()
        assert (driver == "SwiftShader") == ("SwiftShader" in renderer), renderer
        return started.setdefault(driver, browser)

    with sync_playwright() as playwright:
        yield lambda driver: started.get(driver) or start(playwright, driver)


@pytest.fixture
def open_app(browsers: Callable[[str], Browser]) -> Iterator[Opener]:
    """Any error in the console, or any use of the network, fails the test."""
    apps: list[App] = []

    def open_one(
        link: str = "",
        driver: str = "llvmpipe",
        script: str = "",
        file: Path = PAGE,
        starts: bool = True,
        **device: Any,
    ) -> App:
        device.setdefault("viewport", {"width": 720, "height": 480})
        context = browsers(driver).new_context(**device)
        context.add_init_script(script)
        app = App(context.new_page())
        apps.append(app)
        app.page.goto(file.as_uri() + link)
        if starts:
            app.ready()
        return app

    yield open_one
    for app in apps:
        app.page.context.close()
    assert [error for app in apps for error in app.errors] == []
