"""Times raywave beside other programs on the same work, in one run. docs/figures.md has the method."""

import argparse
import json
import re
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

HERE = Path(__file__).parent
Floats = NDArray[np.float32]
Timer = Callable[[], float]


class Raywave:
    def __init__(self, program: str, scratch: Path) -> None:
        self.program, self.scratch = program, scratch

    def run(self, *arguments: str) -> Any:
        command = [self.program, *arguments, "--json"]
        return json.loads(subprocess.run(command, check=True, capture_output=True).stdout)

    def timer(self, field: str, *arguments: str) -> Timer:
        return lambda: float(self.run("bench", *arguments, "--seconds", "1")[field])

    def array(self, *arguments: str) -> Floats:
        self.run("render", *arguments, "-o", str(self.scratch / "ours.npy"))
        return np.asarray(np.load(self.scratch / "ours.npy"))


def timer(work: Callable[[], object], per: int = 1) -> Timer:
    """The median of a second's runs, in milliseconds, after one to warm up."""

    def median() -> float:
        work()
        times: list[float] = []
        while len(times) < 3 or sum(times) < 1:
            start = time.perf_counter()
            work()
            times.append(time.perf_counter() - start)
        return 1e3 * statistics.median(times) / per

    return median


def race(work: str, ours: Timer, peers: dict[str, Timer], rounds: int) -> None:
    """Takes turns, so that a busy moment of the machine hits both."""
    times = [[take() for take in [ours, *peers.values()]] for _ in range(rounds)]
    for column, peer in enumerate(peers, 1):
        mine, theirs = (statistics.median(row[index] for row in times) for index in (0, column))
        ratios = [row[column] / row[0] for row in times]
        spread = f"{statistics.median(ratios):.2f}x ({min(ratios):.2f} to {max(ratios):.2f})"
        print(f"| {work} | {mine:.3g} ms | {peer} {theirs:.3g} ms | {spread} |", flush=True)


def same_work(what: str, apart: float, allowed: float) -> None:
    if not apart <= allowed:
        raise SystemExit(f"{what} differs from raywave by {apart:.3g}, so it is not the same work")


def numpy_tracer(precision: type[np.floating[Any]]) -> NDArray[np.uint8]:
    """The tutorial's three spheres, with every pixel at once."""
    x, y = np.meshgrid(np.arange(800, dtype=precision), np.arange(600, dtype=precision))
    rays = np.stack([x / 400 - 1, 0.75 - y / 400, np.full_like(x, -2)], axis=-1)
    rays /= np.linalg.norm(rays, axis=-1, keepdims=True)
    light = np.array([1, 1, -1], precision) / precision(3**0.5)
    nearest = np.full(x.shape, np.inf, precision)
    picture = np.zeros(rays.shape, precision)
    centres = np.array([[0, 0, -6], [-2, 1, -7], [2, 1, -7]], precision)
    for centre, color in zip(centres, np.eye(3, dtype=precision), strict=True):
        along = rays @ centre
        discriminant = along * along - (centre @ centre - 1)
        t = along - np.sqrt(np.maximum(discriminant, 0))
        hit = (discriminant >= 0) & (t < nearest)
        normals = rays[hit] * t[hit, None] - centre
        nearest[hit] = t[hit]
        picture[hit] = np.maximum(normals @ light, 0)[:, None] * color
    return np.asarray(picture * 255, np.uint8)


def tutorial(ours: Raywave, rounds: int) -> None:
    apart = np.abs(ours.array("tutorial-trace") - numpy_tracer(np.float64) / 255).mean()
    same_work("NumPy's picture", apart, 1e-3)
    peers = {
        "NumPy": timer(lambda: numpy_tracer(np.float64)),
        "NumPy float32": timer(lambda: numpy_tracer(np.float32)),
    }
    race("`tutorial-trace`, 800x600", ours.timer("frame_ms", "tutorial-trace"), peers, rounds)


def whitted(ours: Raywave, rounds: int) -> None:
    scene, picture = str(HERE / "whitted.toml"), ours.scratch / "povray.ppm"

    def povray() -> float:
        """Its own clock for tracing, which leaves out starting up and parsing."""
        command = [
            "povray",
            "+Iwhitted.pov",
            f"+O{picture.name}",
            "+FP",
            "File_Gamma=1",
            "+W1280",
            "+H720",
            "-A",
            "-D",
        ]
        shutil.copy(HERE / "whitted.pov", ours.scratch)
        log = subprocess.run(command, cwd=ours.scratch, check=True, capture_output=True, text=True).stderr
        return 1e3 * float(re.findall(r"Trace Time:.*\(([\d.]+) seconds\)", log)[0])

    povray()
    theirs = np.frombuffer(picture.read_bytes()[-1280 * 720 * 3 :], np.uint8) / 255
    # POV-Ray lets light through glass to its shadow, where raywave does not.
    same_work("POV-Ray's picture", np.abs(ours.array(scene).clip(0, 1).ravel() - theirs).mean(), 0.03)
    race("Whitted, 1280x720", ours.timer("frame_ms", scene), {"POV-Ray": povray}, rounds)


def noise(a: Floats, b: Floats) -> float:
    """Between two renders with different seeds."""
    return float(np.mean((a - b) ** 2 / (((a + b) / 2) ** 2 + 0.01)))


