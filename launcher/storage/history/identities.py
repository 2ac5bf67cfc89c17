"""Tells who a player is, even after another window or tab has renamed or removed them.

A name is not enough for that: it may have passed to someone else. So each player also has a random
token. It is a row of `memory`, which follows them through each rename. Once they are removed, that
row names nobody.
"""

import os
from collections.abc import Mapping, Sequence
from sqlite3 import Connection

from msgspec import Struct, field
from msgspec.structs import replace

from launcher.contract.player import name_key
from launcher.contract.record import GUEST, Occupant, Record

PREFIX = "--id "  # a token stands in the place of a game's name
IS_TOKEN = f"game GLOB '{PREFIX}*'"
NOBODY = ""  # the key in the row of a removed player
OWNER = "SELECT player, name FROM memory LEFT JOIN players ON key = player WHERE game = ?"

NewNames = Mapping[str, str | None]  # by old name; None for a player who has been removed


class Identity(Struct, frozen=True):
    """A player, whatever they come to be called."""

    name: str  # as it was when this was made
    token: str = field(default_factory=lambda: PREFIX + os.urandom(8).hex())

    def name_from(self, owners: Sequence[tuple[str, str | None]]) -> str | None:
        """Give today's name, from the rows that OWNER finds. None if the player is removed."""
        if not owners:  # the token is not stored yet
            return self.name
        key, name = owners[0]
        if key == NOBODY:
            return None
        return name or self.name


def store_identity(link: Connection, identity: Identity) -> str | None:
    """Store the token if it is new. Gives the player's name of today, or None if they are removed.

    Each write for a player begins with this, inside its transaction. It then goes to the right
    player even if it has had to wait, or if a page makes it again on another tab's file.
    """
    owners = link.execute(OWNER, (identity.token,)).fetchall()
    if not owners:
        row = identity.token, name_key(identity.name), b"{}"
        link.execute("INSERT INTO memory VALUES (?, ?, ?)", row)
    return identity.name_from(owners)


def renamed_occupant(occupant: Occupant, new_names: NewNames) -> Occupant:
    """Give an occupant their new name. A removed player leaves their seat to a guest."""
    if occupant.kind != "player":
        return occupant
    name = new_names.get(occupant.name, occupant.name)
    return Occupant("player", name) if name else GUEST


def renamed_record(record: Record, new_names: NewNames) -> Record | None:
    """Give a record its players' new names, or give None if they are all removed.

    A removed player's match goes to another of its players.
    """
    seats = tuple(renamed_occupant(occupant, new_names) for occupant in record.seats)
    heirs = (occupant.name for occupant in seats if occupant.kind == "player")
    player = new_names.get(record.player, record.player) or next(heirs, None)
    return replace(record, player=player, seats=seats) if player else None
