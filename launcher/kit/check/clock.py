"""Finds the line where a round's rules read the clock.

Comparing two replays does not tell: both run within the same minute. So a round is played again
while its calls are watched, and the functions that ran are then read, for the lines that random
play has not reached. `prepare`, `finish` and commands do not run in a replay, and may read it.
A view may too: what it draws changes no result.
"""

import ast
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import date
from functools import cache
from importlib.util import resolve_name
from pathlib import Path
from types import CodeType, FrameType, FunctionType
from typing import Any

from launcher.contract.record import Record
from launcher.contract.translation import _
from launcher.kit.check.determinism import PlayedRound
from launcher.kit.check.finding import Finding
from launcher.kit.tracing import Location
from launcher.loading.blame import is_near
from launcher.loading.catalog import Catalog, Failure, Plugin
from launcher.loading.resolve import playback_of
from launcher.rounds.playback import Playback

TIMERS = ("time", "monotonic", "perf_counter", "process_time", "thread_time", "clock_gettime")
CLOCKS = {
    *(f"time.{timer}{unit}" for timer in TIMERS for unit in ("", "_ns")),
    *(f"datetime.datetime.{name}" for name in ("now", "utcnow", "today")),
    "datetime.date.today",
    "timeit.default_timer",
    "os.times",
    "posix.times",
}
CLOCK_FUNCTIONS = {name.rpartition(".")[2] for name in CLOCKS}
# With so many arguments, these read the clock. With one more, they only convert a given time.
CONVERTERS = {
    "time.localtime": 0,
    "time.gmtime": 0,
    "time.ctime": 0,
    "time.asctime": 0,
    "time.strftime": 1,
}


def check_clock(catalog: Catalog, plugin: Plugin, played: list[PlayedRound]) -> Finding | None:
    """Replay each round, and report the first line that reads the clock."""
    search = ClockSearch(plugin)
    for record, _ending in played:
        if location := search.first_read_in(playback_of(record, catalog)):
            return clock_is_read(plugin, location, record)
    return None


def clock_is_read(plugin: Plugin, location: Location, record: Record | None = None) -> Finding:
    """Report a line that reads the clock."""
    reason = _("It reads the clock, so the same moves may give another round tomorrow.")
    advice = _(
        "Count ticks instead. For today's date, read it in prepare(), "
        "and take it from context.setup."
    )
    return Finding(Failure(plugin.name, reason, *location), advice, record)


class Source:
    """The source of an imported module.

    A full name says where a thing comes from. After `from datetime import date as d`, that of
    `d.today` is datetime.date.today; in a class Quiz, that of `self.ask` is plugins.quiz.Quiz.ask.
    """

    def __init__(self, module: str) -> None:
        self.module, self.file = module, str(sys.modules[module].__file__)
        self.functions: dict[tuple[str, int], ast.FunctionDef] = {}  # by name and first line
        self.definitions: dict[str, list[ast.stmt]] = defaultdict(list)  # by full name
        self._classes: dict[ast.stmt, str] = {}  # the full name of each method's class
        self._imports: dict[str, str] = {}  # the full name of each imported name
        self._searched = [module]  # for any other name: this module, and those imported with *
        tree = ast.parse(Path(self.file).read_bytes(), self.file)
        self._note_definitions(tree.body, module)
        for node in ast.walk(tree):
            if isinstance(node, ast.Import | ast.ImportFrom):
                self._note_import(node)
            elif isinstance(node, ast.FunctionDef):
                first_line = node.decorator_list[0].lineno if node.decorator_list else node.lineno
                self.functions[node.name, first_line] = node

    def _note_definitions(self, statements: list[ast.stmt], owner: str) -> None:
        """Note the functions and variables of the module, or of one of its classes."""
        for statement in statements:
            if isinstance(statement, ast.ClassDef):
                self._note_definitions(statement.body, f"{owner}.{statement.name}")
            elif isinstance(statement, ast.FunctionDef):
                self.definitions[f"{owner}.{statement.name}"].append(statement)
                if owner != self.module:
                    self._classes[statement] = owner
            elif isinstance(statement, ast.Assign | ast.AnnAssign):
                for name in _variables_set_in(statement):
                    self.definitions[f"{owner}.{name}"].append(statement)

    def _note_import(self, node: ast.Import | ast.ImportFrom) -> None:
        if isinstance(node, ast.Import):
            for alias in node.names:
                package = alias.name.partition(".")[0]
                self._imports[alias.asname or package] = alias.name if alias.asname else package
            return
        try:
            relative = "." * node.level + (node.module or "")
            origin = resolve_name(relative, sys.modules[self.module].__package__)
        except ImportError:  # too many dots: Python says so, should this line ever run
            return
        for alias in node.names:
            if alias.name == "*":
                self._searched.append(origin)
            else:
                self._imports[alias.asname or alias.name] = f"{origin}.{alias.name}"

    def names_in(self, definition: ast.stmt) -> Iterator[tuple[ast.expr, str]]:
        """Give each name and each call in a function or an assignment, with its full name."""
        if isinstance(definition, ast.FunctionDef):
            nodes, local_names = ast.walk(definition), _variables_set_in(definition)
        else:
            nodes, local_names = _outside_lambdas(definition), set()
        for node in nodes:
            if not isinstance(node, ast.Name | ast.Attribute | ast.Call):
                continue
            written = ast.unparse(node.func if isinstance(node, ast.Call) else node)
            first, dot, rest = written.partition(".")
            if first == "self" and definition in self._classes:
                yield node, self._classes[definition] + dot + rest
            elif first in local_names:
                continue
            elif first in self._imports:
                yield node, self._imports[first] + dot + rest
            else:
                for module in self._searched:
                    yield node, f"{module}.{written}"


