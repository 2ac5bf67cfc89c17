"""The players that the database knows, and what each game remembers of them."""

from sqlite3 import Connection
from threading import Lock
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from launcher.contract.player import name_key
from launcher.storage.history.database import Database
from launcher.storage.history.identities import IS_TOKEN, NOBODY, OWNER, Identity, store_identity
from launcher.storage.history.renaming import NameChange, change_copies, change_name
from launcher.storage.history.rows import add_player

Memory = dict[str, Any]
MEMORY = "SELECT json FROM memory WHERE game = ? AND player = ?"


class MemoryChange(Struct, frozen=True):
    """The keys that a game has written in a player's memory, and those that it has removed."""

    game: str
    owner: Identity
    written: dict[str, bytes]  # as JSON
    removed: set[str]

    @classmethod
    def between(cls, game: str, owner: Identity, before: Memory, after: Memory) -> "MemoryChange":
        old = {key: msgspec.json.encode(value) for key, value in before.items()}
        new = {key: msgspec.json.encode(value) for key, value in after.items()}
        written = {key: data for key, data in new.items() if data != old.get(key)}
        return cls(game, owner, written, old.keys() - new.keys())

    @property
    def key(self) -> tuple[str, str]:
        return self.game, name_key(self.owner.name)

    def apply_to(self, memory: Memory) -> None:
        for key, data in self.written.items():
            memory[key] = msgspec.json.decode(data)
        for key in self.removed:
            memory.pop(key, None)


class Roster:
    """Lists, adds, renames and removes players, and keeps their memory."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._unsaved_changes: list[MemoryChange] = []  # the oldest first
        self._writing = Lock()
        # By game and player's key. It serves when the file cannot be read.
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

    def removed(self) -> list[Identity]:
        """List the players who have been removed. Only their tokens are left."""
        query = f"SELECT game FROM memory WHERE {IS_TOKEN} AND player = ?"
        rows = self._database.read(tuple[str], query, NOBODY)
        return [Identity(NOBODY, token) for (token,) in rows]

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

    def memory(self, game: str, player: str) -> Memory | None:
        """Give what a game remembers of a player, with the changes that are not stored yet.

        Gives None if that cannot be read for now: it must then not be written over.
        """
        key = game, name_key(player)
        unsaved = [change for change in self._unsaved_changes.copy() if change.key == key]
        rows = self._database.read(tuple[bytes], MEMORY, *key)
        if not self._database.read_failed:
            self._last_memory[key] = rows[0][0] if rows else b"{}"
        if key not in self._last_memory:
            return None
        memory = self._decoded(self._last_memory[key])
        for change in unsaved:
            change.apply_to(memory)
        return memory

    def remember(self, game: str, player: str, values: Memory) -> None:
        """Store some keys of a memory now. Its other keys stay as they are."""
        self.change_memory(MemoryChange.between(game, self.identify(player), {}, values))
        self.flush()

    def change_between(self, game: str, owner: Identity, old: bytes, new: bytes) -> MemoryChange:
        """Compare two states of a memory, each in JSON."""
        return MemoryChange.between(game, owner, self._decoded(old), self._decoded(new))

    def change_memory(self, change: MemoryChange) -> None:
        """Take a change, which the next `flush` writes."""
        if change.written or change.removed:
            self._unsaved_changes.append(change)

    @property
    def has_unsaved_memory(self) -> bool:
        return bool(self._unsaved_changes)

    def flush(self) -> None:
        """Write the changes of memory that are not stored yet. Any thread may call it."""
        with self._writing:
            changes = self._unsaved_changes.copy()

            def work(link: Connection) -> bool:
                for change in changes:
                    self.put_change(link, change)
                return True

            if self._database.write(work):
                for change in changes:
                    self._note_as_stored(change)
                del self._unsaved_changes[: len(changes)]

    def put_change(self, link: Connection, change: MemoryChange) -> None:
        """Change the memory as it is stored now: another window may have written other keys."""
        if name := store_identity(link, change.owner):
            key = change.game, name_key(name)
            (data,) = link.execute(MEMORY, key).fetchone() or (b"{}",)
            row = *key, self._changed(data, change)
            link.execute("INSERT OR REPLACE INTO memory VALUES (?, ?, ?)", row)

    def _note_as_stored(self, change: MemoryChange) -> None:
        if data := self._last_memory.get(change.key):
            self._last_memory[change.key] = self._changed(data, change)

    def _changed(self, data: bytes, change: MemoryChange) -> bytes:
        memory = self._decoded(data)
        change.apply_to(memory)
        return msgspec.json.encode(memory)

    def _decoded(self, data: bytes) -> Memory:
        try:
            return msgspec.json.decode(data, type=Memory)
        except (msgspec.DecodeError, ValueError, TypeError):
            self._database.notice_damaged_row()
            return {}
