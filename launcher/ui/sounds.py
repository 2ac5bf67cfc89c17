"""Looks up the sounds that a round asks for by name."""

from pathlib import Path

from launcher.contract.origin import own_file
from launcher.rounds.lineup import Lineup
from launcher.rounds.round import Round
from launcher.ui.events import Music, Sound


def take_sounds(round: Round) -> list[Sound]:
    """The cues and files that the round has asked for since the last call."""
    sounds = [_look_up(name, round.lineup) for name in round.sounds]
    round.sounds.clear()
    return sounds


def music_of(round: Round, playing: bool) -> Music | None:
    name = round.table.music
    return None if name is None else Music(_look_up(name, round.lineup), playing)


def _look_up(name: str, lineup: Lineup) -> Sound:
    for part in lineup.parts:
        if name in part.sounds:
            return own_file(part.folder, part.sounds[name])
    return str(name)


def sound_files(lineup: Lineup) -> list[Path]:
    return [own_file(part.folder, file) for part in lineup.parts for file in part.sounds.values()]
