"""What is decoded, what is refused, and what a private PulseAudio server hears from the window."""

import array
import os
import shutil
import subprocess
import sys
import tempfile
import wave
from pathlib import Path
from types import SimpleNamespace

import pytest
from Xlib.protocol.event import ClientMessage

from launcher import Session
from launcher.contract.sounds import CUES, cue_samples
from launcher.loading.change_detector import ChangeDetector
from launcher.storage import folders
from launcher.window.speaker import Speaker
from tests.driver import CATCH, ROOT, Driver, borne
from tests.test_window import until

TONES = ROOT / "tests" / "samples" / "plugins" / "tones"
TONE_FILES = sorted(file.name for file in TONES.glob("*.*") if file.suffix != ".py")
TONE_PEAK = 3277  # a tenth of the loudest
LETTERS = "abcdefghijklmnopqrstuvwxyz"
BAND = """
from launcher import Game, Model, hookimpl
from launcher.contract.sounds import CUES

class Band(Model):
    def press(self, action):
        for cue in list(CUES)[:10] if action == "ten" else [action]:
            self.context.sound(cue)

@hookimpl
def borne_games():
    controls = {cue: [key] for cue, key in zip(CUES, "ABCDEFGHIJKL")} | {"ten": ["Z"]}
    return [Game("band", "Band", model=Band, view=lambda game, canvas: None, controls=controls)]
"""


def write_wav(file, frames, rate=8000):
    with wave.open(str(file), "wb") as sound:
        sound.setparams((1, 2, rate, 0, "NONE", ""))
        sound.writeframes(b"\0\x10" * frames)


BAD_FILES = {
    "text": (lambda file: file.write_text("no sound"), "is not WAV"),
    "empty": (lambda file: file.write_bytes(b""), "damaged"),
    "cut": (lambda file: file.write_bytes((TONES / "tone.ogg").read_bytes()[:900]), "damaged"),
    "header alone": (lambda file: write_wav(file, 0), "no sound"),
    "small but hours long": (lambda file: write_wav(file, 100_000, rate=10), "over 300 s"),
}


@pytest.fixture
def pop(plugin):
    """The sound file of a Catch that asks for it at each tick, and for the cue "eat"."""
    asks = ("self.y -= 1", "self.y -= 1; self.context.sound('eat'); self.context.sound('pop')")
    source = plugin("catch.py", CATCH, asks, ("controls=controls", "sounds={'pop': 'pop.wav'}"))
    write_wav(source.with_name("pop.wav"), 800)
    return source.with_name("pop.wav")


class Listener(Driver):
    """A player of Catch, whose speaker has a list in place of a device."""

    speaker = None

    def __init__(self):
        super().__init__()
        self.played, self.speaker = [], Speaker(self.app.tell)
        self.speaker.voices = SimpleNamespace(
            play=lambda sound, _volume: self.played.append(sound.data), follow=lambda _tracks: None
        )
        self.play("catch")

    def step(self):
        super().step()
        if self.speaker:
            self.speaker.play(self.output)

    def hear_a_tick(self):
        self.played.clear()
        self.wait(0.125)
        return self.played


@pytest.mark.parametrize("cue", CUES)
def test_each_cue_lasts_under_a_second(cue):
    samples = cue_samples(cue)
    assert len(samples.data) / 2 < samples.rate


def test_a_model_asks_for_cues_and_for_its_own_files(pop):
    user = Listener()
    user.wait(0.125)
    assert user.sounds == ["eat", pop]
    user.lose()
    assert user.sounds[-1] == "lose"


def test_files_are_decoded_before_they_are_asked_for(pop, monkeypatch):
    user = Listener()
    monkeypatch.delattr("launcher.window.recording.file_samples")
    assert len(user.hear_a_tick()) == 2


@pytest.mark.parametrize("fault", BAD_FILES)
def test_a_file_that_cannot_be_played_is_named_once_and_the_rest_is_heard(pop, fault):
    spoil, reason = BAD_FILES[fault]
    spoil(pop)
    user = Listener()
    user.hear_a_tick()
    assert user.hear_a_tick() == [cue_samples("eat").data]
    (notice,) = user.session.notices.all()
    assert notice.startswith("pop.wav cannot be played")
    assert reason in notice


