"""Finds the line where a round's rules read the clock.

Comparing two replays does not tell: both run within the same minute. So a round is played again
while its calls are watched, and the functions that ran are then read, for the lines that random
play has not reached. `prepare`, `finish` and commands do not run in a replay, and may read it.
So may a view: what it draws changes no result.
"""

import ast
import sys
from collections.abc import Iterator
from datetime import date
from functools import cache
from types import CodeType, FrameType
from typing import Any

from launcher.contract.translation import _
from launcher.kit.check.determinism import Played
from launcher.kit.check.finding import Finding
from launcher.kit.check.names import Source
from launcher.loading.blame import is_near
from launcher.loading.catalog import Catalog, Failure, Plugin
from launcher.loading.resolve import playback_of
from launcher.rounds.playback import Playback

Line = tuple[str, int]  # a file, and a line's number

TIMERS = ("time", "monotonic", "perf_counter", "process_time", "thread_time", "clock_gettime")
CLOCKS = {
    *(f"time.{timer}{unit}" for timer in TIMERS for unit in ("", "_ns")),
    *(f"datetime.datetime.{name}" for name in ("now", "utcnow", "today")),
    "datetime.date.today",
    "timeit.default_timer",
    "os.times",
    "posix.times",
}
# With so many arguments, these read the clock. With one more, they only convert a given time.
CONVERTERS = {
    "time.localtime": 0,
    "time.gmtime": 0,
    "time.ctime": 0,
    "time.asctime": 0,
    "time.strftime": 1,
}


def check_clock(catalog: Catalog, plugin: Plugin, played: list[Played]) -> Finding | None:
    search = ClockSearch(plugin)
    for record, _end in played:
        if line := search.in_round(playback_of(record, catalog)):
            reason = _("It reads the clock, so the same moves may give another round tomorrow.")
            advice = _(
                "Count ticks instead. For today's date, read it in prepare(), "
                "and take it from context.setup."
            )
            return Finding(Failure(plugin.name, reason, *line), advice, record)
    return None


class ClockSearch:
    """Looks in a plugin's own files only: a library such as logging reads the clock for itself."""

    def __init__(self, plugin: Plugin) -> None:
        self._is_own = cache(lambda file: is_near(plugin, file))
        self._source = cache(Source)
        self._ran: dict[CodeType, str] = {}  # each function, with the name of its module
        self._reads: list[Line] = []
        self._visited: set[ast.AST] = set()

    def in_round(self, playback: Playback) -> Line | None:
        """The first line that reads the clock in this round, or that could have."""
        profiler = sys.getprofile()
        sys.setprofile(self._on_call)
        try:
            playback.rewind()
            playback.advance(playback.length)
            playback.round.stats()
        finally:
            sys.setprofile(profiler)
        return self._reads[0] if self._reads else next(self._in_what_ran(), None)

    def _on_call(self, frame: FrameType, event: str, function: Any) -> None:
        if event == "call" and self._is_own(frame.f_code.co_filename):
            self._ran[frame.f_code] = frame.f_globals.get("__name__", "")
        elif event == "c_call" and _is_clock(function):
            if frame.f_code.co_filename == "<string>" and frame.f_back:  # a dataclass's __init__
                frame = frame.f_back
            if self._is_own(frame.f_code.co_filename):
                self._reads.append((frame.f_code.co_filename, frame.f_lineno))

    def _in_what_ran(self) -> Iterator[Line]:
        for code, module in self._ran.items():
            source = self._own_source(module)
            if source and (function := source.functions.get((code.co_name, code.co_firstlineno))):
                yield from self._in_definition(source, function)

    def _own_source(self, module: str) -> Source | None:
        file = getattr(sys.modules.get(module), "__file__", None)
        is_own = file and file.endswith(".py") and self._is_own(file)
        return self._source(module) if is_own else None

    def _in_definition(self, source: Source, definition: ast.stmt) -> Iterator[Line]:
        """The reads in a function or an assignment, and in the functions and variables it uses."""
        if definition in self._visited:
            return
        self._visited.add(definition)
        for node, name in source.names_in(definition):
            is_call = isinstance(node, ast.Call)
            if name in CLOCKS or _converts_the_present(node, name):
                yield source.file, node.lineno
            for other_source, other in self._definitions_of(name):
                if is_call or not isinstance(other, ast.FunctionDef):  # naming it does not run it
                    yield from self._in_definition(other_source, other)

    def _definitions_of(self, name: str) -> Iterator[tuple[Source, ast.stmt]]:
        """Where the plugin defines a full name, such as plugins.quiz.TODAY."""
        module = name
        while module := module.rpartition(".")[0]:
            if source := self._own_source(module):
                for definition in source.definitions.get(name, ()):
                    yield source, definition


def _converts_the_present(node: ast.expr, name: str) -> bool:
    return isinstance(node, ast.Call) and len(node.args) == CONVERTERS.get(name)


def _is_clock(function: Any) -> bool:
    """Whether a built-in function gives the time, under whatever name it was called."""
    if function.__name__ in ("now", "utcnow", "today"):
        return isinstance(function.__self__, type) and issubclass(function.__self__, date)
    return f"{function.__module__}.{function.__name__}" in CLOCKS
