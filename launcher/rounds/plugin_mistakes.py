"""Mistakes of a plugin that the launcher finds, and that raise nothing in the plugin's own code."""

import msgspec

from launcher.contract.errors import UserError
from launcher.contract.translation import Phrase


class PluginMistake(UserError):
    """Raised by the launcher when a plugin has done something wrong. A guard catches it.

    No line of the plugin's is in the call stack then. So `culprit` is the plugin's function whose
    first line is to be named.
    """

    def __init__(self, reason: object, culprit: object = None) -> None:
        super().__init__(reason)
        self.code = getattr(culprit, "__code__", None)


def as_json(value: object, what: str, culprit: object) -> bytes:
    """Encode a plugin's value. If JSON cannot hold it, name `what` and the `culprit` function."""
    try:
        return msgspec.json.encode(value)
    except (TypeError, ValueError, RecursionError) as error:
        message = Phrase("{what} may only hold texts, numbers, lists and dictionaries ({reason}).")
        raise PluginMistake(message.format(what=what, reason=error), culprit) from None
