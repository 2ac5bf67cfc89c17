"""Reads a plugin's code for the modules that it imports, its constants and its calls."""

import ast
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from launcher.contract.errors import UserError
from launcher.contract.translation import _, labelled

IMPORTERS = ("import_module", "__import__")
WRITING_MODE = re.compile(r"[rbt]*[wax+][bt+]*")  # of `open`
MOVERS = ("replace", "rename", "move", "copy", "copy2", "copyfile")  # of os and shutil


class Import(NamedTuple):
    """A module that some code imports."""

    module: str  # in full, as in "plugins.snake.model". Its last part may be a name in a module.
    line: int
    is_optional: bool  # whether the code catches the ImportError


@contextmanager
def refusing_deep_code(file: Path) -> Iterator[None]:
    """Raise UserError if a file's syntax tree is too deep to be made or gone through."""
    try:
        yield
    except (RecursionError, MemoryError):
        raise UserError(labelled(file, _("Its code is too deeply nested to be read."))) from None


def package_of(file: Path, home: Path) -> str:
    """Name the package that a module is loaded in, if its plugin lies in the folder `home`."""
    return ".".join(["plugins", *file.relative_to(home).parts[:-1]])


def imports_in(node: ast.AST, package: str, is_optional: bool = False) -> Iterator[Import]:
    """Find the imports that run when this code is loaded as a plugin.

    Those under `if TYPE_CHECKING` or `if __name__ == ...` do not. `package` is the one that a
    relative import starts from.
    """
    match node:
        case ast.If(test=ast.Name(id="TYPE_CHECKING") | ast.Attribute(attr="TYPE_CHECKING")):
            node = ast.Module(node.orelse, [])
        case ast.If(test=ast.Compare(left=ast.Name(id="__name__"), ops=[ast.Eq()])):
            node = ast.Module(node.orelse, [])
        case ast.Try(handlers=handlers) if any(map(_catches_import_error, handlers)):
            for statement in node.body:
                yield from imports_in(statement, package, is_optional=True)
            node = ast.Module([*handlers, *node.orelse, *node.finalbody], [])  # type: ignore[list-item]
        case ast.Import(names=names):
            yield from (Import(alias.name, node.lineno, is_optional) for alias in names)
        case ast.ImportFrom(module=module, names=names, level=level):
            above = package.rsplit(".", level - 1)[0] if level else ""
            for alias in names:
                full = ".".join(filter(None, [above, module, alias.name]))
                yield Import(full, node.lineno, is_optional)
        case ast.Call(args=[ast.Constant(str(text)), *_others]) if function_name(node) in IMPORTERS:
            if not text.startswith("."):
                yield Import(text, node.lineno, is_optional)
    for child in ast.iter_child_nodes(node):
        yield from imports_in(child, package, is_optional)


def _catches_import_error(handler: ast.ExceptHandler) -> bool:
    return bool(
        handler.type and re.search("ImportError|ModuleNotFoundError", ast.unparse(handler.type))
    )


def function_name(call: ast.Call) -> str:
    """Give the last name of what is called: "join" for `os.path.join(a, b)`."""
    match call.func:
        case ast.Name(id=name) | ast.Attribute(attr=name):
            return name
    return ""


def path_written_by(call: ast.Call) -> ast.expr | None:
    """Give the path in a call such as `open(path, "w")` or `path.write_text(text)`, or None."""
    modes = [keyword.value for keyword in call.keywords if keyword.arg == "mode"]
    match call.func:
        case ast.Attribute(value=path, attr="write_text" | "write_bytes"):
            return path
        case ast.Attribute(ast.Name(id="os" | "shutil"), name) if name in MOVERS and call.args:
            return call.args[-1]
        case ast.Attribute(ast.Name(id="sqlite3" | "shelve"), "connect" | "open") if call.args:
            return call.args[0]
        case ast.Name(id="open") | ast.Attribute(ast.Name(id="io" | "codecs" | "gzip"), "open"):
            # With open(file=...), the path is somewhere in the call.
            path, modes = call.args[0] if call.args else call, modes + call.args[1:2]
            if not all(isinstance(mode, ast.Constant) for mode in modes):
                return path  # a mode that is computed may be "w"
        case ast.Attribute(value=path, attr="open"):
            modes += call.args[:1]
        case _:
            return None
    texts = [str(mode.value) for mode in modes if isinstance(mode, ast.Constant)]
    return path if any(map(WRITING_MODE.fullmatch, texts)) else None


def constants_in(tree: ast.Module) -> dict[str, ast.expr]:
    """Find the variables that a module sets only once, each with the expression that it gets."""
    times_set: Counter[str] = Counter()
    values = {}
    for node in ast.walk(tree):
        match node:
            case ast.Name(id=name, ctx=ast.Store()) | ast.arg(arg=name):
                times_set[name] += 1
            case ast.Assign(targets=[ast.Name(id=name)], value=value):
                values[name] = value
            case ast.AnnAssign(target=ast.Name(id=name), value=ast.expr() as value):
                values[name] = value
    return {name: value for name, value in values.items() if times_set[name] == 1}


def other_constants(constants: dict[str, ast.expr], name: str) -> dict[str, ast.expr]:
    """Leave out the constant that is being followed, or `a = a + 1` would loop for ever."""
    return {other: value for other, value in constants.items() if other != name}
