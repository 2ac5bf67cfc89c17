"""Troubles that stop nothing, but that the user must hear of, for as long as they last."""

from pathlib import Path

from launcher.contract.translation import _


class Notices:
    def __init__(self) -> None:
        self.unsaved: dict[Path, object] = {}  # the files whose last write failed, and why
        self.repaired = False  # the database has just been, and holds the details
        self._by_subject: dict[object, list[str]] = {}
        self._told: set[str] = set()

    def add(self, message: str) -> None:
        self._by_subject[message] = [message]

    def replace(self, subject: object, messages: list[str]) -> None:
        """All that is wrong with something now: what has been mended is no longer listed."""
        self._by_subject[subject] = messages

    def has(self, subject: object) -> bool:
        return bool(self._by_subject.get(subject))

    def not_saved(self, path: Path, reason: object) -> None:
        self.unsaved[path] = reason

    def saved(self, path: Path) -> None:
        self.unsaved.pop(path, None)

    def all(self) -> list[str]:
        # Each dictionary is copied in one step, since an autosave's thread may change it.
        messages = [message for some in list(self._by_subject.values()) for message in some]
        for path, reason in list(self.unsaved.items())[:1]:  # a full disk refuses them all
            message = _("Nothing is saved: {file} cannot be written ({reason}).")
            messages.append(message.format(file=path, reason=reason))
        return list(dict.fromkeys(messages))

    def fresh(self) -> list[str]:
        """Those that came, or came back, since the last call."""
        told, messages = self._told, self.all()
        self._told = set(messages)
        return [message for message in messages if message not in told]
