"""Bytes to text, for every file that people save themselves."""

import logging
from typing import NamedTuple

logging.getLogger("bs4").setLevel(logging.ERROR)  # each reader says which line is garbled


class Decoded(NamedTuple):
    text: str
    encoding: str  # as `str.encode` names it


def decode(data: bytes) -> Decoded:
    """From UTF-8, UTF-16 with its mark, or Windows-1252."""
    from bs4.dammit import UnicodeDammit  # slow to import, and a round in a test reads no file

    found = UnicodeDammit(data, user_encodings=["utf-8", "cp1252"])
    return Decoded(found.unicode_markup or "", found.original_encoding or "utf-8")
