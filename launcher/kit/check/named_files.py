"""The pictures, fonts and maps that a plugin's source names, whether or not play reaches them."""

import ast
from collections.abc import Callable, Iterator
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from launcher.contract.drawing.pictures import own_picture
from launcher.contract.errors import UserError
from launcher.contract.translation import _
from launcher.kit.check.finding import Finding
from launcher.kit.check.line_counter import name_of
from launcher.kit.check.sources import nodes_in
from launcher.loading.catalog import Failure, Plugin

PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp")
Loader = Callable[[str, str], object]  # given a plugin's folder and a file's name
LOADERS: dict[str, Loader] = {"image": own_picture, "picture_size": own_picture}  # by function


class NamedFile(NamedTuple):
    """A file's name, as it is written in the source."""

    name: str
    file: str
    line: int
    loader: Loader | None  # None unless it is written in the very call that opens it


def named_files(plugin: Plugin) -> Iterator[NamedFile]:
    """Find the names that are written whole. A piece of an f-string or of a sum is none."""
    loaders: dict[ast.AST, Loader] = {}
    skipped: set[ast.AST] = set()
    for file, node in nodes_in(plugin.path):  # a node comes before those inside it
        match node:
            case ast.JoinedStr() | ast.BinOp():
                skipped.update(ast.iter_child_nodes(node))
            case ast.Try(body=body):  # the plugin may do without the file
                skipped.update(inner for statement in body for inner in ast.walk(statement))
            case ast.Call(func=function, args=[first, *_more]) if name_of(function) in LOADERS:
                for choice in _choices_in(first):
                    loaders[choice] = LOADERS[name_of(function)]
            case ast.Constant(value=str(name)) if node not in skipped and _is_a_file(name):
                yield NamedFile(name, file, node.lineno, loaders.get(node))


def _choices_in(node: ast.expr) -> list[ast.expr]:
    if isinstance(node, ast.IfExp):
        return _choices_in(node.body) + _choices_in(node.orelse)
    return [node]


def _is_a_file(text: str) -> bool:
    is_a_pattern = any(sign in text for sign in "{%*\n")
    return not is_a_pattern and PurePosixPath(text).suffix.lower() in PICTURES


def check_named_files(plugin: Plugin, folder: Path) -> Iterator[Finding]:
    """Find the files that cannot be used, on lines that random play may never reach."""
    for name, file, line, loader in named_files(plugin):
        if loader is None and (folder / name).is_file():
            loader = own_picture
        try:
            if loader:
                loader(str(folder), name)
        except (ValueError, UserError) as error:
            advice = _("Mend the name or the file: the round would fail once it needs it.")
            yield Finding(Failure(plugin.name, str(error), file, line), advice)
