"""What was found in a word list, and where ours are."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

OUR_LISTS = Path(__file__).parents[1] / "words"


class Rejected(NamedTuple):
    """An entry that is left out, and why."""

    line: int
    entry: str
    reason: str


@dataclass
class WordList:
    words: dict[str, str] = field(default_factory=dict)  # word: its first category, or ""
    categories: dict[str, list[str]] = field(default_factory=dict)
    clues: dict[str, str] = field(default_factory=dict)
    rejected: list[Rejected] = field(default_factory=list)  # the first of those left out
    left_out: int = 0
