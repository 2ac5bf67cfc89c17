"""Turns the bytes of a file into text, whichever encoding its editor has saved it in."""

import logging
from typing import NamedTuple

# bs4 would log a warning about garbled bytes. Whoever reads the text can tell the very line.
logging.getLogger("bs4").setLevel(logging.ERROR)


class Decoded(NamedTuple):
    """A file's text, and the encoding that it was found to have."""

    text: str
    encoding: str  # as `str.encode` names it


def decode(data: bytes) -> Decoded:
    """Turn bytes into text. They may be UTF-8, UTF-16 with a byte order mark, or Windows-1252."""
    from bs4.dammit import UnicodeDammit  # slow to import, and a round in a test reads no file

    guess = UnicodeDammit(data, user_encodings=["utf-8", "cp1252"])
    return Decoded(guess.unicode_markup or "", guess.original_encoding or "utf-8")
