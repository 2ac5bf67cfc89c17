"""What playing a round and watching one have in common: its place, its pace and its sounds."""

from pathlib import Path

from launcher.contract.origin import own_file
from launcher.contract.shapes import Box
from launcher.contract.translation import _
from launcher.host.blame import Fault
from launcher.host.lineup import Lineup
from launcher.host.round import Round
from launcher.window.ui import BAR_HEIGHT, HEIGHT, WIDTH

STAGE = Box(0, BAR_HEIGHT, WIDTH, HEIGHT - BAR_HEIGHT)
CATCH_UP_SECONDS = 0.25  # after a longer gap, such as sleep, a round pauses
SHORTEST_TICK = 0.001


def tick_seconds(round: Round) -> float | None:
    """How long the next tick lasts. None in a turn-based game."""
    rate = round.model.ticks_per_second
    try:
        return max(SHORTEST_TICK, float(1 / rate)) if rate else None
    except (TypeError, OverflowError):
        raise Fault(_("ticks_per_second must be a number, or None.")) from None


def take_sounds(round: Round) -> list[str | Path]:
    """The cues and files that the round has asked for since the last call."""
    sounds: list[str | Path] = []
    while round.sounds:
        name = round.sounds.popleft()
        if owner := next((part for part in round.lineup.parts if name in part.sounds), None):
            sounds.append(own_file(owner.folder, owner.sounds[name]))
        else:  # a cue, or a mistake that the speaker will name
            sounds.append(str(name))
    return sounds


def sound_files(lineup: Lineup) -> list[Path]:
    return [own_file(part.folder, file) for part in lineup.parts for file in part.sounds.values()]
