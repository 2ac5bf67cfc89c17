"""Looks up the sounds that a round asks for by name."""

from pathlib import Path

from launcher.contract.origin import own_file
from launcher.rounds.round import Round
from launcher.rounds.spec import RoundSpec
from launcher.ui.events import Music, Sound


def take_sounds(round: Round) -> list[Sound]:
    """The cues and files that the round has asked for since the last call."""
    sounds = [_look_up(name, round.spec) for name in round.sounds]
    round.sounds.clear()
    return sounds


def music_of(round: Round, playing: bool) -> Music | None:
    name = round.shared.music
    return None if name is None else Music(_look_up(name, round.spec), playing)


def _look_up(name: str, spec: RoundSpec) -> Sound:
    for part in spec.parts:
        if name in part.sounds:
            return own_file(part.folder, part.sounds[name])
    return str(name)


def sound_files(spec: RoundSpec) -> list[Path]:
    return [own_file(part.folder, file) for part in spec.parts for file in part.sounds.values()]
