"""Turns an exception into the plugin, file and line that caused it."""

import traceback
from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path
from types import FrameType

from launcher.contract.errors import UserError, shortened
from launcher.contract.translation import LAUNCHER_FOLDER, _
from launcher.loading.catalog import Call, Catalog, Failure, Plugin
from launcher.loading.hints import hint_for, likely_name
from launcher.rounds.faults import Fault
from launcher.rounds.plugin_calls import run_view
from launcher.rounds.round import Round
from launcher.rounds.spec import RoundSpec

DEEPEST_STACK = 20  # calls shown, the innermost
LIBRARY_FOLDERS = (LAUNCHER_FOLDER, Path(traceback.__file__).parent)  # ours, and Python's own
ROUND_FILES = {Round.tick.__code__.co_filename, run_view.__code__.co_filename}


class Stuck(BaseException):
    """Ends a plugin's call that does not return. No Exception, so that it is seldom caught."""

    def __init__(self, calls: list[Call], asks: bool = False, remembered: bool = False) -> None:
        super().__init__(calls, asks)
        self.calls, self.asks = calls, asks  # where it was, and whether waiting in input()
        self.remembered = remembered  # it happened at a start, and is in the file of hangs

    @classmethod
    def at(cls, frame: FrameType | None, asks: bool = False) -> "Stuck":
        return cls(_calls(traceback.walk_stack(frame))[::-1], asks)


# What a plugin may raise without ending the launcher. Ctrl-C still does.
PLUGIN_ERRORS = (Exception, SystemExit, Stuck)


def blame(error: BaseException, suspects: Sequence[Plugin]) -> Failure:
    """Name the first suspect whose code is in the call stack, or else the last one."""
    calls, reason, hangs = _calls_of(error), partial(reason_of, error), isinstance(error, Stuck)
    stack = [call for call in calls if any(is_near(one, call.file) for one in suspects)]
    places = [(call.file, call.line) for call in stack]
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        places.append((error.filename, error.lineno))
    if isinstance(error, Fault) and error.code:
        places.append((error.code.co_filename, error.code.co_firstlineno))
    for plugin in suspects:
        if any(plugin.holds(file) for file, _line in places):
            others = [one for one in suspects if one is not plugin]
            for file, line in reversed(places):  # in the plugin itself, or in a helper beside it
                if is_near(plugin, file) and not any(other.holds(file) for other in others):
                    shown = tuple(stack[-DEEPEST_STACK:])
                    return Failure(plugin.name, reason, file, line, shown, hangs)
    return Failure(suspects[-1].name, reason, str(suspects[-1].path or ""), hangs=hangs)


def blame_round(error: BaseException, spec: RoundSpec, catalog: Catalog) -> Failure | None:
    """None if it is the launcher's own fault."""
    suspects = catalog.plugins_of(spec)
    return blame(error, suspects) if is_from(suspects, error) else None


def is_from(suspects: Sequence[Plugin], error: BaseException) -> bool:
    """Whether it is their doing, and not the launcher's.

    All that a Round does is call plugins and read their models. An error from there is theirs
    even without a line of theirs, as when a method takes the wrong arguments.
    """
    files = [call.file for call in _calls_of(error)]
    in_plugin = any(plugin.holds(file) for plugin in suspects for file in files)
    return in_plugin or not ROUND_FILES.isdisjoint(files) or isinstance(error, Fault | Stuck)


def _calls_of(error: BaseException) -> list[Call]:
    return (
        error.calls if isinstance(error, Stuck) else _calls(traceback.walk_tb(error.__traceback__))
    )


def _calls(frames: Iterable[tuple[FrameType, int]]) -> list[Call]:
    return [Call(one.f_code.co_filename, line or 0, one.f_code.co_name) for one, line in frames]


def is_near(plugin: Plugin, file: str) -> bool:
    """Whether a file is the plugin's, or lies beside it in a plugin folder."""
    if plugin.holds(file) or plugin.path is None or plugin.source == "installed":
        return plugin.holds(file)
    path = Path(file)
    is_library = "site-packages" in path.parts or any(map(path.is_relative_to, LIBRARY_FOLDERS))
    return path.is_relative_to(plugin.path.parent) and not is_library


def stuck_reason(remembered: bool = False) -> str:
    """Say that a plugin hangs. A hang at a start is `remembered`, and tried again later."""
    if remembered:
        return _("It is stuck, or too slow. A later start will try it again, as will `check`.")
    return _("It is stuck, and was stopped. Make sure that its loops end.")


def reason_of(error: BaseException) -> str:
    if isinstance(error, UserError) and error.args and isinstance(error.args[0], Failure):
        return error.args[0].reason
    if isinstance(error, UserError):
        return str(error)
    if isinstance(error, Stuck) and error.asks:
        return _("It waits in input(), as a program for the terminal does: it is not a plugin yet.")
    if isinstance(error, Stuck):
        return stuck_reason(error.remembered)
    if isinstance(error, SystemExit):
        return _("It tried to end the launcher by calling exit().")
    text = error.msg if isinstance(error, SyntaxError) else error
    reason = f"{type(error).__name__}: {shortened(text, 300)}".removesuffix(": ")
    return " — ".join(filter(None, [reason, hint_for(reason) or likely_name(error)]))
