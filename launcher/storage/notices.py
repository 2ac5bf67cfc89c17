"""Troubles that stop nothing, but that the user must hear of, once."""

from pathlib import Path

from launcher.contract.translation import _


class Notices:
    def __init__(self) -> None:
        self._by_subject: dict[object, list[str]] = {}
        self._told: set[str] = set()

    def add(self, message: str) -> None:
        self._by_subject[message] = [message]

    def replace(self, subject: object, messages: list[str]) -> None:
        """All that is wrong with something now: what has been mended is no longer listed."""
        self._by_subject[subject] = messages

    def not_saved(self, path: Path, reason: object) -> None:
        """One message, however many files a full or read-only disk refuses."""
        message = _("Nothing is saved: {file} cannot be written ({reason}).")
        self._by_subject.setdefault("not saved", [message.format(file=path, reason=reason)])

    def all(self) -> list[str]:
        lists = list(self._by_subject.values())  # copied at once: the saver's thread may add
        return list(dict.fromkeys(message for messages in lists for message in messages))

    def fresh(self) -> list[str]:
        """Those that came since the last call."""
        messages = [message for message in self.all() if message not in self._told]
        self._told.update(messages)
        return messages
