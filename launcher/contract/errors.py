"""Mistakes that a user can mend, and the functions that help to word them."""

import unicodedata
from collections.abc import Iterable

from launcher.contract.translation import Phrase

LEAST_LIKENESS = 0.75  # one name is near another if three letters in four agree
NO_BREAK_SPACES = "\xa0\u202f"  # French needs them, but Python does not count them as printable


class UserError(Exception):
    """A mistake that the user can mend. They are shown its message, and no traceback."""


def printable(text: object) -> str:
    """Spell out a text's control characters, so that it is one line that no terminal obeys."""
    text = str(text)
    if text.isprintable():
        return text
    return "".join(_printable_character(character) for character in text)


def _printable_character(character: str) -> str:
    if character.isprintable() or character in NO_BREAK_SPACES:
        return character
    return repr(character)[1:-1]  # Python's own spelling, such as \n, without the quotes


def shortened(value: object, length: int = 60) -> str:
    """Turn a value into a printable text, cut short with "…" if it is longer than `length`."""
    text = str(value)
    if len(text) > length:
        text = text[: length - 1] + "…"
    return printable(text)


def nearest_name(name: str, known: Iterable[str]) -> str:
    """Find the known name that was probably meant, or return "" if none is near enough.

    Letter case and accents do not count.
    """
    from difflib import get_close_matches  # only needed after a mistake

    spellings = {_plain_letters(known_name): known_name for known_name in known}
    matches = get_close_matches(_plain_letters(name[:100]), spellings, n=1, cutoff=LEAST_LIKENESS)
    return spellings[matches[0]] if matches else ""


def _plain_letters(name: str) -> str:
    """Put a name in lower case, without its accents."""
    letters = unicodedata.normalize("NFD", name.lower())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def did_you_mean(name: str) -> Phrase:
    """Word the question that suggests a name. With no name, the phrase is empty."""
    return Phrase("Did you mean “{name}”?", name=name) if name else Phrase("")


def unknown_name(message: str | Phrase, name: str, known: Iterable[str]) -> UserError:
    """Make the error for a name that is not known, and suggest the nearest known one.

    `message` says that there is no such thing, as in "There is no key “{name}”."
    """
    denial = message.format(name=shortened(name))
    question = did_you_mean(nearest_name(name, known))
    return UserError(Phrase("{denial} {question}", denial=denial, question=question))
