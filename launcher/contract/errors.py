"""Mistakes that a user can mend, and the wording that they share."""

import unicodedata
from collections.abc import Iterable

from launcher.contract.translation import Phrase

LEAST_LIKENESS = 0.75  # of two near names: three letters in four agree


class UserError(Exception):
    """Its message is shown to the user as it is, without a traceback."""


def printable(text: object) -> str:
    """The text on one line, with control characters spelt out so that no terminal obeys them."""
    if str(text).isprintable():
        return str(text)
    return "".join(
        character if character.isprintable() or character in "\xa0\u202f" else repr(character)[1:-1]
        for character in str(text)
    )


def shortened(value: object, length: int = 60) -> str:
    text = str(value)
    return printable(text if len(text) <= length else text[: length - 1] + "…")


def nearest_name(name: str, known: Iterable[str]) -> str:
    """The known name that a wrong one is a slip for, or "" if none is near enough.

    Letter case and accents do not count.
    """
    from difflib import get_close_matches  # only needed after a mistake

    spellings = {_plain_letters(other): other for other in known}
    matches = get_close_matches(_plain_letters(name[:100]), spellings, n=1, cutoff=LEAST_LIKENESS)
    return spellings[matches[0]] if matches else ""


def _plain_letters(name: str) -> str:
    letters = unicodedata.normalize("NFD", name.lower())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def did_you_mean(name: str) -> Phrase:
    """The question that offers a name. With no name, it is empty."""
    return Phrase("Did you mean “{name}”?", name=name) if name else Phrase("")


def unknown(message: str | Phrase, name: str, known: Iterable[str]) -> UserError:
    """The error for a name that is not known. `message` says that there is no such {name}."""
    denial = message.format(name=shortened(name))
    question = did_you_mean(nearest_name(name, known))
    return UserError(Phrase("{denial} {question}", denial=denial, question=question))
