"""Troubles that stop nothing, but that the user must hear of, for as long as they last."""

from pathlib import Path

from launcher.contract.translation import _


class Notices:
    """The messages of a session, each filed under its subject, such as the path of a file."""

    def __init__(self) -> None:
        self.unsaved: dict[Path, object] = {}  # the files whose last write failed, and why
        self.repaired = False  # whether the database has just been repaired; it holds the details
        self._by_subject: dict[object, list[str]] = {}
        self._told: set[str] = set()

    def add(self, message: str) -> None:
        self._by_subject[message] = [message]

    def replace(self, subject: object, messages: list[str]) -> None:
        """Set all that is now wrong with a subject. What has been mended is no longer listed."""
        self._by_subject[subject] = messages

    def has(self, subject: object) -> bool:
        return bool(self._by_subject.get(subject))

    def not_saved(self, path: Path, reason: object) -> None:
        """Tell that a file cannot be written, until `saved` is called for it."""
        self.unsaved[path] = reason

    def saved(self, path: Path) -> None:
        self.unsaved.pop(path, None)

    def name_left(self, path: Path, reason: object) -> None:
        """Tell that a player's rename or removal has not reached a file."""
        message = _("{file} may still hold the name, since it cannot be changed ({reason}).")
        self.add(message.format(file=path, reason=reason))

    def all(self) -> list[str]:
        # Each dictionary is copied in one step, since an autosave's thread may change it.
        groups, unsaved = list(self._by_subject.values()), list(self.unsaved.items())
        messages = [message for group in groups for message in group]
        if unsaved:
            path, reason = unsaved[0]  # one message is enough: a full disk refuses them all
            message = _("Nothing is saved: {file} cannot be written ({reason}).")
            messages.append(message.format(file=path, reason=reason))
        return list(dict.fromkeys(messages))

    def fresh(self) -> list[str]:
        """List the messages that have come, or come back, since the last call."""
        told, messages = self._told, self.all()
        self._told = set(messages)
        return [message for message in messages if message not in told]
