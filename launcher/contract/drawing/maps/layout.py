"""What a map's file holds. It is read once, and shared by all the rounds that use it."""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from msgspec import Struct

from launcher.contract.drawing.geometry import Box, Point
from launcher.contract.drawing.pictures import Crop
from launcher.contract.encoding import decode
from launcher.contract.files import own_file
from launcher.contract.translation import _

TILED_ENDINGS = (".tmx", ".tmj")
MOST_MEGABYTES = 16  # for each file
MOST_CELLS = 10_000_000  # in all the layers together
MOST_OBJECTS = 50_000
MOST_TILE_TYPES = 50_000
DEEPEST_GROUP = 20
# A cell holds a tile's number, or 0. As in Tiled, its four top bits say how the tile is turned.
NUMBER_BITS = 0x0FFF_FFFF
TURN_SHIFT = 29


class TileType(Struct, frozen=True):
    """One tile of a tileset, or one picture of a legend."""

    kind: str
    picture: str  # its path from the plugin's folder
    part: Crop | None
    width: float
    height: float
    offset: Point = (0, 0)  # from its cell's bottom left corner
    properties: dict[str, Any] = {}
    frames: tuple[tuple[int, int], ...] = ()  # if it is animated: a tile's number, and milliseconds


class MapObject(Struct):
    """Something that is placed on a map, such as the hero's start or an enemy."""

    name: str
    box: Box
    kind: str = ""  # its class in Tiled
    properties: dict[str, Any] = {}
    layer: str = ""
    points: tuple[Point, ...] = ()  # of a polygon or a line
    angle: float = 0  # of its tile, anticlockwise
    visible: bool = True
    _cell: int = 0  # the tile that it shows, if any
    _layer_number: int = 0


class Axis(Struct, frozen=True):
    """The columns of a grid from left to right, or its rows from the bottom up."""

    start: float
    step: float
    count: int

    def edge(self, index: int) -> float:
        """Return where a column or a row begins."""
        return self.start + index * self.step

    def index_at(self, position: float) -> int:
        """Return the column or row that holds a position. It may be outside the grid."""
        index = math.floor((position - self.start) / self.step)
        # The division may round across an edge, and collisions must agree exactly with `edge`.
        if self.edge(index) > position:
            return index - 1
        return index + 1 if self.edge(index + 1) <= position else index

    def between(self, low: float, high: float) -> range:
        """Return the columns or rows that lie partly from `low` up to, but not at, `high`."""
        last = self.index_at(max(low, math.nextafter(high, -math.inf)))
        return range(max(self.index_at(low), 0), min(last + 1, self.count))


class Layer(Struct, frozen=True, kw_only=True):
    """What all layers have. A plain one only shows the objects that are in it."""

    name: str = ""
    groups: tuple[str, ...] = ()  # the names of the groups that it is in
    visible: bool = True
    opacity: float = 1
    parallax: Point = (1, 1)
    properties: dict[str, Any] = {}

    @property
    def names(self) -> tuple[str, ...]:
        return self.name, *self.groups


class TileLayer(Layer, frozen=True, kw_only=True):
    """A grid of tiles."""

    columns: Axis
    rows: Axis
    cells: Sequence[int]  # as in the file: the top row comes first

    def index_of(self, column: int, row: int) -> int:
        return (self.rows.count - 1 - row) * self.columns.count + column


class PictureLayer(Layer, frozen=True, kw_only=True):
    """One picture, which may be repeated across and upwards."""

    picture: str
    box: Box
    repeats: tuple[bool, bool]


class Layout(Struct, frozen=True, eq=False):
    """A whole map, as its file has it. Nothing in it ever changes."""

    folder: str  # the plugin's
    columns: Axis
    rows: Axis
    layers: list[Layer]  # the lowest comes first
    types: dict[int, TileType]  # by their numbers
    objects: list[MapObject]
    overhang: float = 0  # how far a tile's picture may stick out of its cell
    properties: dict[str, Any] = {}
    background: tuple[int, int, int, int] | None = None
    order: str = "right-down"  # in which a layer's tiles are drawn
    parallax_origin: Point = (0, 0)

    def __deepcopy__(self, _copies: object) -> "Layout":
        return self


def read_map_file(folder: Path, name: str) -> str:
    """Read a map or a tileset in a plugin's folder. Raise ValueError if that cannot be done."""
    path = own_file(folder, name)
    if path.stat().st_size > MOST_MEGABYTES * 2**20:
        raise ValueError(_("a map's file has at most {count} MB").format(count=MOST_MEGABYTES))
    return decode(path.read_bytes()).text.replace("\r\n", "\n").replace("\r", "\n")


def check_size(cells: int, objects: int) -> None:
    """Refuse a map that has too many cells or objects, before any room is taken for them."""
    if cells > MOST_CELLS:
        message = _("a map has at most {most} cells, all layers counted, and this one has {count}")
        raise ValueError(message.format(most=MOST_CELLS, count=cells))
    if objects > MOST_OBJECTS:
        message = _("a map has at most {most} objects, and this one has {count}")
        raise ValueError(message.format(most=MOST_OBJECTS, count=objects))