def equal_noise(ours: Raywave, rounds: int, source: Path) -> None:
    """Mitsuba's noise goes as one over its samples, so its time is scaled to what raywave's noise would take."""
    import mitsuba as mi
    from path_scenes import SIDE, for_mitsuba

    scene, samples = for_mitsuba(source), 64
    options = [str(source), "--size", f"{SIDE}x{SIDE}", "--samples", str(samples)]

    def mitsuba(seed: int) -> Floats:
        return np.array(mi.render(scene, spp=samples, seed=seed))

    mine = [ours.array(*options, "--set", f"trace.seed={seed}") for seed in (1, 2)]
    theirs = [mitsuba(seed) for seed in (1, 2)]
    same_work("Mitsuba's mean light", float(abs(np.mean(mine) / np.mean(theirs) - 1)), 0.02)
    more, time_taken = noise(*theirs) / noise(*mine), timer(lambda: mitsuba(0))
    work = f"`{source.stem}`, where Mitsuba has {more:.2f} times the noise"
    race(
        work, ours.timer("frame_ms", *options), {"Mitsuba `llvm_ad_rgb`": lambda: more * time_taken()}, rounds
    )


def path_tracing(ours: Raywave, rounds: int, sources: list[Path]) -> None:
    from path_scenes import mesh_scenes

    for source in sources or [HERE.parent / "assets/presets/cornell.toml", *mesh_scenes(ours.scratch)]:
        equal_noise(ours, rounds, source)


def earlier(ours: Raywave, rounds: int, program: str) -> None:
    for preset in ["pool", "glass-knot"]:
        options = ["frame_ms", preset, "--size", "1280x720"]
        old = Raywave(program, ours.scratch).timer(*options)
        race(f"`{preset}`, 1280x720", ours.timer(*options), {"the earlier build": old}, rounds)


def numpy_step(h: Floats, previous: Floats) -> None:
    """Writes the next heights over the previous ones, as do the other two."""
    around = h[1:-1, :-2] + h[1:-1, 2:] + h[:-2, 1:-1] + h[2:, 1:-1]
    middle = h[1:-1, 1:-1]
    previous[1:-1, 1:-1] = 2 * middle - previous[1:-1, 1:-1] + 0.25 * (around - 4 * middle)


def waves(ours: Raywave, rounds: int, on_gpu: bool) -> None:
    side, steps = (4096 if on_gpu else 1024), 16
    # Noise everywhere, as still water and the tiny numbers at a wave's front both skew a timing.
    start = np.pad(np.random.default_rng(0).normal(size=(side - 2, side - 2)), 1).astype(np.float32)
    np.save(ours.scratch / "start.npy", start)
    scene = ours.scratch / "tank.toml"
    edges = "periodic" if on_gpu else "fixed"
    scene.write_text(
        f"view = 'wave'\nwave = {{ size = [{side}, {side}], dt = 0.5, edges = '{edges}', initial = 'start.npy' }}"
    )
    wanted = ours.array(str(scene), "--steps", str(steps))

    def peer(
        name: str, step: Callable[[Any, Any], None], state: Any, wait: Callable[[], object] = lambda: None
    ) -> tuple[str, Timer]:
        pair = [state.copy(), state.copy()]

        def run() -> None:
            for _ in range(steps):
                step(*pair)
                pair.reverse()
            wait()

        run()
        same_work(f"{name}'s water", float(np.abs(np.array(pair[0].tolist()) - wanted).max()), 1e-3)
        return name, timer(run, steps)

    if on_gpu:
        import cupy

        def cupy_step(h: Any, previous: Any) -> None:
            around = cupy.roll(h, 1, 0) + cupy.roll(h, -1, 0) + cupy.roll(h, 1, 1) + cupy.roll(h, -1, 1)
            previous[:] = 2 * h - previous + 0.25 * (around - 4 * h)

        peers = [peer("CuPy", cupy_step, cupy.asarray(start), cupy.cuda.Device().synchronize)]
    else:
        import numba

        def loops(h: Floats, previous: Floats) -> None:
            for row in numba.prange(1, side - 1):
                for column in range(1, side - 1):
                    around = h[row, column - 1] + h[row, column + 1] + h[row - 1, column] + h[row + 1, column]
                    push = np.float32(0.25) * (around - np.float32(4) * h[row, column])
                    previous[row, column] = np.float32(2) * h[row, column] - previous[row, column] + push

        peers = [
            peer("NumPy float32", numpy_step, start),
            peer("Numba", numba.njit(parallel=True)(loops), start),
        ]
    race(
        f"A wave step, {side}x{side}", ours.timer("step_ms", str(scene), "--size", "8x8"), dict(peers), rounds
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="*", help="tutorial, whitted, path, waves, earlier, or gpu with CuPy")
    parser.add_argument("--raywave", default=str(HERE.parent / "target/release/raywave"))
    parser.add_argument("--scene", type=Path, action="append", help="for `path`, in place of its own three")
    parser.add_argument("--earlier", default="raywave", help="for `earlier`, another build of raywave")
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        ours, rounds = Raywave(options.raywave, Path(scratch)), options.rounds
        races: dict[str, Callable[[], None]] = {
            "tutorial": lambda: tutorial(ours, rounds),
            "whitted": lambda: whitted(ours, rounds),
            "path": lambda: path_tracing(ours, rounds, options.scene),
            "waves": lambda: waves(ours, rounds, on_gpu=False),
            "earlier": lambda: earlier(ours, rounds, options.earlier),
            "gpu": lambda: waves(ours, rounds, on_gpu=True),
        }
        if unknown := set(options.only) - set(races):
            parser.error(f"there is no benchmark {unknown.pop()}")
        print(f"{ours.run('doctor')['driver']['renderer']}\n")
        print("| Work | raywave | Peer | raywave's speed over the peer's |\n| --- | --- | --- | --- |")
        for name in options.only or list(races)[:-2]:
            races[name]()


if __name__ == "__main__":
    main()
