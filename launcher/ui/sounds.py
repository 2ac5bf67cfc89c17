"""Looks up the sounds that a round asks for by name."""

from pathlib import Path

from launcher.contract.origin import own_file
from launcher.rounds.lineup import Lineup
from launcher.rounds.round import Round
from launcher.ui.events import Sound


def take_sounds(round: Round) -> list[Sound]:
    """The cues and files that the round has asked for since the last call."""
    sounds: list[Sound] = []
    while round.sounds:
        name = round.sounds.popleft()
        if owner := next((part for part in round.lineup.parts if name in part.sounds), None):
            sounds.append(own_file(owner.folder, owner.sounds[name]))
        else:  # a cue, or a mistake that the front end will name
            sounds.append(str(name))
    return sounds


def sound_files(lineup: Lineup) -> list[Path]:
    return [own_file(part.folder, file) for part in lineup.parts for file in part.sounds.values()]
