"""Stores rounds without holding up play. Those that cannot be stored wait, and are tried again."""

from threading import Thread

from launcher.contract.player import name_key
from launcher.contract.record import Record
from launcher.storage.boards import Board
from launcher.storage.store import Entry, Snapshot, Store


class Saver:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.failing = False  # whether the last write did
        self._waiting: dict[str, Snapshot] = {}
        self._discarded: set[str] = set()  # tokens that the store may still have
        self._thread: Thread | None = None

    def saved(self, game: str, player: str) -> list[Entry]:
        """A player's unfinished rounds, stored or waiting, the latest first."""
        waiting = list(self._waiting.values())
        outdated = self._discarded.union(*((one.token, one.replaces) for one in waiting))
        entries = [one for one in self.store.saved(game, player) if one.token not in outdated]
        for one in waiting:
            record = one.record
            whose = record.game.name, name_key(record.player)
            if whose == (game, name_key(player)) and not record.result.over:
                score = record.result.score
                entries.append(Entry(0, record.player, score, one.date, False, False, one.token))
        return sorted(entries, key=lambda entry: entry.date, reverse=True)

    def board(self, entry: Entry) -> Board | None:
        if one := self._waiting.get(entry.token):
            return Board.of(one.record.game, one.ranking, one.variant)
        return self.store.board_of(entry.id or self.store.number_of(entry.token))

    def record(self, entry: Entry) -> Record:
        if one := self._waiting.get(entry.token):
            return one.record
        return self.store.record(entry.id or self.store.number_of(entry.token))

    def count_waiting(self) -> int:
        return len(self._waiting)

    def save_in_background(self, snapshot: Snapshot) -> None:
        """If the disk is still busy with the one before, it waits for the next call."""
        self._queue(snapshot)
        self.flush_in_background()

    def save(self, snapshot: Snapshot) -> int | None:
        """The round's number, or None if it could not be stored yet."""
        self._join()
        self._queue(snapshot)
        return self._write().get(snapshot.token)

    def discard(self, *tokens: str) -> None:
        self._join()
        for token in tokens:
            if waiting := self._waiting.pop(token, None):
                self._discarded.add(waiting.replaces)
        self._discarded.update(tokens)
        self._write()

    def flush(self) -> None:
        self._join()
        self._write()

    def flush_in_background(self) -> None:
        if self._thread and self._thread.is_alive():
            return
        thread = Thread(target=self._write)
        try:
            thread.start()
        except RuntimeError:  # the system has no thread to spare
            self._write()
        else:
            self._thread = thread

    def _queue(self, snapshot: Snapshot) -> None:
        """A round that was resumed before it could be stored takes the place of that state."""
        if before := self._waiting.pop(snapshot.replaces, None):
            self._discarded.add(before.replaces)
        self._waiting[snapshot.token] = snapshot

    def _join(self) -> None:
        if self._thread:
            self._thread.join()

    def _write(self) -> dict[str, int]:
        numbers: dict[str, int] = {}
        for snapshot in list(self._waiting.values()):
            number = self.store.put(snapshot)
            self.failing = number is None
            if number is None:
                return numbers
            numbers[snapshot.token] = number
            if self._waiting.get(snapshot.token) is snapshot:  # else a later one has come
                self._waiting.pop(snapshot.token, None)
        for token in list(self._discarded):  # last: none goes before its successor is stored
            self.failing = not self.store.discard(token)
            if self.failing:
                break
            self._discarded.discard(token)
        return numbers
