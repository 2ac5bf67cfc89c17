"""Sounds that a model keeps hold of, notes and lengths: in the App, in PulseAudio and in a page."""

from itertools import pairwise

import pytest

from launcher import Session, UserError, note, sound_length
from launcher.contract.sound_length import length_of
from launcher.contract.sounds import CUE_RATE, cue_wave, file_samples
from launcher.web.packing.conversions import sound_for_page
from launcher.window.recording import Recording
from tests.driver import Driver
from tests.packing import write_page
from tests.test_published_files import OLD_SAFARI
from tests.test_sound import TONE_FILES, TONES, room, write_wav  # noqa: F401
from tests.visitor import Visitor, until

LEVEL = 0x1000  # of each sample that `write_wav` writes
ORGAN = """
from launcher import Game, Model, hookimpl, note

class Organ(Model):
    def press(self, action):
        if action == "loop":
            self.hum = self.context.play("hum", times=0)
        elif action == "quiet":
            self.hum.volume = 0.25
        elif action == "stop":
            self.hum.stop()
        elif action == "twice":
            self.context.music("long", times=2)
        elif action == "note":
            self.context.play(note("A4", 0.3))
        else:
            self.context.play("hit")
            self.end()

@hookimpl
def borne_games():
    controls = {name: [name[0]] for name in ("loop", "quiet", "stop", "twice", "note", "end")}
    sounds = {"hum": "hum.wav", "long": "long.wav"}
    return [Game("organ", "Organ", Organ, lambda *_: None, controls=controls, sounds=sounds)]
"""


@pytest.fixture
def organ(plugin):
    source = plugin("organ.py", ORGAN)
    write_wav(source.with_name("hum.wav"), 4410, rate=44100)
    write_wav(source.with_name("long.wav"), 44100, rate=44100 * 4)
    return source.parent


@pytest.fixture
def organist(organ):
    user = Driver()
    user.play("organ")
    return user


def heard_by(user):
    return [getattr(voice.sound, "name", voice.sound) for voice in user.output.voices]


def test_a_resumed_round_has_its_loops_but_not_its_short_sounds(organist, short_rounds_are_saved):
    organist.keys("L", "N")
    organist.wait(1)
    organist.keys("Escape")
    assert [voice.playing for voice in organist.output.voices] == [False, False]
    organist.click("menu")
    organist.click("play", "resume")
    assert heard_by(organist) == ["hum.wav"]


def test_a_last_sound_rings_out_after_the_end_but_a_loop_does_not(organist):
    organist.keys("L", "T", "E")
    assert heard_by(organist) == ["hit"]


def test_no_number_of_short_sounds_crowds_out_a_loop(organist):
    organist.keys("L")
    for hertz in range(100, 1100):
        organist.round.context.play(note(hertz, 0.1))
    organist.step()
    assert len(heard_by(organist)) == 64
    assert heard_by(organist)[0] == "hum.wav"


def test_only_the_smallest_files_are_loaded_before_a_round(organ):
    write_wav(organ / "long.wav", 2**21)
    user = Driver()
    user.play("organ")
    assert user.output.coming_sounds == [organ / "hum.wav"]


def test_a_large_file_is_decoded_only_as_far_as_it_is_read(tmp_path):
    write_wav(file := tmp_path / "large.wav", 44100 * 5, rate=44100)
    recording, whole = Recording.of_file(file), file_samples(file).data
    assert len(recording.data) == len(whole) / 5
    assert recording.read(0, 10**9) == whole


@pytest.mark.parametrize(
    ("pitch", "hertz"), [("A4", 440), ("A#4", 466), ("Bb2", 117), (1000, 1000)]
)
def test_a_note_has_its_pitch_and_its_length(pitch, hertz):
    wave = cue_wave(note(pitch, 1))
    assert len(wave) == CUE_RATE
    assert sum(before < 0 <= after for before, after in pairwise(wave)) == pytest.approx(
        hertz, abs=1
    )


@pytest.mark.parametrize("wrong", [("H4", 1), ("A", 1), (-1, 1), (440, 11), (float("nan"), 1)])
def test_an_impossible_note_is_refused(wrong):
    with pytest.raises(UserError, match="note"):
        note(*wrong)


@pytest.mark.parametrize("name", TONE_FILES)
def test_a_length_is_the_decoders_and_is_the_same_in_a_page(name):
    seconds, decoded = sound_length(TONES / name), len(file_samples(TONES / name).data) / 4 / 44100
    assert seconds == pytest.approx(decoded, abs=0.25 if name.endswith("mp3") else 0.001)
    assert length_of(sound_for_page(TONES / name)) == seconds


@pytest.mark.parametrize("data", [b"", b"text", b"RIFF1234WAVEdata\4\0\0\0abcd", b"\xff\xfb\x90"])
def test_a_file_with_no_length_is_named(tmp_path, data):
    (tmp_path / "bad.wav").write_bytes(data)
    with pytest.raises(UserError, match=r"bad\.wav cannot be played"):
        sound_length(tmp_path / "bad.wav")


def test_the_window_plays_tracks_as_the_model_says(room, organ):  # noqa: F811
    def is_at(level):
        return all(sample == pytest.approx(level, rel=0.1) for sample in room.heard()[-8820::100])

    Session().options.update({"music_volume": 50})
    room.desk.open("play", "organ")
    for key, level in [("l", 1), ("q", 0.25), ("Escape", 0), ("Escape", 0.25), ("s", 0)]:
        room.desk.key(key)
        until(lambda level=level: is_at(level * LEVEL), lambda key=key: (key, room.heard()[-1]))
    start = len(room.heard())
    assert room.peak_after("t") == pytest.approx(0.5 * LEVEL, rel=0.15)
    assert sum(map(bool, room.heard(start))) / 44100 == pytest.approx(0.5, abs=0.05)
    assert room.peak_after("n") == pytest.approx(0.4 * 2**15, rel=0.1)
    until(lambda: room.count_streams() == 0)
    room.desk.close()


def test_a_page_plays_tracks_as_the_model_says(organ, device, tmp_path):
    def after(key, claim):
        visitor.keys(key)
        until(lambda: visitor.page.evaluate(claim), lambda: claim)

    def watch_end(index):
        return f"heard[{index}].addEventListener('ended', (event) => (event.target.over = true))"

    Session().options.update({"volume": 100})
    visitor = Visitor(device(), write_page(tmp_path / "page.html", "organ"), OLD_SAFARI)
    visitor.sees("Quiet")
    after("l", "heard.length === 1 && heard[0].loop")
    loud = visitor.page.evaluate("heard[0].loudness.gain.value")
    after("q", f"Math.abs(heard[0].loudness.gain.value - {loud / 4}) < 0.001")
    visitor.page.evaluate(watch_end(0))
    after("Escape", "heard[0].over === true")
    after("Escape", "heard.length === 2")
    visitor.page.evaluate(watch_end(1))
    after("s", "heard[1].over === true")
    after("n", "heard.length === 3 && !heard[2].loop")
    assert visitor.page.evaluate("heard[2].buffer.duration") == pytest.approx(0.3, abs=0.001)
