"""A plugin's sounds and files, as a page finds them in Chromium."""

import io
import shutil
import wave
from array import array
from contextlib import chdir

import pytest

from launcher.contract.sounds import file_samples
from launcher.storage import folders
from launcher.web.packing.conversions import sound_for_page
from launcher.web.packing.packed_files import DECODER_FILE
from tests.driver import ROOT, SAMPLES
from tests.packing import quickly, write_page
from tests.test_publish import GAMES, WITH_A_FILE, contents_of, files_in
from tests.visitor import Visitor, until

TONES = SAMPLES / "plugins" / "tones"
# Safari 16.4 decodes only MP3, and WAV of plain integers.
OLD_SAFARI = """
const { decodeAudioData } = BaseAudioContext.prototype;
BaseAudioContext.prototype.decodeAudioData = function (data) {
  const bytes = new Uint8Array(data), start = String.fromCharCode(...bytes.subarray(0, 4));
  const isPlainWav = start === "RIFF" && bytes[20] === 1 && bytes[21] === 0;
  const isMp3 = start.startsWith("ID3") || bytes[0] === 255;
  if (isPlainWav || isMp3) return decodeAudioData.call(this, data);
  return Promise.reject(new DOMException("Decoding failed", "EncodingError"));
};
window.heard = [];
const startSound = AudioBufferSourceNode.prototype.start;
AudioBufferSourceNode.prototype.start = function (...details) {
  heard.push(this);
  startSound.call(this, ...details);
};
"""
SAMPLES_OF = "(node) => Array.from(node.buffer.getChannelData(0))"


@pytest.fixture
def visit(device, tmp_path):
    """Packs a game, and opens its page."""
    return lambda game: Visitor(device(), write_page(tmp_path / "page.html", game), OLD_SAFARI)


def test_an_old_safari_plays_every_kind_of_sound(visit):
    folder = shutil.copytree(TONES, folders.user_plugins() / "tones")
    visitor = visit("tones")
    sounds = sorted(file for file in folder.iterdir() if file.suffix in (".wav", ".ogg", ".mp3"))
    for index, file in enumerate(sounds):
        visitor.look()
        visitor.keys(chr(ord("a") + index))
        until(
            lambda index=index: visitor.page.evaluate("heard.length") > index, lambda: visitor.texts
        )
        heard = visitor.page.evaluate(f"({SAMPLES_OF})(heard[{index}])")
        wanted = array("h", file_samples(file).data)
        seconds = visitor.page.evaluate(f"heard[{index}].buffer.duration")
        assert max(heard) == pytest.approx(max(wanted) / 2**15, rel=0.15), file.name
        assert seconds == pytest.approx(len(wanted) / 2 / 44100, abs=0.2), file.name


def test_an_old_safari_loops_our_tune_with_no_sample_added_or_lost(visit):
    visitor = visit("snake")
    visitor.press("Classic", "Play")
    visitor.sees("Press Space to start")
    visitor.keys("Space")
    tune = "heard.find((node) => node.loop)"
    until(lambda: visitor.look() and visitor.page.evaluate(f"Boolean({tune})"))
    heard = visitor.page.evaluate(f"JSON.stringify(({SAMPLES_OF})({tune}))").strip("[]").split(",")
    wanted = array("h", file_samples(ROOT / "plugins/snake/garden.ogg", 1, 22050).data)
    gaps = [abs(float(ours) - theirs / 2**15) for ours, theirs in zip(heard, wanted, strict=True)]
    assert max(gaps) < 0.001


def test_adpcm_becomes_plain_wav_of_its_own_rate_and_channels():
    with wave.open(io.BytesIO(sound_for_page(GAMES / "beep" / "adpcm.wav"))) as wav:
        assert (wav.getnchannels(), wav.getsampwidth(), wav.getframerate()) == (1, 2, 8000)


def test_an_mp3_loses_its_tags_and_is_not_decoded(tmp_path):
    bare = sound_for_page(TONES / "tone.mp3")
    tagged = b"ID3\3\0\0\0\0\1\0" + b"SECRET".ljust(128) + bare + b"TAGSECRET".ljust(128)
    (file := tmp_path / "tune.mp3").write_bytes(tagged)
    assert sound_for_page(file) == bare
    assert bare in (TONES / "tone.mp3").read_bytes()


def test_an_mp3_that_starts_with_junk_becomes_wav(tmp_path):
    (file := tmp_path / "tune.mp3").write_bytes(b"junk" + sound_for_page(TONES / "tone.mp3"))
    assert sound_for_page(file).startswith(b"RIFF")


def test_only_a_page_with_ogg_carries_the_decoder():
    assert DECODER_FILE in contents_of("snake").files
    assert DECODER_FILE not in contents_of("beep", GAMES / "beep").files


def test_a_damaged_sound_is_named_and_the_page_is_written(plugin, tmp_path):
    plugin("beep.py", (GAMES / "beep" / "beep.py").read_text("utf-8"))
    plugin("adpcm.wav", "no sound")
    assert "adpcm.wav cannot be played" in quickly("publish", "beep", "-o", tmp_path / "page.html")


@pytest.mark.parametrize(
    ("default", "place"),
    [
        ('"words.txt"', "work"),
        ('str(HERE / "words.txt")', "plugin"),
        ('"{plugin}/words.txt"', "plugin"),
        ('"{work}/words.txt"', "work"),
    ],
)
def test_the_file_of_a_setting_at_its_default_is_there(visit, plugin, tmp_path, default, place):
    places = {"plugin": folders.user_plugins(), "work": tmp_path}
    default = default.format(**{name: path.as_posix() for name, path in places.items()})
    plugin("quiz.py", WITH_A_FILE, ("DEFAULT", default))
    (places[place] / "words.txt").write_text("girafe")
    with chdir(tmp_path):
        visitor = visit("quiz")
    visitor.sees("girafe")
    visitor.keys("Escape")
    visitor.press("Menu")
    visitor.sees("Play")
    assert "girafe" in visitor.texts  # in the menu's picture
    packed = b"".join(files_in(tmp_path / "page.html").values())
    assert str(places[place]).encode() not in packed