def test_a_file_that_vanishes_is_named_until_it_is_back(pop):
    user = Listener()
    pop.unlink()
    user.hear_a_tick()
    assert "pop.wav cannot be played" in user.session.notices.all()[0]
    write_wav(pop, 800)
    user.hear_a_tick()
    assert user.session.notices.all() == []


def test_an_unknown_sound_is_named_once(plugin):
    plugin("catch.py", CATCH, ("self.y -= 1", "self.y -= 1; self.context.sound('eet')"))
    user = Listener()
    user.hear_a_tick()
    user.hear_a_tick()
    assert user.session.notices.all() == ["There is no sound “eet”."]


def test_check_names_a_file_that_cannot_be_played_with_its_line_and_advice(pop):
    pop.write_text("no sound")
    said = borne("check", "catch", status=1)
    assert "catch.py, line" in said
    assert "pop.wav cannot be played" in said
    assert "Export it" in said


def test_check_names_a_missing_file(pop):
    pop.unlink()
    assert "no file 'pop.wav'" in borne("check", "catch", status=1)


def test_a_file_that_is_saved_again_is_played_as_it_is_now(pop):
    user = Listener()
    before = user.hear_a_tick()[-1]
    write_wav(pop, 8000)
    os.utime(pop, (1, 1))
    assert len(user.hear_a_tick()[-1]) > len(before)


@pytest.mark.parametrize("name", ["pcm16.wav", "tone.ogg", "tone.mp3"])
def test_watch_notices_a_saved_sound(name):
    folder = shutil.copytree(TONES, folders.user_plugins() / "tones")
    catalog = Session().catalog
    watcher = ChangeDetector(catalog)
    os.utime(folder / name, (1, 1))
    assert watcher.unload_if_changed(catalog)


