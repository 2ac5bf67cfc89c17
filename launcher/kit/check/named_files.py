"""The pictures, fonts and maps that a plugin's source names, whether or not play reaches them."""

import ast
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from launcher.contract.drawing.fonts import FONT_ENDINGS, font_for
from launcher.contract.drawing.maps.layout import TILED_ENDINGS
from launcher.contract.drawing.maps.tile_map import read_map
from launcher.contract.drawing.pictures import PICTURE_ENDINGS, own_picture
from launcher.contract.translation import _
from launcher.kit.check.finding import Finding
from launcher.kit.check.sources import name_of, nodes_with_neighbours
from launcher.loading.catalog import Failure, Plugin

OPENERS = ("image", "picture_size", "TileMap")  # their first argument is a file's name


class NamedFile(NamedTuple):
    """A file's name, with the place where it is written."""

    name: str
    file: str
    line: int
    is_opened: bool  # whether it stands in the very call that opens it


def named_files(plugin: Plugin) -> Iterator[NamedFile]:
    """Find the names that are written whole. A piece of an f-string or a sum is left out."""
    nodes = nodes_with_neighbours(plugin)
    words = {name_of(node) for _file, node in nodes}
    has_text_maps = "TileMap" in words and words.isdisjoint(("open", "read_text"))
    endings = PICTURE_ENDINGS + FONT_ENDINGS + TILED_ENDINGS + ((".txt",) if has_text_maps else ())
    opened: set[ast.AST] = set()
    skipped: set[ast.AST] = set()
    for file, node in nodes:  # a node comes before those inside it
        match node:
            case ast.JoinedStr() | ast.BinOp() | ast.Expr() | ast.Compare():
                skipped.update(ast.iter_child_nodes(node))
            case ast.Try(body=body):  # the plugin may do without the file
                skipped.update(inner for statement in body for inner in ast.walk(statement))
            case ast.Call(func=function, args=[first, *_more]) if name_of(function) in OPENERS:
                opened.add(first)
            case ast.keyword(arg="font", value=value):
                opened.add(value)
            case ast.IfExp() if node in opened:
                opened.update([node.body, node.orelse])
            case ast.Constant(value=str(name)) if node not in skipped:
                is_a_pattern = any(sign in name for sign in "{%*\n\0")
                if PurePosixPath(name).suffix.lower() in endings and not is_a_pattern:
                    yield NamedFile(name, file, node.lineno, node in opened)


def check_named_files(plugin: Plugin, folder: Path) -> Iterator[Finding]:
    """Find the named files that cannot be used.

    A missing file counts only in the call that opens it: elsewhere, a folder may yet be added.
    """
    for name, file, line, is_opened in named_files(plugin):
        try:
            if is_opened or (folder / name).is_file():
                _open(folder, name)
        except ValueError as error:
            advice = _("Mend the name or the file: a round would fail once it needs it.")
            yield Finding(Failure(plugin.name, str(error), file, line), advice)


def _open(folder: Path, name: str) -> None:
    """Read a file as a round would. A text map cannot be read without its legend."""
    if name.lower().endswith(PICTURE_ENDINGS):
        own_picture(str(folder), name)
    elif name.lower().endswith(FONT_ENDINGS):
        font_for(str(folder), name, "")
    elif name.lower().endswith(TILED_ENDINGS):
        read_map(folder, name, None, None)
    elif not (folder / name).is_file():
        message = _("there is no file {name} in the plugin's folder")
        raise ValueError(message.format(name=repr(name)))
