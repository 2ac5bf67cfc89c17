"""Explains a program's usual errors to a beginner, from what the program holds."""

import dis
import posixpath
import re
import traceback
from enum import EnumType
from pathlib import PureWindowsPath
from types import FrameType

from launcher import _, usual_cause

from . import current
from .built_ins.keys import keys
from .errors import ScriptError, raise_at, with_suggestion
from .files import is_outside
from .importing.disk import MARK

# Python's words for a built-in name that is used in the wrong way, and an example of the right one.
RIGHT_CALLS = {
    r"'Screen' .* '(text\w*|line|\w*rect|\w*circle)'": "screen.draw.{}(…)",
    r"^Screen\.fill\(\) takes": "screen.fill((0, 0, 255))",
    r"^Screen\.blit\(\) takes": 'screen.blit("alien", (0, 0))',
    r"^Clock\.(schedule\w*)\(\) (takes|missing)": "clock.{}(reset, 2)",
    r"'Sound' object is not callable": "sounds.eep.play()",
    r"'Music' object (has no|is not)": 'music.play("theme")',
}


def explain(error: Exception) -> None:
    """Raise a ScriptError at the same line as one of the usual errors. Do nothing for another."""
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        raise_at(error.filename, error.lineno, f"{usual_cause(error)} (SyntaxError: {error.msg})")
    frames = [frame for frame, _line in traceback.walk_tb(error.__traceback__)]
    own = [frame for frame in frames if MARK in frame.f_builtins]
    if not own:
        return
    message = _about_a_name(error, own[-1]) or _about_a_file(error) or _about_a_call(error)
    if not message and own[-1] is frames[-1] and (cause := usual_cause(error)):
        message = f"{cause} ({type(error).__name__}: {error})"
    if message:
        raise ScriptError(message).with_traceback(error.__traceback__) from error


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
            steps = dis.get_instructions(code_object)
            if any(step.opname == "STORE_GLOBAL" and step.argval == name for step in steps):
                message = _("“{name}” has no value yet. Give it one at the top of the program.")
                return message.format(name=name)
    pictures = current.files.listdir("images") if current.files.is_folder("images") else []
    if name in (posixpath.splitext(picture)[0] for picture in pictures):
        return _(
            '“{name}” is not known. For the picture, write "{name}" in quotes. '
            'For an actor, first write: {name} = Actor("{name}")'
        ).format(name=name)
    known = [*frame.f_builtins, *frame.f_globals, *frame.f_locals]
    message = _("“{name}” is not known.").format(name=name)
    return with_suggestion(message, name, [other for other in known if not other.startswith("_")])


def _about_a_file(error: Exception) -> str:
    if not (isinstance(error, FileNotFoundError) and isinstance(error.filename, str)):
        return ""
    if is_outside(error.filename):
        message = _(
            'A program reads in its own folder only. Put the file there, and write "{name}".'
        )
        return message.format(name=PureWindowsPath(error.filename).name)
    message = _("There is no file “{name}” in the program's folder.").format(name=error.filename)
    folder, name = posixpath.split(error.filename)
    known = current.files.listdir(folder) if current.files.is_folder(folder) else []
    return with_suggestion(message, name, known)


def _about_a_call(error: Exception) -> str:
    for complaint, example in RIGHT_CALLS.items():
        if match := re.search(complaint, str(error)):
            advice = _("Write it as in: {code}").format(code=example.format(*match.groups()))
            return f"{advice} ({type(error).__name__}: {error})"
    return ""
