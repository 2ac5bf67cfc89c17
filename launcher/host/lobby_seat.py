"""A seat from one round to the next, and the seats that a player remembers."""

from collections.abc import Sequence

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from launcher.contract.record import Occupant
from launcher.host.seat_keys import ChosenKeys
from launcher.rounds.spec import RoundSpec, is_at_the_screen
from launcher.storage.history.renaming import SEATS_MEMORY
from launcher.storage.history.roster import Roster

ME = Occupant("player", "")  # stands for a player in the seats that they remember


class LobbySeat(Struct, eq=False):
    """A seat from one round to the next. A player's memory stores it with these field names."""

    occupant: Occupant
    keys: str = ""  # the name of a key set; by default, the first that is free
    pad: str = ""  # in place of the keys, while it is plugged in
    wins: int = 0
    chosen_keys: ChosenKeys = {}  # its changes to the key set


def seats_of_people(seats: Sequence[LobbySeat]) -> list[LobbySeat]:
    """List the seats of the people who are at this screen."""
    return [seat for seat in seats if is_at_the_screen(seat.occupant)]


def store_seats(roster: Roster, me: Occupant, spec: RoundSpec, seats: Sequence[LobbySeat]) -> None:
    """Keep the seats in a player's memory, for this game and mode."""
    stored = [
        replace(seat, occupant=ME if seat.occupant == me else seat.occupant, wins=0)
        for seat in seats
    ]
    roster.remember(SEATS_MEMORY, me.name, {_memory_key(spec): stored})


def stored_seats(roster: Roster, me: Occupant, spec: RoundSpec) -> list[LobbySeat]:
    """Give the seats with which a player has last played this game and mode."""
    memory = roster.memory(SEATS_MEMORY, me.name) or {}
    try:
        seats = msgspec.convert(memory.get(_memory_key(spec), []), list[LobbySeat])
    except msgspec.ValidationError:  # if they are damaged, they are chosen afresh
        return []
    return [replace(seat, occupant=me) if seat.occupant == ME else seat for seat in seats]


def _memory_key(spec: RoundSpec) -> str:
    return f"{spec.game.name} {spec.mode_name}"
