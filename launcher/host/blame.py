"""Turns an exception into the plugin, file and line that caused it."""

import traceback
from collections.abc import Sequence
from pathlib import Path

import msgspec

from launcher.contract.errors import UserError, shortened
from launcher.contract.translation import _
from launcher.host.catalog import Failure, Plugin
from launcher.host.hints import hint_for

# What a plugin may raise without ending the launcher. Ctrl-C still does.
PLUGIN_ERRORS = (Exception, SystemExit)


class Fault(UserError):
    """A mistake in a plugin, found without running the line that is at fault."""

    def __init__(self, reason: str, culprit: object = None) -> None:
        super().__init__(reason)
        self.code = getattr(culprit, "__code__", None)


def as_json(value: object, what: str, culprit: object) -> bytes:
    try:
        return msgspec.json.encode(value)
    except (TypeError, ValueError, RecursionError) as error:
        message = _("{what} may only hold texts, numbers, lists and dictionaries ({reason}).")
        raise Fault(message.format(what=what, reason=error), culprit) from None


def blame(error: BaseException, suspects: Sequence[Plugin]) -> Failure:
    """Name the first suspect whose code is in the traceback, or else the last one."""
    places = [
        (frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__)
    ]
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        places.append((error.filename, error.lineno))
    if isinstance(error, Fault) and error.code:
        places.append((error.code.co_filename, error.code.co_firstlineno))
    for plugin in suspects:
        for file, line in reversed(places):
            if plugin.path and Path(file).is_relative_to(plugin.path):
                return Failure(plugin.name, reason_of(error), file, line)
    return Failure(suspects[-1].name, reason_of(error), str(suspects[-1].path or ""))


def reason_of(error: BaseException) -> str:
    if isinstance(error, UserError):
        return str(error)
    if isinstance(error, SystemExit):
        return _("It tried to end the launcher by calling exit().")
    text = error.msg if isinstance(error, SyntaxError) else error
    reason = f"{type(error).__name__}: {shortened(text, 300)}".removesuffix(": ")
    return " — ".join(filter(None, [reason, hint_for(reason)]))
