"""Finds the code of a plugin that never ran, from its syntax and the lines that did."""

import ast
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from launcher.kit.check.sources import name_of

CALLS_ITS_ARGUMENTS = ("map", "filter", "sorted", "sort", "min", "max", "reduce")
Function = ast.FunctionDef | ast.AsyncFunctionDef
Node = tuple[str, ast.AST]  # a piece of syntax, with its file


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
    """Find the gaps in a block. After a statement that never ran, the rest is one gap with it."""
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
            methods = _functions_in(node.body)
            by_name[node.name] += [method for method in methods if method.name.startswith("__")]
    functions = [node for _file, node in nodes if isinstance(node, Function)]
    found: set[ast.AST] = {function for function in functions if function.name.startswith("borne_")}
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
