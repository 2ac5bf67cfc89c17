"""Turns what a visitor has typed into a name that is only text, and is nobody else's."""

import unicodedata
from collections.abc import Iterable
from itertools import count

from anyascii import anyascii

from launcher.room.translation import _

LONGEST_NAME = 24  # a number may follow, and it then still fits a player's name


def visitor_name(typed: str, taken: Iterable[str]) -> str:
    """Tidy a name, and number it if it looks like one that is taken: "Inès", then "Inès 2".

    Control characters are dropped, and so are those that turn the direction of a text.
    """
    words = ("".join(filter(str.isprintable, word)) for word in typed.split())
    name = unicodedata.normalize("NFC", " ".join(filter(None, words)))[:LONGEST_NAME].rstrip()
    if not _looks(name):
        name = _("Visitor")
    others = set(map(_looks, taken))
    candidates = (name if number == 1 else f"{name} {number}" for number in count(1))
    return next(candidate for candidate in candidates if _looks(candidate) not in others)


def _looks(name: str) -> str:
    """Keep what tells names apart at a glance, or as files: plain letters and digits."""
    return "".join(filter(str.isalnum, anyascii(name))).lower()
