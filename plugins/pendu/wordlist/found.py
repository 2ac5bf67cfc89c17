"""What was found in a word list."""

from dataclasses import dataclass, field
from typing import NamedTuple

from launcher import _


class Rejected(NamedTuple):
    """An entry that is left out, and why."""

    line: int
    entry: str
    reason: str

    def in_words(self, longest: int | None = None) -> str:
        """Say so in a sentence, which quotes `longest` characters of the entry at most."""
        message = _("Line {line}: “{entry}” is left out: {reason}.")
        return message.format(line=self.line, entry=self.entry[:longest], reason=self.reason)


@dataclass
class WordList:
    words: dict[str, str] = field(default_factory=dict)  # word: its first category, or ""
    categories: dict[str, list[str]] = field(default_factory=dict)
    clues: dict[str, str] = field(default_factory=dict)
    rejected: list[Rejected] = field(default_factory=list)  # the first of those left out
    left_out: int = 0

    def counts(self) -> str:
        message = _("Words: {words}. Clues: {clues}. Left out: {left_out}.")
        return message.format(words=len(self.words), clues=len(self.clues), left_out=self.left_out)
