"""What a beginner's usual errors really mean."""

import re

from launcher.contract.translation import _


def hint_for(error_text: str) -> str:
    hints = {
        r"unhashable type: 'list'": _("Write a tuple, in round brackets, as in (255, 128, 0)."),
        r"no attribute 'context'": _("Begin __init__ with super().__init__(context)."),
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
