"""Times target/web/raywave.html in Chromium. docs/figures.md has the method."""

import argparse
import json
import statistics
import subprocess
import time
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Page, sync_playwright

TARGET = Path(__file__).resolve().parent.parent / "target"
PAGE = TARGET / "web/raywave.html"

LLVMPIPE = ["--use-gl=angle", "--use-angle=gl-egl", "--ignore-gpu-blocklist", "--enable-gpu"]
SWIFTSHADER = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"]

# The page sets data-rows at each frame.
COUNT_FRAMES = """window.rows = [];
new MutationObserver(() => rows.push(+canvas.dataset.rows)).observe(canvas, {attributeFilter: ["data-rows"]});"""


def desktop(*arguments: str) -> Any:
    command = [str(TARGET / "release/raywave"), *arguments, "--json"]
    return json.loads(subprocess.run(command, check=True, capture_output=True).stdout)


def first_picture(browser: Browser, name: str) -> tuple[Page, float]:
    page = browser.new_page(viewport={"width": 1280, "height": 720})
    start = time.time()
    page.goto(f"{PAGE.as_uri()}#open={name}")
    page.wait_for_function("+canvas.dataset.rows > 0", polling=50, timeout=120_000)
    return page, time.time() - start


def in_motion(page: Page) -> tuple[float, float]:
    """Frames a second and their median rows, in the last two seconds of a drag."""
    page.mouse.move(390, 560)
    page.mouse.down()
    for _ in range(2):
        page.evaluate(COUNT_FRAMES if _ == 0 else "rows = []")
        start = time.time()
        while (now := time.time() - start) < 2:
            page.mouse.move(330 + abs(90 * now % 120 - 60), 560)
    rows = page.evaluate("rows")
    page.mouse.up()
    return len(rows) / now, statistics.median(rows)


def whole_frame(page: Page, name: str) -> tuple[float, float]:
    """The milliseconds of one more sample of every pixel, or of one more wave step, here and on the desktop."""
    page.evaluate("document.querySelector('main').hidden = true")
    key, more = ("steps", 2000) if name == "wave" else ("samples", 4 if name == "pool" else 16)

    def in_page(count: int) -> float:
        start = time.time()
        page.evaluate("shot => raywave.render(shot).then(() => 0)", {"size": [1280, 720], key: count})
        return 1e3 * (time.time() - start)

    def on_desktop(count: int) -> float:
        start = time.time()
        desktop("render", name, "--size", "1280x720", f"--{key}", str(count), "-o", str(TARGET / "web/a.npy"))
        return 1e3 * (time.time() - start)

    rounds = [[(run(2 + more) - run(2)) / more for run in (in_page, on_desktop)] for _ in range(4)]
    # The first round compiles.
    return statistics.median(each[0] for each in rounds[1:]), statistics.median(
        each[1] for each in rounds[1:]
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--swiftshader", action="store_true", help="time every preset's first picture instead"
    )
    options = parser.parse_args()
    with sync_playwright() as playwright:
        driver = SWIFTSHADER if options.swiftshader else LLVMPIPE
        browser = playwright.chromium.launch(executable_path="/usr/bin/chromium", args=driver)
        print(f"{PAGE.stat().st_size / 1e6:.1f} MB")
        presets = [entry["name"] for entry in desktop("list") if entry["kind"] == "preset"]
        for name in presets if options.swiftshader else ["phong", "trace", "wave", "pool"]:
            page, seconds = first_picture(browser, name)
            line = f"| `{name}` | {seconds:.1f} s |"
            if not options.swiftshader:
                (fps, rows), (here, there) = in_motion(page), whole_frame(page, name)
                line += f" {fps:.0f} | {rows:.0f} | {here:.3g} ms | {there:.3g} ms | {here / there:.2f}x |"
            print(line, flush=True)
            page.close()


if __name__ == "__main__":
    main()
