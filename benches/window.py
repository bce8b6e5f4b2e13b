"""Times the real window under Xvfb, from its --timings. docs/figures.md has the method."""

import argparse
import json
import os
import statistics
import subprocess
import tempfile
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple


class Frame(NamedTuple):
    time: float
    rows: int
    interface: float
    title: str


class Window:
    def __init__(self, program: str, source: str) -> None:
        self.frames: list[Frame] = []
        self.started = time.time()
        command = [program, source, "--size", "1280x720", "--timings"]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        threading.Thread(target=self.listen, daemon=True).start()
        self.first = self.frame_after(self.started, lambda frame: frame.rows > 0).time - self.started
        self.id = self.do("search --sync --onlyvisible --name ^raywave.-").strip()
        self.do(f"windowmove {self.id} 0 0 windowfocus --sync {self.id}")

    def listen(self) -> None:
        for line in self.process.stdout or []:
            when, _, size, interface, title = line.split(" ", 4)
            self.frames.append(Frame(float(when), int(size.split("x")[1]), float(interface), title))

    def do(self, words: str) -> str:
        return subprocess.run(["xdotool", *words.split()], check=True, capture_output=True, text=True).stdout

    def frame_after(self, when: float, is_wanted: Callable[[Frame], bool] = lambda _: True) -> Frame:
        while self.process.poll() is None and time.time() < when + 60:
            for frame in self.frames[-50:]:
                if frame.time > when and is_wanted(frame):
                    return frame
            time.sleep(0.005)
        raise SystemExit("the window has stopped")

    def answer_time(self, key: str) -> float:
        """From a key that changes the title to the first frame that shows the change."""
        title = self.frames[-1].title
        self.do(f"key --delay 0 {key}")
        pressed = time.time()
        return self.frame_after(pressed - 0.05, lambda frame: frame.title != title).time - pressed

    def megabytes(self, field: str) -> float:
        lines = Path(f"/proc/{self.process.pid}/status").read_text().splitlines()
        return next(int(line.split()[1]) for line in lines if line.startswith(field)) / 1024

    def close(self) -> None:
        self.process.kill()
        self.process.wait()


def motion(program: str, name: str) -> str:
    """The drag orbits, or stirs the running water, or moves whatever it finds there."""
    window = Window(program, name)
    moves = (f"mousemove {330 + abs(step % 120 - 60)} 560 sleep 0.011" for step in range(330))
    window.do(f"mousemove 390 560 mousedown 1 {' '.join(moves)}")
    end = time.time()
    frames = [frame for frame in window.frames if frame.time > end - 2]
    window.do("mouseup 1 sleep 0.6")
    # Each of these keys flips the title's star, by making an edit or undoing one.
    if "*" not in window.frames[-1].title:
        window.do("key m sleep 0.5")
    waits = []
    for key in ["ctrl+z", "ctrl+y"] * 2:
        waits.append(window.answer_time(key))
        time.sleep(0.5)
    rows, peak = statistics.median(frame.rows for frame in frames), window.megabytes("VmHWM")
    window.close()
    interface = statistics.median(frame.interface for frame in frames)
    return f"| `{name}` | {len(frames) / 2:.0f} | {rows:.0f} | {interface:.1f} ms | {1e3 * max(waits):.0f} ms | {window.first:.2f} s | {peak:.0f} MB |"


def compiling_keys(program: str) -> None:
    """Each of these keys calls for a program that the driver has never seen."""
    os.environ["MESA_SHADER_CACHE_DISABLE"] = "true"
    window = Window(program, "phong")
    for view, edits in [("1", "g l w v o i"), ("2", "j v k o i"), ("3", "e d i"), ("4", "i")]:
        keys = [view] * (view != "1") + [key for edit in edits.split() for key in (edit, "ctrl+z")]
        waits = {}
        for key in [*keys, "bracketright"]:
            time.sleep(4)
            waits[key] = window.answer_time(key)
        print(
            f"view {view}:",
            ", ".join(f"{key} {1e3 * wait:.0f} ms" for key, wait in waits.items()),
            flush=True,
        )
    window.close()


def churn(program: str, scratch: Path) -> None:
    scene = scratch / "scene.toml"
    scene.write_text("base = 'phong'")
    window = Window(program, str(scene))
    for turn in range(1001):
        window.do(f"key {turn % 3 + 2}")
        window.frame_after(time.time())
        window.do(f"windowsize {window.id} {1000 + turn * 37 % 280} {600 + turn * 17 % 120} key 1")
        scene.write_text(f"base = 'phong'\ncamera.fov = {30 + turn / 100}")
        time.sleep(0.15)
        if turn % 200 == 0:
            print(
                f"after {turn} rounds of two switches, a resize and a reload: {window.megabytes('VmRSS'):.0f} MB",
                flush=True,
            )
    window.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("presets", nargs="*", help="all of them, if none is named")
    parser.add_argument("--raywave", default=str(Path(__file__).parent.parent / "target/release/raywave"))
    parser.add_argument("--churn", action="store_true", help="watch the memory over 1,000 rounds instead")
    parser.add_argument(
        "--compiling", action="store_true", help="time the keys that need a new shader instead"
    )
    options = parser.parse_args()
    listed = json.loads(
        subprocess.run([options.raywave, "list", "--json"], check=True, capture_output=True).stdout
    )
    presets = [entry["name"] for entry in listed if entry["kind"] == "preset"]
    server = ["Xvfb", "-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", "1280x720x24"]
    with (
        tempfile.TemporaryDirectory() as scratch,
        subprocess.Popen(server, stdout=subprocess.PIPE, text=True) as xvfb,
    ):
        try:
            assert xvfb.stdout
            os.environ.update(
                DISPLAY=f":{xvfb.stdout.readline().strip()}", XDG_STATE_HOME=scratch, WAYLAND_DISPLAY=""
            )
            if options.churn:
                return churn(options.raywave, Path(scratch))
            if options.compiling:
                return compiling_keys(options.raywave)
            print(
                "| Preset | Frames a second | Rows drawn | Interface | Slowest key | First picture | Peak memory |\n"
                + "| --- " * 7
                + "|"
            )
            for name in options.presets or presets:
                print(motion(options.raywave, name), flush=True)
        finally:
            xvfb.terminate()


if __name__ == "__main__":
    main()