class ClockSearch:
    """Looks for reads of the clock in a plugin's own files. A library may read it for itself."""

    def __init__(self, plugin: Plugin) -> None:
        self._is_own = cache(lambda file: is_near(plugin, file))
        self._source = cache(Source)
        self._ran: dict[CodeType, str] = {}  # each function, with the name of its module
        self._called: dict[int, CodeType] = {}  # by id, since code is slow to hash
        self._reads: list[Location] = []
        self._visited: set[ast.AST] = set()

    def first_read_in(self, playback: Playback) -> Location | None:
        """Give the first line that reads the clock in this round, or that could have."""
        profiler = sys.getprofile()
        sys.setprofile(self._on_call)
        try:
            playback.rewind()
            playback.advance(playback.length)
            playback.round.stats()
        finally:
            sys.setprofile(profiler)
        return self._reads[0] if self._reads else next(self._reads_in_what_ran(), None)

    def first_read_from(self, functions: Iterable[FunctionType]) -> Location | None:
        """Give the first read in these functions, or in those that they call. Nothing is run."""
        self._ran |= {function.__code__: function.__module__ for function in functions}
        return next(self._reads_in_what_ran(), None)

    def is_a_read(self, node: ast.expr, name: str) -> bool:
        """Whether a name or a call, whose full name is given, is what this search looks for."""
        return name in CLOCKS or _converts_the_present(node, name)

    def _on_call(self, frame: FrameType, event: str, function: Any) -> None:
        if event == "call" and id(code := frame.f_code) not in self._called:
            self._called[id(code)] = code
            if self._is_own(code.co_filename):
                self._ran[code] = frame.f_globals.get("__name__", "")
        elif event == "c_call" and function.__name__ in CLOCK_FUNCTIONS and _is_clock(function):
            if frame.f_code.co_filename == "<string>" and frame.f_back:  # a dataclass's __init__
                frame = frame.f_back
            if self._is_own(frame.f_code.co_filename):
                self._reads.append((frame.f_code.co_filename, frame.f_lineno))

    def _reads_in_what_ran(self) -> Iterator[Location]:
        """Read the functions that ran, for reads on lines that the round did not reach."""
        for code, module in self._ran.items():
            source = self._own_source(module)
            if source and (function := source.functions.get((code.co_name, code.co_firstlineno))):
                yield from self._reads_in_definition(source, function)

    def _own_source(self, module: str) -> Source | None:
        file = getattr(sys.modules.get(module), "__file__", None)
        is_own = file and file.endswith(".py") and self._is_own(file)
        return self._source(module) if is_own else None

    def _reads_in_definition(self, source: Source, definition: ast.stmt) -> Iterator[Location]:
        """Find the reads in a function or an assignment, and in the definitions that it uses."""
        if definition in self._visited:
            return
        self._visited.add(definition)
        for node, name in source.names_in(definition):
            is_call = isinstance(node, ast.Call)
            if self.is_a_read(node, name):
                yield source.file, node.lineno
            for other_source, other in self._definitions_of(name):
                if is_call or not isinstance(other, ast.FunctionDef):  # naming it does not run it
                    yield from self._reads_in_definition(other_source, other)

    def _definitions_of(self, name: str) -> Iterator[tuple[Source, ast.stmt]]:
        """Find where the plugin defines a full name, such as plugins.quiz.TODAY."""
        module = name
        while module := module.rpartition(".")[0]:
            if source := self._own_source(module):
                for definition in source.definitions.get(name, ()):
                    yield source, definition


def _converts_the_present(node: ast.expr, name: str) -> bool:
    """Whether it is a call such as time.localtime(), which takes the present for lack of a time."""
    return isinstance(node, ast.Call) and len(node.args) == CONVERTERS.get(name)


def _is_clock(function: Any) -> bool:
    """Whether a built-in function gives the time, under whatever name it was called."""
    if function.__name__ in ("now", "utcnow", "today"):
        return isinstance(function.__self__, type) and issubclass(function.__self__, date)
    return f"{function.__module__}.{function.__name__}" in CLOCKS


def _outside_lambdas(node: ast.AST) -> Iterator[ast.AST]:
    """Give the parts of a statement that run with it: a lambda only runs once it is called."""
    if not isinstance(node, ast.Lambda):
        yield node
        for child in ast.iter_child_nodes(node):
            yield from _outside_lambdas(child)


def _variables_set_in(statement: ast.stmt) -> set[str]:
    """Give the variables that a statement sets, and its parameters."""
    names = set()
    for node in ast.walk(statement):
        if isinstance(node, ast.arg):
            names.add(node.arg)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.add(node.id)
    return names
