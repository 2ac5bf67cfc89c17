"""Rounds on their way into the database. What it refuses waits here, and is tried again."""

from threading import Lock

from launcher.contract.translation import _
from launcher.storage.history.database import Database
from launcher.storage.history.rows import Snapshot, put_round


class Outbox:
    """Any thread may call `write`."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self.waiting: dict[str, Snapshot] = {}  # by token
        self.discarded: set[str] = set()  # tokens that the database may still have
        self.failing = False  # whether the last write did
        self._writing = Lock()

    def add(self, snapshot: Snapshot) -> None:
        """A round that was resumed before it could be stored takes the place of that state."""
        self._drop(snapshot.replaces)
        self.waiting[snapshot.token] = snapshot

    def discard(self, *tokens: str) -> None:
        with self._writing:
            for token in tokens:
                self._drop(token)
            self.discarded.update(tokens)
        self.write()

    def _drop(self, token: str) -> None:
        if dropped := self.waiting.pop(token, None):
            self.discarded.add(dropped.replaces)

    def write(self) -> None:
        with self._writing:
            # Deletions come last, so that no save goes before its successor is stored.
            stored = all(map(self._put, list(self.waiting.values())))
            self.failing = not (stored and all(map(self._delete, list(self.discarded))))

    def _put(self, snapshot: Snapshot) -> bool:
        number = self._database.write(lambda link: put_round(link, snapshot))
        if number is None:
            return False
        if number == 0:
            self._database.notices.add(_("A round is not kept, since its player has been removed."))
        if self.waiting.get(snapshot.token) is snapshot:  # else a later one has come
            self.waiting.pop(snapshot.token, None)
        return True

    def _delete(self, token: str) -> bool:
        query = "DELETE FROM rounds WHERE token = ? AND NOT over"
        if self._database.write(lambda link: link.execute(query, (token,))) is None:
            return False
        self.discarded.discard(token)
        return True
