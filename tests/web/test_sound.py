"""A probe's sound in the page."""

import wave
from pathlib import Path

from conftest import Opener
from playwright.sync_api import Download

PLAYS = """
const play = HTMLMediaElement.prototype.play;
HTMLMediaElement.prototype.play = function () {
  const started = play.call(this);
  window.played = started.then(() => this.duration);
  return started;
};
"""


def test_a_probe_is_played_and_saved(open_app: Opener, tmp_path: Path) -> None:
    link = "#open=plucked-string&set=wave.steps_per_second=5000&set=wave.size=[41,1]&set=wave.dx=0.025"
    app = open_app(link, viewport={"width": 480, "height": 320})
    app.page.evaluate(f"() => {{ {PLAYS} }}")
    downloads: list[Download] = []
    app.page.on("download", lambda download: downloads.append(download))
    # It is refused until the probe has heard five cycles.
    for _ in range(60):
        app.press(",")
        app.page.wait_for_timeout(1000)
        if downloads:
            break
    downloads[0].save_as(tmp_path / "a.wav")
    with wave.open(str(tmp_path / "a.wav")) as sound:
        seconds = sound.getnframes() / sound.getframerate()
    assert seconds >= 1.5
    assert abs(app.page.evaluate("window.played") - seconds) < 0.01
