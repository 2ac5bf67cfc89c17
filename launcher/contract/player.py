"""The player, as a game's `prepare` and `finish` see them, and the rules for a player's name."""

import shutil
import tempfile
import unicodedata
import weakref
from contextlib import suppress
from pathlib import Path
from typing import Any

from launcher.contract.errors import UserError
from launcher.contract.seat import MOST_SEATS
from launcher.contract.translation import _

DEFAULT_NAME = "P1"
LONGEST_NAME = 32
GUEST_NAMES = tuple(f"Guest {number + 1}" for number in range(MOST_SEATS))  # in settings files


class Player:
    """The person who plays: their `name`, their `memory` and the plugin's `folder`.

    `memory` is a dictionary of JSON values, which the launcher keeps for each game and player. If
    the player is `temporary`, as in a challenge, neither `memory` nor `folder` is kept.
    """

    def __init__(
        self, name: str, folder: Path | None = None, memory: dict[str, Any] | None = None
    ) -> None:
        self.name = name
        self.memory = {} if memory is None else memory
        self.temporary = folder is None
        self._folder = folder

    @property
    def folder(self) -> Path:
        """The folder where the plugin may keep files. All players share it.

        A temporary player has an empty one, which is deleted afterwards.
        """
        if self._folder is None:
            self._folder = Path(tempfile.mkdtemp(prefix="borne-"))
            weakref.finalize(self, shutil.rmtree, self._folder, ignore_errors=True)
        with suppress(OSError):  # a game that only reads must still play on a read-only disk
            self._folder.mkdir(parents=True, exist_ok=True)
        return self._folder


def clean_name(name: str) -> str:
    """Tidy the spaces and accents of a player's name. Raise UserError if it cannot be one."""
    name = unicodedata.normalize("NFC", " ".join(name.split()))
    if not (0 < len(name) <= LONGEST_NAME and name.isprintable()):
        message = _("A player's name has 1 to {count} printable characters.")
        raise UserError(message.format(count=LONGEST_NAME))
    return name


def name_key(name: str) -> str:
    """Return the form in which names are compared: "Zoé" and "zoé" are one player."""
    return unicodedata.normalize("NFC", name.casefold())


def short_name(name: str, most: int = 15) -> str:
    """Cut a long name in its middle, since names that start alike differ at their ends."""
    if len(name) <= most:
        return name
    tail = most // 2
    return name[: max(0, most - 1 - tail)].rstrip() + "…" + name[len(name) - tail :].lstrip()