def test_slow_libraries_are_not_loaded_for_the_menu():
    code = (
        "from tests.driver import *; from launcher.window.speaker import Speaker;"
        "app = App(Session()); output = app.advance(0, app.stack.viewport); "
        "Speaker(app.tell).play(output); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split()
    assert not {"pyglet.media", "miniaudio", "tomlkit", "filelock"} & set(loaded)


class Room:
    """A sound server of the test's own, a recording of all that it plays, and a window in it."""

    def __init__(self, folder, window):
        self.desk, self.recording = window, folder / "heard"
        self.server = subprocess.Popen(
            ["pulseaudio", "-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no"]
            # norewinds keeps the sink's buffer short, so that the recording starts at once.
            + ["-L", "module-null-sink sink_name=room rate=44100 channels=1 norewinds=1"]
            + ["-L", f"module-native-protocol-unix auth-anonymous=1 socket={folder}/socket"],
            stderr=subprocess.DEVNULL,
        )
        until(lambda: subprocess.run(["pactl", "info"], capture_output=True).returncode == 0)
        with self.recording.open("wb") as file:
            self.recorder = subprocess.Popen(
                ["parec", "-d", "room.monitor", "--format=s16ne", "--channels=1"]
                + ["--rate=44100", "--latency-msec=30"],
                stdout=file,
            )
        until(self.heard)

    def heard(self, start=0):
        data = self.recording.read_bytes()
        return array.array("h", data[: len(data) // 2 * 2])[start:]

    def peak_after(self, key):
        """Waits for a sound, and then for a tenth of a second of silence."""
        start = len(self.heard())
        self.desk.key(key)
        until(lambda: any(heard := self.heard(start)) and not any(heard[-4410:]))
        return max(self.heard(start))

    def count_streams(self):
        return len(subprocess.check_output(["pactl", "list", "short", "sink-inputs"]).splitlines())

    def last_words(self):
        """Closes the window, which must end well, and gives what it told the terminal."""
        atom, window = self.desk.display.intern_atom, self.desk.window
        data = (32, [atom("WM_DELETE_WINDOW"), 0, 0, 0, 0])
        window.send_event(ClientMessage(window=window, client_type=atom("WM_PROTOCOLS"), data=data))
        self.desk.display.sync()
        assert self.desk.process.wait(30) == 0
        return self.desk.process.stderr.read().decode()

    def close(self):
        for process in (self.recorder, self.server):
            process.kill()
            process.wait()


@pytest.fixture
def room(desk, plugin, monkeypatch):
    if not all(map(shutil.which, ["pulseaudio", "pactl", "parec"])):
        pytest.skip("needs pulseaudio and pulseaudio-utils")
    plugin("band.py", BAND)
    shutil.copytree(TONES, folders.user_plugins() / "tones")
    Session().options.update({"volume": 100})
    with tempfile.TemporaryDirectory() as folder:  # tmp_path may be too long for a socket
        for name in ("HOME", "XDG_RUNTIME_DIR", "XDG_CONFIG_HOME"):
            monkeypatch.setenv(name, folder)
        monkeypatch.setenv("PULSE_SERVER", f"unix:{folder}/socket")
        monkeypatch.setenv("PYGLET_AUDIO", "pulse,silent")  # as on a desktop without OpenAL
        room = Room(Path(folder), desk)
        yield room
        room.close()


def test_every_cue_is_heard(room):
    room.desk.open("play", "band")
    for cue, key in zip(CUES, LETTERS, strict=False):
        assert 5000 < room.peak_after(key) < 15_000, cue
    room.desk.close()


def test_every_format_is_heard(room):
    room.desk.open("play", "tones")
    for name, key in zip(TONE_FILES, LETTERS, strict=False):
        assert room.peak_after(key) == pytest.approx(TONE_PEAK, rel=0.15), name
    until(lambda: room.count_streams() == 0)
    room.desk.close()


def test_loudness_follows_the_volume(room):
    Session().options.update({"volume": 30})
    room.desk.open("play", "tones")
    assert room.peak_after("d") == pytest.approx(0.3 * TONE_PEAK, rel=0.1)


@pytest.mark.parametrize("options", [{"sound": False}, {"volume": 0}])
def test_nothing_is_heard_when_muted(room, options):
    Session().options.update(options)
    room.desk.open("play", "tones")
    room.desk.key("d")
    start = len(room.heard())
    until(lambda: len(room.heard(start)) > 30_000)
    room.desk.close()
    assert not any(room.heard())


def test_music_loops_with_no_gap_at_its_own_volume_and_is_idle_in_a_pause(room, plugin):
    music = ("self.y -= 1", "self.context.music('tune')")
    source = plugin("catch.py", CATCH, music, ("controls=controls", "sounds={'tune': 'a.wav'}"))
    write_wav(source.with_name("a.wav"), 4410, rate=44100)
    Session().options.update({"music_volume": 50})
    room.desk.open("play", "catch")
    for _time in range(2):
        until(lambda: all(room.heard()[-66150:]))
        assert room.heard()[-1] == pytest.approx(0.5 * 0x1000, rel=0.1)
        room.desk.key("Escape")
        until(lambda: room.count_streams() == 0 and not any(room.heard()[-4410:]))
        room.desk.key("Escape")
    room.desk.close()


def test_500_cues_take_few_streams_and_leave_none_open(room):
    room.desk.open("play", "band")
    room.peak_after("a")
    for _press in range(50):
        room.desk.key("z")
        assert room.count_streams() <= 8
    until(lambda: room.count_streams() == 0)
    assert room.peak_after("e") > 5000


@pytest.mark.parametrize("while_sounding", [True, False])
def test_a_server_that_goes_away_is_named_once_and_play_goes_on(room, while_sounding):
    room.desk.open("play", "band")
    room.peak_after("a")
    until(lambda: while_sounding or room.count_streams() == 0)
    room.close()
    for key in "abz":
        room.desk.key(key)
    said = room.last_words()
    assert said.startswith("The sound device is lost")
    assert said.count("\n") == 1


def test_with_no_server_play_goes_on_and_only_a_bad_file_is_named(room):
    room.close()
    (folders.user_plugins() / "tones" / "adpcm.wav").write_text("no sound")
    room.desk.open("play", "tones")
    for key in "aab":
        room.desk.key(key)
    said = room.last_words()
    assert said.startswith("adpcm.wav cannot be played")
    assert said.count("\n") == 1
