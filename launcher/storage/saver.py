"""Stores rounds without holding up play, and tries again those that could not be stored."""

from threading import Thread

from launcher.storage.store import Entry, Snapshot, Store


class Saver:
    def __init__(self, store: Store) -> None:
        self.store = store
        self._waiting: dict[str, Snapshot] = {}
        self._thread: Thread | None = None

    def saved(self, game: str, player: str) -> list[Entry]:
        """Like the store's, without a round whose end has not reached the store yet."""
        ended = {token for token, one in self._waiting.copy().items() if one.record.result.over}
        return [entry for entry in self.store.saved(game, player) if entry.token not in ended]

    def is_waiting(self, token: str) -> bool:
        return token in self._waiting

    def save_in_background(self, snapshot: Snapshot) -> None:
        """If the disk is still busy with the one before, it waits for the next call."""
        self._waiting[snapshot.token] = snapshot
        if not (self._thread and self._thread.is_alive()):
            self._thread = Thread(target=self._write)
            self._thread.start()

    def claim(self, token: str, new_token: str) -> None:
        self.flush()
        self.store.claim(token, new_token)

    def save(self, snapshot: Snapshot) -> int | None:
        """The round's number, or None if it could not be stored yet."""
        self._join()
        self._waiting[snapshot.token] = snapshot
        return self._write().get(snapshot.token)

    def discard(self, token: str) -> None:
        self._join()
        self._waiting.pop(token, None)
        self.store.discard(token)

    def flush(self) -> None:
        self._join()
        self._write()

    def _join(self) -> None:
        if self._thread:
            self._thread.join()

    def _write(self) -> dict[str, int]:
        numbers = {}
        for token in list(self._waiting):
            snapshot = self._waiting.pop(token)
            number = self.store.put(snapshot)
            if number is None:
                self._waiting.setdefault(token, snapshot)  # unless a later one has come
                break
            numbers[token] = number
        return numbers
