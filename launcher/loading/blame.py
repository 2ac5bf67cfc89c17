"""Turns an exception into a `Failure`: the plugin, the file, the line, and a plain reason."""

import traceback
from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path
from types import FrameType

from launcher.contract.errors import UserError, shortened
from launcher.contract.translation import LAUNCHER_FOLDER, _, language
from launcher.loading.catalog import Call, Failure, Plugin
from launcher.loading.hints import hint_for, translation_of
from launcher.rounds.plugin_calls import run_view
from launcher.rounds.plugin_mistakes import PluginMistake
from launcher.rounds.round import Round

DEEPEST_STACK = 20  # only so many calls are shown: the innermost ones
LIBRARY_FOLDERS = (LAUNCHER_FOLDER, Path(traceback.__file__).parent)  # ours, and Python's own
# The launcher's files that do nothing but call plugins and read their models.
ROUND_FILES = {Round.tick.__code__.co_filename, run_view.__code__.co_filename}


class Stuck(BaseException):
    """Raised by the watchdog inside a call that hangs. The guard around that call catches it.

    It is no `Exception`, so that a plugin's own `except Exception:` lets it through.
    """

    def __init__(self, calls: list[Call], asks: bool = False, remembered: bool = False) -> None:
        super().__init__(calls, asks)
        self.calls = calls  # where the plugin was, the outermost call first
        self.asks = asks  # whether it was waiting in input()
        self.remembered = remembered  # whether a later start will try the plugin again

    @classmethod
    def at(cls, frame: FrameType | None, asks: bool = False) -> "Stuck":
        """Make one for a plugin that hangs in this frame."""
        innermost_first = _as_calls(traceback.walk_stack(frame))
        return cls(innermost_first[::-1], asks)


def blame(error: BaseException, suspects: Sequence[Plugin]) -> Failure:
    """Name the first suspect whose code is in the call stack, or else the last suspect."""
    reason, hangs = partial(reason_of, error), isinstance(error, Stuck)
    stack = [
        call for call in _calls_of(error) if any(is_near(plugin, call.file) for plugin in suspects)
    ]
    places = [(call.file, call.line) for call in stack]
    # These two errors know a line that is in no call stack.
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        places.append((error.filename, error.lineno))
    if isinstance(error, PluginMistake) and error.code:
        places.append((error.code.co_filename, error.code.co_firstlineno))

    # A neighbour that several suspects share tells nothing: it is then the last one's fault.
    holders = [[plugin for plugin in suspects if plugin.holds(file)] for file, _line in places]
    involved = [plugin for plugin in suspects if [plugin] in holders]
    for plugin in involved or [plugins[-1] for plugins in holders if plugins]:
        # Name the innermost line that is in the plugin itself, or in a helper beside it.
        for (file, line), plugins in reversed(list(zip(places, holders, strict=True))):
            if plugin in plugins or (is_near(plugin, file) and not plugins):
                shown_calls = tuple(stack[-DEEPEST_STACK:])
                return Failure(plugin.name, reason, file, line, shown_calls, hangs)
    last = suspects[-1]
    if last.run_by and _is_fault_of(last.run_by, error):
        return blame(error, [last.run_by])
    return Failure(last.name, reason, str(last.path or ""), hangs=hangs)


def _is_fault_of(runner: Plugin, error: BaseException) -> bool:
    """Whether an error with no line of a script is that of the plugin that runs the script."""
    if isinstance(error, PluginMistake) and error.code:
        return runner.holds(error.code.co_filename)
    is_inside = any(runner.holds(call.file) for call in _calls_of(error))
    return is_inside and not isinstance(error, UserError | Stuck)


def is_under_a_script(suspects: Sequence[Plugin], error: BaseException) -> bool:
    """Whether an error was raised while a script's own code ran, or in a call that it made."""
    scripts = [plugin for plugin in suspects if plugin.is_script]
    return any(script.holds(call.file) for script in scripts for call in _calls_of(error))


def comes_from(suspects: Sequence[Plugin], error: BaseException) -> bool:
    """Whether an error is the doing of these plugins, and not of the launcher.

    All that a Round does is call plugins and read their models. An error from there is theirs
    even without a line of theirs, as when a method takes the wrong arguments.
    """
    if isinstance(error, PluginMistake | Stuck):
        return True
    files = [call.file for call in _calls_of(error)]
    runners = [plugin.run_by for plugin in suspects if plugin.run_by]
    in_a_plugin = any(plugin.holds(file) for plugin in [*suspects, *runners] for file in files)
    in_a_round = any(file in ROUND_FILES for file in files)
    return in_a_plugin or in_a_round


def is_near(plugin: Plugin, file: str) -> bool:
    """Whether a file is the plugin's, or lies beside it in a plugin folder."""
    if plugin.holds(file):
        return True
    if plugin.path is None or plugin.source == "installed":
        return False
    if plugin.run_by and plugin.run_by.holds(file):
        return False
    path = Path(file)
    is_library = "site-packages" in path.parts or any(map(path.is_relative_to, LIBRARY_FOLDERS))
    return path.is_relative_to(plugin.path.parent) and not is_library


def _calls_of(error: BaseException) -> list[Call]:
    if isinstance(error, Stuck):
        return error.calls
    return _as_calls(traceback.walk_tb(error.__traceback__))


def _as_calls(frames: Iterable[tuple[FrameType, int]]) -> list[Call]:
    return [
        Call(frame.f_code.co_filename, line or 0, frame.f_code.co_name) for frame, line in frames
    ]


# The reason, in words


def stuck_reason(remembered: bool = False) -> str:
    """Say that a plugin hangs. A hang at a start is `remembered`, and tried again later."""
    if remembered:
        return _("It is stuck, or too slow. A later start will try it again, as will `check`.")
    return _("It is stuck, and was stopped. Make sure that its loops end.")


def reason_of(error: BaseException) -> str:
    """Say what went wrong, without the plugin's name or the line."""
    if isinstance(error, UserError):
        message = error.args[0] if error.args else None  # a guard gives a whole Failure
        return message.reason if isinstance(message, Failure) else str(error)
    if isinstance(error, Stuck) and error.asks:
        return _("It waits in input(), as a program for the terminal does: it is not a plugin yet.")
    if isinstance(error, Stuck):
        return stuck_reason(error.remembered)
    if isinstance(error, SystemExit):
        return _("It tried to end the launcher by calling exit().")
    if isinstance(error, MemoryError):
        return _("It uses too much memory.")
    text = error.msg if isinstance(error, SyntaxError) else error
    reason = f"{type(error).__name__}: {shortened(text, 300)}".removesuffix(": ")
    hint = hint_for(error, reason)
    if language() != "en" and (translation := translation_of(error)):
        sentences = translation if hint in ("", translation) else f"{translation} {hint}"
        return f"{sentences} ({reason})"
    return f"{reason} — {hint}" if hint else reason
