"""`storage`, and how it and a program's files last from one round to the next.

They go to the player's memory, and from there into the next round's setup, so that a record holds
all that its round has read.
"""

import json
import time
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from launcher import Context, Player, _

from .errors import ScriptError
from .files import MOST_KILOBYTES, Files, too_much

KINDS = ("files", "storage")  # a key of the memory is such as "files:scores.txt" or "storage:best"
DEEPEST_STORAGE = 100  # lists within lists. A record, which holds the storage, has a limit too.


class Storage(dict[str, Any]):
    """A dictionary that is kept for the player, whether or not `save()` is called."""

    path = "storage"  # Pygame Zero names its file here

    def __init__(self, saved: Mapping[str, Any]) -> None:
        self._saved = json.dumps(saved)
        self.load()

    def load(self) -> None:
        """Go back to what was last saved."""
        self.clear()
        self.update(json.loads(self._saved))

    def save(self) -> None:
        self._saved = self._as_json()

    def _as_json(self) -> str:
        if _is_too_deep(self):
            message = _("storage keeps lists and dictionaries {count} levels deep at most.")
            raise ScriptError(message.format(count=DEEPEST_STORAGE))
        try:
            text = json.dumps(self, allow_nan=False)
        except (TypeError, ValueError) as error:
            message = _("storage only keeps numbers, texts, lists and dictionaries: {reason}.")
            raise ScriptError(message.format(reason=error)) from None
        if len(text) > MOST_KILOBYTES * 1024:
            raise too_much()
        return text


def _is_too_deep(storage: Storage) -> bool:
    """Go down level by level. A list that holds itself is too deep as well."""
    level: list[Any] = [storage]
    for _depth in range(DEEPEST_STORAGE + 1):
        values = (
            value
            for holder in level
            for value in (holder.values() if isinstance(holder, dict) else holder)
        )
        # By identity, since one list may be held in many places.
        inner = {id(value): value for value in values if isinstance(value, dict | list | tuple)}
        level = list(inner.values())
        if not level:
            return False
    return True


@dataclass
class Remembering:
    """A game's `prepare`, `remember` and `challenge_setup`."""

    folder: Path
    # The files of scores that a page leaves out. A setup says what each holds, or that there is
    # none, so that a record replays whether or not the file is on the disk.
    outputs: list[str]
    with_date: bool  # whether the program needs today's date

    def prepare(self, context: Context, player: Player) -> dict[str, Any]:
        """Give what a round starts with."""
        setup: dict[str, Any] = {}
        for key, value in sorted(player.memory.items()):
            kind, _colon, name = key.partition(":")
            if kind in KINDS:
                setup.setdefault(kind, {})[name] = value
        files = Files(self.folder, setup.get("files", {}))
        for name in self.outputs:
            content = files.read(name).decode("latin-1") if files.is_file(name) else None
            setup.setdefault("files", {})[files.spelling(name)] = content
        if self.with_date:
            setup["date"] = int(time.time()) + time.localtime().tm_gmtoff
        return setup

    def remember(self, model: Any, player: Player) -> None:
        """Put the round's files and storage in the memory. The launcher only writes what is new."""
        program = model._program
        now = {"files": program.files.saved(), "storage": json.loads(program.storage._as_json())}
        player.memory.clear()
        for kind, values in now.items():
            player.memory.update({f"{kind}:{name}": value for name, value in values.items()})

    def challenge_setup(self, setup: Mapping[str, Any] | None) -> dict[str, Any]:
        """Leave the player's files and storage out of a challenge."""
        kept = {key: value for key, value in (setup or {}).items() if key not in KINDS}
        names = map(Files(self.folder, {}).spelling, self.outputs)
        return kept | {"files": dict.fromkeys(names)} if self.outputs else kept
