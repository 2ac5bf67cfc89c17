"""Mistakes in a program, worded for beginners.

Raise them during the program's own call: the launcher then finds its file and line.
"""

from collections.abc import Callable, Iterable
from difflib import get_close_matches
from pathlib import Path
from typing import NoReturn

from launcher import UserError, _

LEAST_LIKENESS = 0.7  # one name is near another if so much of them agrees


class ScriptError(UserError):
    """A mistake in a Pygame Zero program, or something that it cannot do here."""


def needs_pixels(name: str) -> ScriptError:
    """Make the error for a function that would read or write single pixels."""
    message = _("{name} works on pixels, which Borne does not have: it draws shapes and pictures.")
    return ScriptError(message.format(name=name))


def raise_at(file: str | Path, line: int, message: str) -> NoReturn:
    """Raise a ScriptError as if from a line of the program, for a mistake that no call has made."""
    code = compile("\n" * (line - 1) + "raise error", file, "exec")
    exec(code, {"error": ScriptError(message)})
    raise AssertionError  # not reached


def raise_at_function(function: object, message: str) -> NoReturn:
    """Raise a ScriptError as if from the first line of one of the program's functions."""
    if code := getattr(function, "__code__", None):
        raise_at(code.co_filename, code.co_firstlineno, message)
    raise ScriptError(message)


def call_back(function: Callable[..., object], *arguments: object) -> None:
    """Call a function that was given to the clock or to `animate`. It must take these arguments."""
    try:
        function(*arguments)
    except TypeError as error:
        if error.__traceback__ and error.__traceback__.tb_next:  # it was raised further in
            raise
        if arguments:
            message = _("A function for each_tick takes one argument: the seconds of a frame.")
        else:
            message = _("A function for the clock or for on_finished takes no argument.")
        raise_at_function(function, f"{message} (TypeError: {error})")


def nearest(name: str, known: Iterable[str]) -> str:
    """Find the known name that was probably meant, whatever its case. Give "" if none is near."""
    spellings = {known_name.lower(): known_name for known_name in known}
    matches = get_close_matches(name[:100].lower(), spellings, n=1, cutoff=LEAST_LIKENESS)
    return spellings[matches[0]] if matches else ""


def with_suggestion(message: str, name: str, known: Iterable[str]) -> str:
    """Add "Did you mean …?" to a message about an unknown name, if a known one is near."""
    meant = nearest(name, known)
    return f"{message} {_('Did you mean “{name}”?').format(name=meant)}" if meant else message
