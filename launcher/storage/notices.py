"""Troubles that stop nothing, but that the user must hear of, once."""

from pathlib import Path

from launcher.contract.translation import _


class Notices:
    def __init__(self) -> None:
        self._messages: dict[str, str] = {}
        self._told = 0

    def add(self, message: str) -> None:
        self._messages.setdefault(message, message)

    def not_saved(self, path: Path, reason: object) -> None:
        """One message, however many files a full or read-only disk refuses."""
        message = _("Nothing is saved: {file} cannot be written ({reason}).")
        self._messages.setdefault("not saved", message.format(file=path, reason=reason))

    def all(self) -> list[str]:
        return list(self._messages.values())

    def fresh(self) -> list[str]:
        """Those that came since the last call."""
        messages = self.all()[self._told :]
        self._told += len(messages)
        return messages
