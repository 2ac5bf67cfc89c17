"""What a beginner's usual errors really mean."""

import re

from launcher.contract.errors import did_you_mean, nearest_name
from launcher.contract.translation import _


def likely_name(error: BaseException) -> str:
    """Python offers one too, but only when it prints a traceback."""
    if not (isinstance(error, AttributeError) and error.name and error.obj is not None):
        return ""
    known = [name for name in dir(error.obj) if not name.startswith("_")]
    meant = nearest_name(error.name, known)
    return "" if meant == error.name else str(did_you_mean(meant))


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
            "A variable may have taken the name of a function, such as _ or tick."
        ),
        r"'utf-8' codec can't decode": _("Save the file as UTF-8."),
        r"No module named '(model|view|settings|hookspecs)'": _(
            "Put a dot before your own module's name."
        ),
    }
    return next((hint for pattern, hint in hints.items() if re.search(pattern, error_text)), "")
