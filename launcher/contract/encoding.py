"""Turns the bytes of a file into text, whichever encoding its editor has saved it in."""

from contextlib import suppress
from typing import NamedTuple


class Decoded(NamedTuple):
    """A file's text, and the encoding that it was found to have."""

    text: str
    encoding: str  # as `str.encode` names it


def decode(data: bytes) -> Decoded:
    """Turn bytes into text. They may be UTF-8, UTF-16 with a byte order mark, or Windows-1252."""
    with suppress(UnicodeDecodeError):  # whatever is valid UTF-8 is taken as that
        return Decoded(data.decode("utf-8-sig"), "utf-8")
    import logging  # these two are slow to import, and few files need them

    from bs4.dammit import UnicodeDammit

    # bs4 would log a warning about garbled bytes. Whoever reads the text can tell the very line.
    logging.getLogger("bs4").setLevel(logging.ERROR)
    guess = UnicodeDammit(data, user_encodings=["utf-8", "cp1252"])
    return Decoded(guess.unicode_markup or "", guess.original_encoding or "utf-8")
