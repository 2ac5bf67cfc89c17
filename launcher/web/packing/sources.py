"""Reads a plugin's code for the modules that it imports, and the files that it names."""

import ast
import glob
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

ANY_PART = re.compile(r"\{[^{}]*\}|%[sd\d]+")  # in a text that is filled in later
IMPORTERS = ("import_module", "__import__")


class Import(NamedTuple):
    module: str  # in full, as in "plugins.snake.model". Its last part may be a name in a module.
    line: int
    is_optional: bool


def tree_of(file: Path) -> ast.Module:
    return ast.parse(file.read_bytes(), file)


def imports_in(node: ast.AST, package: str, is_optional: bool = False) -> Iterator[Import]:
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
            yield from (Import(one.name, node.lineno, is_optional) for one in names)
        case ast.ImportFrom(module=module, names=names, level=level):
            above = package.rsplit(".", level - 1)[0] if level else ""
            for one in names:
                full = ".".join(filter(None, [above, module, one.name]))
                yield Import(full, node.lineno, is_optional)
        case ast.Call(
            func=ast.Name(id=name) | ast.Attribute(attr=name), args=[ast.Constant(str(text)), *_]
        ) if name in IMPORTERS and not text.startswith("."):
            yield Import(text, node.lineno, is_optional)
    for child in ast.iter_child_nodes(node):
        yield from imports_in(child, package, is_optional)


def _catches_import_error(handler: ast.ExceptHandler) -> bool:
    return bool(
        handler.type and re.search("ImportError|ModuleNotFoundError", ast.unparse(handler.type))
    )


def files_named_in(tree: ast.Module, folder: Path) -> Iterator[Path]:
    """Those in a folder that a text of the code could name, such as f"card-{n}.png"."""
    for pattern in dict.fromkeys(map(_pattern_of, ast.walk(tree))):
        steps = re.split(r"[/\\]", pattern)
        is_inside = all(step and not step.startswith(".") for step in steps) and ":" not in pattern
        if (
            is_inside
            and len(pattern) < 200
            and re.search(r"\w\w", pattern)
            and pattern.isprintable()
        ):
            for path in map(Path, glob.glob(pattern, root_dir=folder)):
                if (folder / path).is_file() or "*" not in pattern:
                    yield folder / path


def _pattern_of(node: ast.AST) -> str:
    match node:
        case ast.Constant(value=str(text)):
            return "*".join(map(glob.escape, ANY_PART.split(text)))
        case ast.JoinedStr(values=values):
            return "".join(_pattern_of(one) or "*" for one in values)
        case ast.BinOp(left=left, op=ast.Add(), right=right):
            return (_pattern_of(left) or "*") + (_pattern_of(right) or "*")
    return ""
