"""The players that the database knows, and what each game remembers of them."""

from typing import Any

import msgspec

from launcher.contract.player import name_key
from launcher.storage.history.database import Database
from launcher.storage.history.seats import add_player


class Roster:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._unsaved_memory: dict[tuple[str, str], bytes] = {}
        self._last_memory: dict[tuple[str, str], bytes] = {}  # for when the file cannot be read

    def names(self) -> list[str]:
        rows = self._database.read(tuple[str], "SELECT name FROM players ORDER BY key")
        return [name for (name,) in rows]

    def add(self, name: str) -> None:
        self._database.write(lambda link: add_player(link, name))

    def rename(self, old: str, new: str) -> bool:
        """Whether it was done, like `remove`. No other player may have the new name."""
        return self._change(
            {"old": name_key(old), "new": name_key(new), "name": new},
            "DELETE FROM players WHERE key = :old",
            "INSERT INTO players VALUES (:new, :name)",
            "UPDATE rounds SET player = :new WHERE player = :old",
            "UPDATE seats SET who = :new WHERE kind = 'player' AND who = :old",
            "UPDATE OR REPLACE memory SET player = :new WHERE player = :old",
        )

    def remove(self, name: str) -> bool:
        """The players whom they have met keep those rounds, as played against a guest."""
        heirs = "SELECT who FROM seats WHERE round = rounds.id AND kind = 'player'"
        return self._change(
            {"key": name_key(name)},
            "UPDATE seats SET kind = 'guest', who = '' WHERE kind = 'player' AND who = :key",
            f"UPDATE rounds SET player = ({heirs}) WHERE player = :key AND EXISTS ({heirs})",
            "DELETE FROM rounds WHERE player = :key",
            "DELETE FROM memory WHERE player = :key",
            "DELETE FROM players WHERE key = :key",
        )

    def _change(self, values: dict[str, str], *queries: str) -> bool:
        self.flush()
        done = self._database.write_for_good(values, *queries)
        if done:
            self._last_memory.clear()
        return done

    def memory(self, game: str, player: str) -> dict[str, Any] | None:
        """None if it is there but cannot be read for now: it must then not be written over."""
        key = game, name_key(player)
        query = "SELECT json FROM memory WHERE game = ? AND player = ?"
        rows = self._database.read(tuple[bytes], query, *key)
        if not self._database.read_failed:
            self._last_memory[key] = rows[0][0] if rows else b"{}"
        data = self._unsaved_memory.get(key) or self._last_memory.get(key)
        try:
            return None if data is None else msgspec.json.decode(data, type=dict[str, Any])
        except (msgspec.DecodeError, ValueError):
            self._database.notice_damaged_row()
            return {}

    def remember(self, game: str, player: str, data: bytes) -> None:
        key = game, name_key(player)
        self._unsaved_memory[key] = self._last_memory[key] = data
        self.flush()

    def flush(self) -> None:
        rows = [(*key, data) for key, data in self._unsaved_memory.items()]
        query = "INSERT OR REPLACE INTO memory VALUES (?, ?, ?)"
        if self._database.write(lambda link: link.executemany(query, rows)):
            self._unsaved_memory.clear()
