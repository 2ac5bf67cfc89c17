"""Notes which lines of a plugin run, and finds those that never did."""

import ast
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from types import CodeType, FrameType
from typing import Any, NamedTuple

SLOWS_CODE = sys.version_info < (3, 12)  # later, Python can report each line once only
TOOL = 4  # a number for sys.monitoring that debuggers, profilers and coverage leave free
CALLS_ITS_ARGUMENTS = ("map", "filter", "sorted", "sort", "min", "max", "reduce")
Function = ast.FunctionDef | ast.AsyncFunctionDef
Node = tuple[str, ast.AST]  # a piece of syntax, with its file


class LineCounter:
    """Collects the lines that run in some files."""

    def __init__(self, is_counted: Callable[[str], bool]) -> None:
        self.lines: dict[str, set[int]] = defaultdict(set)  # by file
        self._is_counted = cache(is_counted)

    if sys.version_info >= (3, 12):

        @contextmanager
        def counting(self) -> Iterator[None]:
            """Count the lines that run in the block."""
            monitoring = sys.monitoring

            def on_line(code: CodeType, line: int) -> object:
                if self._is_counted(code.co_filename):
                    self.lines[code.co_filename].add(line)
                return monitoring.DISABLE

            monitoring.use_tool_id(TOOL, "borne check")
            monitoring.register_callback(TOOL, monitoring.events.LINE, on_line)
            monitoring.set_events(TOOL, monitoring.events.LINE)
            monitoring.restart_events()
            try:
                yield
            finally:
                monitoring.set_events(TOOL, 0)
                monitoring.free_tool_id(TOOL)

    else:

        @contextmanager
        def counting(self) -> Iterator[None]:
            """Count the lines that run in the block. A function is followed until all have."""
            unseen: dict[int, set[int]] = {}  # by the id of a function's code: its hash is slow
            codes: list[CodeType] = []  # kept, so that no id is given again

            def on_call(frame: FrameType, _event: str, _argument: object) -> Any:
                code = frame.f_code
                lines = unseen.get(id(code))
                if lines is None:
                    lines = unseen[id(code)] = self._lines_to_see(code)
                    codes.append(code)
                return on_line if lines else None

            def on_line(frame: FrameType, _event: str, _argument: object) -> Any:
                lines = unseen[id(frame.f_code)]
                if frame.f_lineno in lines:
                    lines.remove(frame.f_lineno)
                    self.lines[frame.f_code.co_filename].add(frame.f_lineno)
                    frame.f_trace_lines = bool(lines)
                return frame.f_trace  # the watchdog may have put its own there

            earlier_trace = sys.gettrace()
            sys.settrace(on_call)
            try:
                yield
            finally:
                sys.settrace(earlier_trace)

        def _lines_to_see(self, code: CodeType) -> set[int]:
            if not self._is_counted(code.co_filename):
                return set()
            lines = {line for _start, _end, line in code.co_lines() if line}
            return lines - {code.co_firstlineno} - self.lines[code.co_filename]


class Gap(NamedTuple):
    """A function that never ran, or the rest of a block that did not."""

    file: str
    start: ast.stmt
    size: int  # in statements


def gaps_in(nodes: Sequence[Node], ran: dict[str, set[int]]) -> Iterator[Gap]:
    """Find the code that never ran, in the functions of modules and of their classes."""
    at_loading = _called_at_loading(nodes)
    for file, node in nodes:
        if not isinstance(node, ast.Module):
            continue
        for function in _functions_in(node.body):
            if function not in at_loading:
                yield from _gaps_in_block(file, [function], ran.get(file, set()))


def _functions_in(block: list[ast.stmt]) -> Iterator[Function]:
    for statement in block:
        if isinstance(statement, Function):
            yield statement
        elif isinstance(statement, ast.ClassDef):
            yield from _functions_in(statement.body)


def _gaps_in_block(file: str, block: list[ast.stmt], ran: set[int]) -> Iterator[Gap]:
    statements = [statement for statement in block if _size_of(statement)]
    for index, statement in enumerate(statements):
        is_function = isinstance(statement, Function)
        first = statement.body[0].lineno if isinstance(statement, Function) else statement.lineno
        if first == statement.lineno and is_function:  # on one line, there is no telling
            continue
        if not ran.isdisjoint(range(first, (statement.end_lineno or first) + 1)):
            for inner in _blocks_of(statement):
                yield from _gaps_in_block(file, inner, ran)
        elif is_function:
            yield Gap(file, statement, _size_of(statement))
        else:
            yield Gap(file, statement, sum(map(_size_of, statements[index:])))
            return


def _blocks_of(node: ast.AST) -> Iterator[list[ast.stmt]]:
    for name in ("body", "orelse", "finalbody"):
        yield getattr(node, name, [])
    for branch in [*getattr(node, "handlers", []), *getattr(node, "cases", [])]:
        yield branch.body


def _size_of(statement: ast.stmt) -> int:
    """Count the statements that are worth a mention: a jump or a `raise` alone is not."""
    match statement:
        case ast.Return(value=None) | ast.Break() | ast.Continue() | ast.Raise():
            return 0
        case ast.Pass() | ast.Global() | ast.Nonlocal() | ast.AnnAssign(value=None):
            return 0
        case ast.Expr(value=ast.Constant()):  # a docstring, or three dots
            return 0
    inner = sum(_size_of(inner) for block in _blocks_of(statement) for inner in block)
    return inner if isinstance(statement, Function | ast.Try) else inner + 1


def _called_at_loading(nodes: Sequence[Node]) -> set[ast.AST]:
    """Find, by their names, the functions that may have run before the lines were counted."""
    by_name: dict[str, list[Function]] = defaultdict(list)
    for _file, node in nodes:
        if isinstance(node, Function):
            by_name[node.name].append(node)
        elif isinstance(node, ast.ClassDef):
            by_name[node.name] += [f for f in _functions_in(node.body) if f.name.startswith("__")]
    found: set[ast.AST] = {
        node for _file, node in nodes if isinstance(node, Function) and node.name[:6] == "borne_"
    }
    waiting = [*found, *(node for _file, node in nodes if isinstance(node, ast.Module))]
    while waiting:
        for statement in getattr(waiting.pop(), "body", []):
            for name in _names_called_in(statement):
                waiting += [function for function in by_name[name] if function not in found]
                found.update(by_name[name])
    return found


def _names_called_in(node: ast.AST) -> Iterator[str]:
    """Give the names of what a statement calls. A function's body does not run with its `def`."""
    if isinstance(node, Function | ast.ClassDef):
        yield from map(name_of, node.decorator_list)
    if isinstance(node, ast.Call):
        yield name_of(node.func)
        if name_of(node.func) in CALLS_ITS_ARGUMENTS:
            yield from map(name_of, [*node.args, *(keyword.value for keyword in node.keywords)])
    body = node.body if isinstance(node, Function) else []
    for child in ast.iter_child_nodes(node):
        if child not in body:
            yield from _names_called_in(child)


def name_of(node: ast.AST) -> str:
    """Give the last word of a name: "image" for canvas.image. Anything else gives ""."""
    return getattr(node, "id", "") or getattr(node, "attr", "")
