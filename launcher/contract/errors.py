"""Mistakes that a user can mend, and the wording that they share."""

from collections.abc import Iterable

from launcher.contract.translation import Phrase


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


def nearest(name: str, known: Iterable[str]) -> Phrase:
    """A question that offers the known name closest to a wrong one."""
    from difflib import get_close_matches  # only needed after a mistake

    by_lower_case = {other.lower(): other for other in known}
    matches = get_close_matches(name[:100].lower(), by_lower_case, n=1, cutoff=0)
    return (
        Phrase("Did you mean “{name}”?", name=by_lower_case[matches[0]]) if matches else Phrase("")
    )


def unknown(message: str | Phrase, name: str, known: Iterable[str]) -> UserError:
    """`message` says that there is no such {name}."""
    denial, question = message.format(name=shortened(name)), nearest(name, known)
    return UserError(Phrase("{denial} {question}", denial=denial, question=question))
