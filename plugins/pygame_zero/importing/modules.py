"""Runs a program's files, and answers their `import` statements.

Each round has modules of its own, which Python's list of modules does not keep.
"""

import ast
import builtins
import importlib.util
import sys
import warnings
from collections import ChainMap
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from random import Random
from types import ModuleType
from typing import Any, NoReturn

from launcher import _

from ..errors import ScriptError, raise_at
from ..reading.hooks import HOOKS
from ..reading.source import Source, module_file, name_of
from . import disk, sets, stand_ins
from .libraries import REFUSED, library
from .opening import open_file

WAYS_OUT = (ast.Break, ast.Raise)
EXITS = ("exit", "quit")
# Pygame Zero has not imported these libraries when a program starts, so its own file comes first.
MAY_BE_OWN = ("glob", "secrets", "uuid")


class Modules:
    """The main module of one run of a program, and all that it has imported."""

    def __init__(
        self, main: Path, names: dict[str, Any], random: Random, roots: list[object]
    ) -> None:
        """`names` are Pygame Zero's built-in names, which every module of the program gets.

        The globals of each module are added to `roots`.
        """
        self._file, self._folder, self._random = main, main.parent, random
        self._names, self._roots = names, roots
        self._builtins = ModuleType("builtins")
        vars(self._builtins).update(vars(builtins), **names, __import__=self._import)
        vars(self._builtins).update(open=open_file, input=_input, exit=sys.exit, quit=sys.exit)
        vars(self._builtins).update(set=sets.Set, frozenset=sets.FrozenSet, hash=sets.steady_hash)
        vars(self._builtins).update({sets.NAME: sets.Set, disk.MARK: True})
        self._imported: dict[str, ModuleType] = {"builtins": self._builtins}
        self._own: dict[str, ModuleType] = {}
        self.main = self._new_module("__main__", main)
        self._imported["sys"] = self._new_sys()
        if main.stem not in sys.stdlib_module_names:
            self._imported[main.stem] = self.main

    def run_main(self) -> Source:
        """Run the top level of the main file, and give its source."""
        source = Source(self._file)
        statements = _before_the_game(source.tree.body)
        _refuse_endless_loop(self._file, statements)
        self._execute(self.main, self._file, ast.Module(statements, []))
        return source

    def blame_variable(self, name: str, message: str) -> NoReturn:
        """Raise a ScriptError at the main file's last assignment to a variable."""
        nodes = [node for node in Source(self._file).nodes if isinstance(node, ast.Name)]
        lines = [node.lineno for node in nodes if node.id == name and type(node.ctx) is ast.Store]
        raise_at(self._file, max(lines, default=1), message)

    def _new_sys(self) -> ModuleType:
        """Make a `sys` with the program's own command line, path and modules."""
        module = ModuleType("sys")
        vars(module).update(argv=[self.main.__file__], path=["."], __getattr__=sys.__getattribute__)
        vars(module)["modules"] = ChainMap(self._imported, sys.modules)
        return module

    def _own_file(self, name: str) -> Path | None:
        """Find a module of the program's own, in its folder or one that it has put in its path."""
        entries = map(Path, self._imported["sys"].path)
        inside = [entry for entry in entries if not entry.anchor and ".." not in entry.parts]
        files = (module_file(self._folder / entry, name) for entry in inside)
        return next(filter(None, files), None)

    def _new_module(self, name: str, file: Path) -> ModuleType:
        module = self._imported[name] = self._own[name] = ModuleType(name)
        is_package = file.is_dir() or file.name == "__init__.py"
        module.__package__ = name if is_package else name.rpartition(".")[0]
        # A path from the program's own folder, which is then the same on every computer.
        module.__file__ = f"./{file.relative_to(self._folder).as_posix()}"
        vars(module)["__builtins__"] = self._builtins
        vars(module)["__getattr__"] = self._built_in  # for `main.screen`
        self._roots.append(vars(module))
        return module

    def _built_in(self, name: str) -> object:
        if name not in self._names:
            raise AttributeError(f"the module has no attribute {name!r}")
        return self._names[name]

    def _execute(self, module: ModuleType, file: Path, tree: ast.Module) -> None:
        with warnings.catch_warnings(action="ignore"):  # such as for `x is 1`
            code = compile(sets.UseOurSets().visit(tree), file, "exec", dont_inherit=True)
        with self.listed():
            exec(code, vars(module))

    @contextmanager
    def listed(self) -> Iterator[None]:
        """Put the program's modules in Python's list, where dataclasses and pickle look."""
        before = sys.modules["__main__"]
        added = self._own.keys() - sys.modules.keys() - sys.stdlib_module_names
        sys.modules.update({name: self._own[name] for name in (*added, "__main__")})
        try:
            yield
        finally:
            sys.modules["__main__"] = before
            for name in added:
                sys.modules.pop(name, None)

    def _import(
        self,
        name: str,
        globals: Mapping[str, Any] | None = None,
        locals: Mapping[str, Any] | None = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> ModuleType:
        """Do what Python's `__import__` does, with this round's modules."""
        if level and globals:
            name = importlib.util.resolve_name("." * level + name, globals["__package__"])
        module = self._module(name)
        if not fromlist:  # `import a.b` gives `a`
            return self._module(name.partition(".")[0])
        if sys.modules.get(name) is module and name not in self._own:
            return builtins.__import__(name, fromlist=fromlist)
        for member in fromlist:
            if name in self._own and self._own_file(f"{name}.{member}"):
                self._module(f"{name}.{member}")
        return module

    def _module(self, name: str) -> ModuleType:
        if name not in self._imported:
            package, _dot, last = name.rpartition(".")
            parent = self._module(package) if package else None
            self._imported[name] = self._load(name)
            if parent and package in self._own:
                vars(parent)[last] = self._imported[name]
        return self._imported[name]

    def _load(self, name: str) -> ModuleType:
        """Give a stand-in, or else a module of the program's own, or else the real library."""
        if module := stand_ins.module(name, vars(self._builtins)):
            return module
        file = self._own_file(name)
        is_own = file and name in MAY_BE_OWN
        if not is_own and (module := library(name, self._random, self.listed)):
            return module
        if file and file != self._file and name not in sys.builtin_module_names:
            module = self._new_module(name, file)
            if file.is_file():
                self._execute(module, file, Source(file).tree)
            return module
        if reason := REFUSED.get(name):
            raise ScriptError(reason().format(name=name))
        disk.guard_against(name)
        return importlib.import_module(name)


def _input(prompt: object = "") -> NoReturn:
    message = _("input() waits for a terminal, which a game does not have. Use on_key_down.")
    raise ScriptError(message)


def _before_the_game(statements: list[ast.stmt]) -> list[ast.stmt]:
    """Leave out what follows `pgzrun.go()`: Python only runs it once the window has closed."""
    for index, statement in enumerate(statements):
        match statement:
            case ast.Expr(ast.Call(ast.Attribute(ast.Name("pgzrun"), "go"))):
                if HOOKS.keys().isdisjoint(map(name_of, statements[index:])):
                    return statements[:index]
    return statements


def _refuse_endless_loop(file: Path, statements: list[ast.stmt]) -> None:
    """Refuse a `while True:` at the top level that has no way out."""
    for statement in statements:
        match statement:
            case ast.While(test=ast.Constant(value=value)) if value:
                nodes = ast.walk(statement)
                if not any(isinstance(node, WAYS_OUT) or name_of(node) in EXITS for node in nodes):
                    message = _(
                        "This loop never ends, so the game cannot begin. "
                        "Put its lines in update(), which is called 60 times a second."
                    )
                    raise_at(file, statement.lineno, message)
