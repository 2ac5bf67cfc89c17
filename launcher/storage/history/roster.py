"""The players that the database knows, and what each game remembers of them."""

from sqlite3 import Connection
from typing import Any

import msgspec
from msgspec.structs import replace

from launcher.contract.player import name_key
from launcher.storage.history.database import Database
from launcher.storage.history.identities import IS_TOKEN, OWNER, Identity, store_identity
from launcher.storage.history.renaming import NameChange, change_copies, change_name
from launcher.storage.history.rows import add_player


class Roster:
    """Lists, adds, renames and removes players, and keeps their memory."""

    def __init__(self, database: Database) -> None:
        self._database = database
        # Both are by game and player's key. The second serves when the file cannot be read.
        self._unsaved_memory: dict[tuple[str, str], tuple[Identity, bytes]] = {}
        self._last_memory: dict[tuple[str, str], bytes] = {}

    # Who is who

    def names(self) -> list[str]:
        rows = self._database.read(tuple[str], "SELECT name FROM players ORDER BY key")
        return [name for (name,) in rows]

    def identify(self, name: str) -> Identity:
        """Give the identity of whoever has this name. A new one is stored by its first write."""
        query = f"SELECT game FROM memory WHERE {IS_TOKEN} AND player = ? ORDER BY game"
        rows = self._database.read(tuple[str], query, name_key(name))
        return Identity(name, rows[0][0]) if rows else Identity(name)

    def follow(self, identity: Identity) -> None:
        """Store the token now, so that a rename cannot come before the first write."""
        if not self._owners(identity):
            self._database.write(lambda link: store_identity(link, identity) is not None)

    def name_of(self, identity: Identity) -> str | None:
        """Give today's name, or None if the player has been removed."""
        return identity.name_from(self._owners(identity))

    def _owners(self, identity: Identity) -> list[tuple[str, str | None]]:
        return self._database.read(tuple[str, str | None], OWNER, identity.token)

    def add(self, name: str) -> None:
        identity = self.identify(name)

        def work(link: Connection) -> bool:
            if todays_name := store_identity(link, identity):
                add_player(link, todays_name)
            return True

        self._database.write(work)

    # Renaming and removing

    def solo_rounds(self, name: str) -> set[str]:
        """Give the tokens of the rounds that this player has played alone."""
        query = "SELECT token FROM rounds WHERE player = ? AND id NOT IN (SELECT round FROM seats)"
        return {token for (token,) in self._database.read(tuple[str], query, name_key(name))}

    def change(self, change: NameChange) -> bool:
        """Rename or remove a player, and say whether it was done. `erase_old_name` must follow."""
        identity = self.identify(change.old)

        def work(link: Connection) -> bool:
            name = store_identity(link, identity)
            return name is not None and change_name(link, replace(change, old=name))

        self.flush()
        self._database.mend_records()  # later, the backup would give them with the old name
        done = bool(self._database.write(work))
        if done:
            self._last_memory.clear()
        return done

    def erase_old_name(self, change: NameChange, solo_rounds: set[str]) -> None:
        """Erase a name from the old copies, the file's unused bytes, and the backup."""
        change_copies(self._database, change, solo_rounds)
        self._database.compact()
        self._database.back_up()

    # Memory

    def memory(self, game: str, player: str) -> dict[str, Any] | None:
        """Give what a game remembers of a player.

        Gives None if that cannot be read for now: it must then not be written over.
        """
        key = game, name_key(player)
        query = "SELECT json FROM memory WHERE game = ? AND player = ?"
        rows = self._database.read(tuple[bytes], query, *key)
        if not self._database.read_failed and key not in self._unsaved_memory:
            self._last_memory[key] = rows[0][0] if rows else b"{}"
        data = self._last_memory.get(key)
        try:
            return None if data is None else msgspec.json.decode(data, type=dict[str, Any])
        except (msgspec.DecodeError, ValueError):
            self._database.notice_damaged_row()
            return {}

    def remember(self, game: str, player: str, data: bytes) -> None:
        key = game, name_key(player)
        self._unsaved_memory[key] = self.identify(player), data
        self._last_memory[key] = data
        self.flush()

    def flush(self) -> None:
        """Write each memory that is not stored yet."""
        unsaved = dict(self._unsaved_memory)

        def work(link: Connection) -> bool:
            for (game, _key), (identity, data) in unsaved.items():
                if name := store_identity(link, identity):
                    row = game, name_key(name), data
                    link.execute("INSERT OR REPLACE INTO memory VALUES (?, ?, ?)", row)
            return True

        if self._database.write(work):
            self._unsaved_memory.clear()
