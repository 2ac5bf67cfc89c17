"""Reads a word list.

reading.py opens the file and collects the words. entries.py cuts the text into lines (lines.py),
sets titles and headings aside (headings.py), and settles on one Layout (layout.py).
Every line is then read in that layout.
"""

from .reading import WordList, bundled_list, list_to_play, no_words, playable_words, read_words
from .spelling import flaw

__all__ = [
    "WordList",
    "bundled_list",
    "flaw",
    "list_to_play",
    "no_words",
    "playable_words",
    "read_words",
]
