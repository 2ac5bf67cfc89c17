"""Rewords Python's usual errors for a beginner, in their language."""

import posixpath
import re
import traceback
from enum import EnumType
from types import FrameType

from launcher import _

from . import current
from .built_ins.keys import keys
from .errors import ScriptError, raise_at, with_suggestion
from .importing.disk import MARK


def explain(error: Exception) -> None:
    """Raise a ScriptError at the same line as one of the usual errors. Do nothing for another."""
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        raise_at(error.filename, error.lineno, _about_syntax(error))
    frames = [frame for frame, _line in traceback.walk_tb(error.__traceback__)]
    own = [frame for frame in frames if MARK in frame.f_builtins]
    if not own:
        return
    message = _about_a_name(error, own[-1]) or _about_a_file(error)
    if not message and own[-1] is frames[-1] and (cause := _cause(str(error))):
        message = f"{cause} ({type(error).__name__}: {error})"
    if message:
        raise ScriptError(message).with_traceback(error.__traceback__) from error


def _about_syntax(error: SyntaxError) -> str:
    causes = {
        "expected ':'": _("This line must end with a colon (:)."),
        "expected an indented block": _(
            "This line must begin with more spaces than the one above."
        ),
        "indent|tabs": _("The spaces at the start of this line do not match the lines around it."),
        "never closed": _("A bracket is opened here, and never closed."),
        "unmatched|does not match opening": _("A bracket is closed here, but was not opened."),
        "unterminated": _("A text is missing its closing quote."),
        "'=='": _("To compare, write == instead of =."),
        "forgot a comma": _("A comma may be missing."),
        "global declaration": _("Put the line with global at the top of the function."),
    }
    found = (cause for pattern, cause in causes.items() if re.search(pattern, error.msg))
    return f"{next(found, _('Python cannot read this line.'))} (SyntaxError: {error.msg})"


def _about_a_name(error: Exception, frame: FrameType) -> str:
    if isinstance(error, UnboundLocalError) and (match := re.search(r"'(\w+)'", str(error))):
        if match[1] not in frame.f_globals:
            return _("“{name}” is used before it has a value.").format(name=match[1])
        message = _("To change “{name}” in {function}(), begin that function with: global {name}")
        return message.format(name=match[1], function=frame.f_code.co_name)
    if isinstance(error, NameError) and error.name:
        return _about_an_unknown_name(error.name, frame)
    if isinstance(error, AttributeError) and isinstance(error.obj, EnumType):
        name = error.name or ""
        text = _("There is no key “{name}”.") if error.obj is keys else _("“{name}” is not known.")
        meant = {"ENTER": "RETURN", "ESC": "ESCAPE"}.get(name.upper(), name)
        return with_suggestion(text.format(name=name), meant, error.obj.__members__)
    return ""


def _about_an_unknown_name(name: str, frame: FrameType) -> str:
    if name in ("random", "time", "math", "sys", "os", "pygame", "pgzrun"):
        return _("Put this line at the top of the program: {code}").format(code=f"import {name}")
    if name in ("randint", "choice", "shuffle", "uniform", "randrange"):
        code = f"from random import {name}"
        return _("Put this line at the top of the program: {code}").format(code=code)
    for function, value in frame.f_globals.items():
        if getattr(value, "__globals__", None) is frame.f_globals:
            code_object = value.__code__
            if name in code_object.co_varnames[code_object.co_argcount :]:
                message = _(
                    "“{name}” only exists inside {function}(). "
                    "To share it, begin that function with: global {name}"
                )
                return message.format(name=name, function=function)
    known = [*frame.f_builtins, *frame.f_globals, *frame.f_locals]
    message = _("“{name}” is not known.").format(name=name)
    return with_suggestion(message, name, [other for other in known if not other.startswith("_")])


def _about_a_file(error: Exception) -> str:
    if not (isinstance(error, FileNotFoundError) and isinstance(error.filename, str)):
        return ""
    message = _("There is no file “{name}” in the program's folder.").format(name=error.filename)
    folder, name = posixpath.split(error.filename)
    known = current.files.listdir(folder) if current.files.is_folder(folder) else []
    return with_suggestion(message, name, known)


def _cause(error_text: str) -> str:
    causes = {
        r"concatenate str|for \+=?: '(int|float)' and 'str'": _(
            "A text and a number cannot be added. Put str() around the number."
        ),
        "index out of range|pop from empty": _("The list has no item at this position."),
        "division.* by zero|modulo by zero": _("A number is divided by 0."),
        "x not in list": _("It is not in the list. It may have been removed already."),
        "positional argument": _("The function is given too many values, or too few."),
        "'NoneType' object": _("A value here is None. A function may lack its return."),
    }
    return next((cause for pattern, cause in causes.items() if re.search(pattern, error_text)), "")
