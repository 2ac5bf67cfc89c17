"""Reads a module's source, to tell what its names stand for."""

import ast
import sys
from collections import defaultdict
from collections.abc import Iterator
from importlib.util import resolve_name
from pathlib import Path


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
        """Each name and each call in a function or an assignment, with its full name."""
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


def _outside_lambdas(node: ast.AST) -> Iterator[ast.AST]:
    """The parts of a statement that run with it: a lambda only runs once it is called."""
    if not isinstance(node, ast.Lambda):
        yield node
        for child in ast.iter_child_nodes(node):
            yield from _outside_lambdas(child)


def _variables_set_in(statement: ast.stmt) -> set[str]:
    """The variables that a statement sets, and its parameters."""
    names = set()
    for node in ast.walk(statement):
        if isinstance(node, ast.arg):
            names.add(node.arg)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.add(node.id)
    return names
