import array
import subprocess
import sys
import wave
from types import SimpleNamespace

import pytest

from launcher.contract.cues import CUES
from launcher.window.speaker import Speaker, source_of
from tests.driver import CATCH, ROOT, Driver


@pytest.mark.parametrize("cue", CUES)
def test_each_cue_is_short_and_can_be_heard(cue):
    source = source_of(cue).get_queue_source()
    samples = array.array("h", bytes(source.get_audio_data(10**6).data))
    assert source.duration < 1 and 5000 < max(samples) < 20_000


def test_a_model_asks_for_cues_and_for_its_own_files(plugin):
    asks = ("self.y -= 1", "self.y -= 1; [self.context.sound(s) for s in ('eat', 'pop', 'none')]")
    file = plugin(
        "catch.py", CATCH, asks, ("controls=controls", "sounds={'pop': 'pop.wav'}")
    ).with_name("pop.wav")
    with wave.open(str(file), "wb") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes(b"\0\0" * 800)
    user = Driver()
    user.play("catch")
    user.wait(0.125)
    assert user.app.sounds == ["eat", file] and source_of(file).duration == pytest.approx(0.1)
    user.lose()
    assert user.app.sounds[-1] == "lose"


def test_a_sound_is_played_at_the_volume_and_a_broken_file_is_skipped(tmp_path):
    import pyglet.media

    speaker = Speaker()
    speaker.works = True  # pyglet's silent driver will do
    (tmp_path / "bad.wav").write_text("no sound")
    speaker.play(tmp_path / "bad.wav", 1)
    speaker.play("win", 0.3)
    (player,) = pyglet.media.Source._players
    assert player.volume == 0.3
    player.delete()


def test_slow_libraries_are_not_loaded_for_the_menu():
    code = "from tests.driver import *; App(Session()).frame(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split()
    assert not {"pyglet.media", "tomlkit", "filelock", "bs4"} & set(loaded)


def test_the_window_plays_at_the_chosen_volume_and_nothing_when_muted(xvfb):
    if xvfb is None:
        pytest.skip("needs Xvfb")
    from launcher.window import fonts
    from launcher.window.shell import Shell

    played, app = [], Driver().app
    shell = Shell(app)
    shell.speaker = SimpleNamespace(play=lambda *sound: played.append(sound))
    for options in [{"volume": 30}, {"sound": False}, {"sound": True, "volume": 0}]:
        app.session.options.update(options)
        app.sounds.append("eat")
        shell.refresh()
    fonts.forget_fonts()
    shell.window.close()
    assert played == [("eat", 0.3)]
