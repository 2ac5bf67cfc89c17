"""Who is playing, as `prepare` and `finish` see them."""

import shutil
import tempfile
import unicodedata
import weakref
from contextlib import suppress
from pathlib import Path
from typing import Any

from launcher.contract.errors import UserError
from launcher.contract.translation import _

DEFAULT_NAME = "P1"
LONGEST_NAME = 32


class Player:
    def __init__(
        self, name: str, folder: Path | None = None, memory: dict[str, Any] | None = None
    ) -> None:
        self.name = name
        self.memory = {} if memory is None else memory  # JSON, kept per game and player
        self.temporary = folder is None  # if so, nothing that it is given is kept
        self._folder = folder

    @property
    def folder(self) -> Path:
        """The plugin's own folder, shared by all players. Outside a live round, a temporary one."""
        if self._folder is None:
            self._folder = Path(tempfile.mkdtemp(prefix="borne-"))
            weakref.finalize(self, shutil.rmtree, self._folder, ignore_errors=True)
        with suppress(OSError):  # a game that only reads must still play on a read-only disk
            self._folder.mkdir(parents=True, exist_ok=True)
        return self._folder


def clean_name(name: str) -> str:
    name = unicodedata.normalize("NFC", " ".join(name.split()))
    if not (0 < len(name) <= LONGEST_NAME and name.isprintable()):
        message = _("A player's name has 1 to {count} printable characters.")
        raise UserError(message.format(count=LONGEST_NAME))
    return name


def name_key(name: str) -> str:
    """The same for "Zoé" and "zoé", who are one player."""
    return unicodedata.normalize("NFC", name.casefold())
