"""The earlier place of the lobby's seats, until their last users have followed."""

from msgspec import Struct

from launcher.contract.record import Occupant

SEATS_MEMORY = "--seats"


class LobbySeat(Struct, eq=False):
    occupant: Occupant
    keys: str = ""  # the name of a set of keys; by default, the first that is free
    pad: str = ""  # in place of the keys, while it is plugged in
    wins: int = 0
