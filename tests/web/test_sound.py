"""A probe's sound in the page."""

import wave
from pathlib import Path

from conftest import Opener

PLAYS = """
const play = HTMLMediaElement.prototype.play;
HTMLMediaElement.prototype.play = function () {
  const started = play.call(this);
  window.played = started.then(() => this.duration);
  return started;
};
"""


def test_a_probe_is_played_and_saved(open_app: Opener, tmp_path: Path) -> None:
    app = open_app("#open=plucked-string", viewport={"width": 480, "height": 320})
    app.page.evaluate(f"() => {{ {PLAYS} }}")
    app.render(size=[32, 18], steps=3000)
    app.page.wait_for_timeout(1500)
    with app.page.expect_download() as download:
        app.press("Shift+W")
    download.value.save_as(tmp_path / "a.wav")
    with wave.open(str(tmp_path / "a.wav")) as sound:
        seconds = sound.getnframes() / sound.getframerate()
    assert seconds > 0
    assert abs(app.page.evaluate("window.played") - seconds) < 0.01
