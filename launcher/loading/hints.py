"""What a beginner's usual errors really mean."""

import re

from launcher.contract.translation import _


def likely_name(error: BaseException) -> str:
    """Python offers one too, but only when it prints a traceback."""
    from difflib import get_close_matches  # only needed after a mistake

    if not (isinstance(error, AttributeError) and error.name and error.obj is not None):
        return ""
    known = {name.lower(): name for name in dir(error.obj) if not name.startswith("_")}
    close = get_close_matches(error.name.lower(), known, n=1)
    if close and known[close[0]] != error.name:
        return _("Did you mean “{name}”?").format(name=known[close[0]])
    return ""


def hint_for(error_text: str) -> str:
    hints = {
        r"unhashable type: 'list'": _("Write a tuple, in round brackets, as in (255, 128, 0)."),
        r"no attribute 'context'": _("Begin __init__ with super().__init__(context)."),
        r"object.__init__\(\) takes": _("Begin the class with: {code}").format(
            code="class …(Model):"
        ),
        r"of the round's 1 seats": _("Write: {code}").format(code="Game(..., players=(2, 2))"),
        r"takes seats as winners=": _("Write: {code}").format(code="self.end(winners=[seat])"),
        r"(operand|not supported).*'Seat'": _("To reckon with a seat, write seat.number."),
        r"'HookRelay' object": _(
            "Declare this hook with @hookspec, in the module given as hookspecs=."
        ),
        r"HookCaller.__call__": _("Call a hook with keywords, as in game=self."),
        r"'int' object is not callable": _(
            "If this line calls _(), do not use _ as a variable too."
        ),
        r"'utf-8' codec can't decode": _("Save the file as UTF-8."),
        r"No module named '(model|view|settings|hookspecs)'": _(
            "Put a dot before your own module's name."
        ),
    }
    return next((hint for pattern, hint in hints.items() if re.search(pattern, error_text)), "")
