"""What a program asks of `sounds`, `music`, `tone` and `pygame.mixer`, and what it reads back."""

import wave

import pytest

from launcher import Game, Model, UserError, start

from ..built_ins.audio import Music, Sounds, Tone, mixer
from ..built_ins.sound_files import sound_files

SECONDS = {"sounds/Eep.WAV": 0.25, "sounds/ui/tap.wav": 0.1, "music/intro.wav": 2}
SECONDS |= {"music/theme.wav": 1, "data/boom.wav": 0.5, "private.wav": 1}


@pytest.fixture
def folder(tmp_path):
    for name, seconds in SECONDS.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        with wave.open(str(tmp_path / name), "wb") as sound:
            sound.setparams((1, 2, 8000, 0, "NONE", ""))
            sound.writeframes(bytes(int(16000 * seconds)))
    return tmp_path


@pytest.fixture
def play():
    return start(Game("silence", "Silence", Model, lambda _model, _canvas: None))


@pytest.fixture
def sounds(play, folder):
    return Sounds(play.context, folder)


@pytest.fixture
def music(play, folder):
    return Music(play.context, folder)


def heard(play):
    return [(track.name, track.volume, track.times) for track in play.shared.tracks.wanted()]


def ends_in(music, seconds):
    """Lets time pass in quarters of a second, and gives the times at which music has ended."""
    return [quarter / 4 for quarter in range(1, 4 * seconds + 1) if music.tick(0.25)]


def test_a_game_declares_its_two_folders_and_the_files_that_it_names(folder):
    (folder / "sounds" / "._Eep.wav").write_text("macOS")
    declared = sound_files(folder, "Sound(join('data', 'boom.wav')); Sound('../outside.wav')")
    assert set(declared) == set(SECONDS) - {"private.wav"}


@pytest.mark.parametrize("name", ["eep", "Eep.wav", "sounds/eep.wav", "sounds\\eep"])
def test_a_name_may_have_an_ending_or_a_folder(sounds, name):
    assert sounds.load(name) is sounds.eep


def test_a_misspelt_sound_gets_a_near_name(sounds):
    with pytest.raises(UserError, match=r"“ui/tapp” in the folder sounds. Did you mean “ui/tap”"):
        sounds.load("ui/tapp")


def test_a_loop_follows_its_sounds_volume_until_it_is_stopped(play, sounds):
    sounds.eep.play(-1)
    for _time in range(10):
        sounds.eep.play()
    sounds.eep.set_volume(0.5)
    assert heard(play)[0] == ("sounds/Eep.WAV", 0.5, 0)
    sounds.eep.stop()
    assert heard(play) == []


def test_a_sound_swells_and_is_cut(play, sounds):
    sounds.eep.play(-1, maxtime=1000, fade_ms=500)
    volumes = []
    for _quarter in range(5):
        volumes.append([volume for _name, volume, _times in heard(play)])
        sounds._tick(0.25)
    assert volumes == [[0], [0.5], [1], [1], []]


def test_a_sound_counts_how_many_times_it_is_heard(sounds):
    for loops in (0, 1, -1):
        sounds.eep.play(loops)
    counts = []
    for _fifth in range(4):
        counts.append(sounds.eep.get_num_channels())
        sounds._tick(0.2)
    assert counts == [3, 3, 2, 1]


def test_a_sound_fades_out(play, sounds):
    sounds.eep.play(-1)
    sounds.eep.fadeout(1000)
    sounds._tick(0.25)
    assert heard(play) == [("sounds/Eep.WAV", 0.75, 0)]
    sounds._tick(0.75)
    assert heard(play) == []


def test_music_fades_in(play, sounds, music):
    player = mixer(sounds, music)["music"]
    player.load("music/theme.wav")
    player.play(-1, fade_ms=2000)
    ends_in(music, 1)
    assert heard(play) == [("music/theme.wav", 0.5, 0)]


def test_a_sound_has_its_files_length(sounds):
    assert sounds.eep.get_length() == 0.25


def test_a_tone_is_a_note(play, sounds):
    Tone(sounds).play("A4", 0.5)
    assert heard(play) == [("440.00 Hz, 0.500 s", 1, 1)]


def test_music_that_loops_never_ends(music):
    music.play("theme")
    assert ends_in(music, 5) == []


def test_queued_music_follows_once(play, music):
    music.play_once("intro")
    music.queue("theme")
    assert ends_in(music, 2) == [2]
    assert heard(play) == [("music/theme.wav", 1, 1)]
    assert ends_in(music, 3) == [1]
    assert not music.is_playing("theme")


def test_paused_music_waits(music):
    music.play_once("theme")
    music.pause()
    assert ends_in(music, 3) == []
    music.unpause()
    assert ends_in(music, 3) == [1]


def test_music_fades_out_and_the_next_has_its_volume_back(play, music):
    music.set_volume(0.8)
    music.play("theme")
    music.fadeout(2)
    ends_in(music, 1)
    assert heard(play) == [("music/theme.wav", 0.4, 0)]
    assert ends_in(music, 2) == [1]
    music.play("theme")
    assert heard(play) == [("music/theme.wav", 0.8, 0)]


def test_damaged_music_is_named(music, folder):
    (folder / "music" / "theme.wav").write_text("no sound")
    with pytest.raises(UserError, match=r"theme\.wav cannot be played"):
        music.play_once("theme")


def test_pygames_mixer_plays_files_by_their_paths(play, sounds, music, folder):
    names = mixer(sounds, music)
    names["music"].load(str(folder / "music" / "intro.wav"))
    names["music"].play(-1)
    names["Sound"]("./data/boom.wav").play(loops=2)
    assert heard(play) == [("music/intro.wav", 1, 0), ("data/boom.wav", 1, 3)]
