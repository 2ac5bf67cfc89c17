"""Reads a word list.

lists.py is the way in. reading.py opens the file and collects the words (found.py). entries.py cuts
the text into lines (lines.py), sets titles and headings aside (headings.py), and settles on one
Layout (layout.py). Every line is then read in that layout.
"""

from .found import WordList
from .lists import bundled_list, excerpt, list_to_play, no_words, playable_words, read_words
from .spelling import LONGEST_ENTRY, flaw, tidy

__all__ = [
    "LONGEST_ENTRY",
    "WordList",
    "bundled_list",
    "excerpt",
    "flaw",
    "list_to_play",
    "no_words",
    "playable_words",
    "read_words",
    "tidy",
]
