"""Reads a map that is written as text, with one sign for each cell."""

import unicodedata
from array import array
from collections.abc import Mapping
from pathlib import Path, PurePosixPath

from launcher.contract.drawing.geometry import Box
from launcher.contract.drawing.maps.layout import (
    Axis,
    Layout,
    MapObject,
    TileLayer,
    TileType,
    check_size,
    read_map_file,
)
from launcher.contract.drawing.pictures import own_picture
from launcher.contract.translation import _

# For each sign: a picture's file for a tile, a word for an object, or None for an empty cell.
Legend = Mapping[str, str | None]


def read_text_map(folder: Path, name: str, legend: Legend, tile_size: float | None) -> Layout:
    """Read a text map. Short rows are filled with empty cells, and blank last lines are dropped."""
    text = unicodedata.normalize("NFC", read_map_file(folder, name))
    lines = [line.rstrip() for line in text.rstrip().split("\n")]
    if not any(lines):
        raise ValueError(_("the map is empty"))
    column_count = max(map(len, lines))
    legend = {" ": None, **legend}
    _check_signs(lines, legend)
    pictures = {sign: file for sign, file in legend.items() if file and "." in file}
    words = {sign: word for sign, word in legend.items() if word and sign not in pictures}
    check_size(cells=column_count * len(lines), objects=sum(map(text.count, words)))
    width, height = _cell_size(folder, list(pictures.values()), tile_size)
    columns, rows = Axis(0, width, column_count), Axis(0, height, len(lines))
    numbers = {sign: number for number, sign in enumerate(pictures, 1)}
    types = {
        numbers[sign]: TileType(PurePosixPath(file).stem, file, None, width, height)
        for sign, file in pictures.items()
    }
    signs = "".join(line.ljust(column_count) for line in lines)
    cells = array("I", (numbers.get(sign, 0) for sign in signs))
    objects = [
        MapObject(words[sign], Box(columns.edge(x), rows.edge(y), width, height), words[sign])
        for y, line in zip(reversed(range(rows.count)), lines, strict=True)
        for x, sign in enumerate(line)
        if sign in words
    ]
    layer = TileLayer(columns=columns, rows=rows, cells=cells)
    return Layout(str(folder), columns, rows, [layer], types, objects)


def _check_signs(lines: list[str], legend: Legend) -> None:
    for sign in legend:
        if len(sign) != 1:
            raise ValueError(_("a legend's key is one sign, not {sign}").format(sign=repr(sign)))
    for number, line in enumerate(lines, 1):
        if unknown := set(line) - legend.keys():
            column = min(map(line.index, unknown))
            message = _("line {line}, column {column}: the sign {sign} is not in the legend")
            sign = repr(line[column])
            raise ValueError(message.format(line=number, column=column + 1, sign=sign))


def _cell_size(folder: Path, files: list[str], tile_size: float | None) -> tuple[float, float]:
    """Check the legend's pictures, and return `tile_size`, or else the size of the first."""
    pictures = [own_picture(str(folder), file) for file in files]
    if tile_size is None and pictures:
        return pictures[0].width, pictures[0].height
    if tile_size is None or not tile_size > 0:
        raise ValueError(_("give a tile_size above 0, or a legend that has a picture"))
    return tile_size, tile_size
