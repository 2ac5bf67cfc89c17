"""Stores rounds without holding up play, and tries again those that could not be stored."""

from threading import Thread

from launcher.storage.store import Snapshot, Store


class Saver:
    def __init__(self, store: Store) -> None:
        self.store = store
        self._waiting: dict[str, Snapshot] = {}
        self._thread: Thread | None = None

    def save_in_background(self, snapshot: Snapshot) -> None:
        """Skipped while the disk is busy with the one before: a later snapshot will follow."""
        if not (self._thread and self._thread.is_alive()):
            self._waiting[snapshot.token] = snapshot
            self._thread = Thread(target=self._write)
            self._thread.start()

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
                self._waiting[token] = snapshot
                break
            numbers[token] = number
        return numbers
