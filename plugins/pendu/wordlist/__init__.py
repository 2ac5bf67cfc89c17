"""Reads a word list.

lists.py is the way in. reading.py opens the file and collects the words (found.py). entries.py cuts
the text into lines (lines.py), sets titles and headings aside (headings.py), and reads the rest in
one Layout: that of the header (header.py), or else by the rules of docs/games.md (layout.py).
"""

from .found import WordList
from .lists import bundled_list, excerpt, no_words, playable_words, read_words
from .spelling import LONGEST_ENTRY, flaw, tidy

__all__ = [
    "LONGEST_ENTRY",
    "WordList",
    "bundled_list",
    "excerpt",
    "flaw",
    "no_words",
    "playable_words",
    "read_words",
    "tidy",
]
