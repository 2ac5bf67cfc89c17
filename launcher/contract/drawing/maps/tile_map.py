"""The map that a model holds: its tiles stop boxes, and can be looked at and changed."""

import math
from collections.abc import Collection, Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from launcher.contract.drawing.geometry import Box
from launcher.contract.drawing.maps.layout import (
    NUMBER_BITS,
    TILED_ENDINGS,
    Layout,
    MapObject,
    TileLayer,
)
from launcher.contract.drawing.maps.text_map import Legend, read_text_map
from launcher.contract.errors import did_you_mean, nearest_name, shortened
from launcher.contract.paths import caller_folder
from launcher.contract.translation import _

Names = str | Collection[str]  # one name, or several
# Some of a map's tiles. Each entry has a layer's number, that layer, and the numbers of the tiles.
Selection = list[tuple[int, TileLayer, frozenset[int]]]
# The folder and name of each map that was loaded, so that `check` can tell which never were.
MAPS_MADE: set[tuple[Path, str]] = set()


class Tile(Struct, frozen=True):
    """A tile at its place on a map."""

    kind: str  # its class in Tiled; in a text map, its picture's name without the ending
    box: Box
    layer: str
    properties: dict[str, Any]
    _place: tuple[int, int]  # its layer's number, and its index among that layer's cells


class TileMap:
    """A map from your plugin's folder. (0, 0) is its bottom left corner, and y goes up.

        TileMap("cave.tmx")
        TileMap("cave.txt", legend={"#": "wall.png", "@": "hero"})

    In a legend, a picture makes a tile, a word makes an object, and None makes nothing.
    Make the map in your model's `__init__`: its changes then belong to that round.
    """

    def __init__(
        self, name: str, legend: Legend | None = None, tile_size: float | None = None
    ) -> None:
        self.name = str(name)
        signs = None if legend is None else tuple(legend.items())
        folder = caller_folder(2)
        self._layout = layout = read_map(folder, self.name, signs, tile_size)
        MAPS_MADE.add((folder, self.name))
        self._changes: dict[tuple[int, int], int] = {}  # by a tile's `_place`
        self.tile_width, self.tile_height = layout.columns.step, layout.rows.step
        self.width = layout.columns.edge(layout.columns.count)
        self.height = layout.rows.edge(layout.rows.count)
        self.properties = dict(layout.properties)
        self.objects = [
            replace(placed, box=replace(placed.box), properties=dict(placed.properties))
            for placed in layout.objects
        ]

    def find(self, name: str) -> MapObject:
        """Return the first object that has this name or class."""
        if found := self.find_all(name):
            return found[0]
        known = [word for placed in self.objects for word in (placed.name, placed.kind)]
        raise unknown_in_map(_("{file} has no object “{name}”."), self.name, name, known)

    def find_all(self, name: str) -> list[MapObject]:
        """Return the objects that have this name or class."""
        return [placed for placed in self.objects if name in (placed.name, placed.kind)]

    def move(self, box: Box, dx: float, dy: float, solid: Names | None = None) -> tuple[str, ...]:
        """Move a box across, then up or down, as far as the solid tiles allow.

        Return the sides of the box that have hit: "left", "right", "bottom" or "top".
        `solid` names kinds of tiles, layers or properties. By default all tiles are solid, but for
        those whose property `solid` is false. Nothing is solid outside the map.
        """
        if not (box.width > 0 and box.height > 0 and math.isfinite(box.x + box.y + dx + dy)):
            message = _("only a box with a width and a height can move, by finite steps: {values}")
            raise ValueError(message.format(values=(box, dx, dy)))
        solids = _solids(self._layout) if solid is None else self._named(solid)
        sides = self._move_across(box, dx, solids), self._move_up_or_down(box, dy, solids)
        return tuple(filter(None, sides))

    def touching(self, box: Box, kind: Names | None = None) -> list[Tile]:
        """Return the tiles that a box overlaps: all, or those of a kind, a layer or a property."""
        selection = _all_tiles(self._layout) if kind is None else self._named(kind)
        area = box.left, box.bottom, box.right, box.top
        return [self._tile(*found) for found in self._cells_in(*area, selection)]

    def remove(self, tile: Tile) -> None:
        """Take a tile off the map, for this round."""
        self._changes[tile._place] = 0

    def replace(self, tile: Tile, kind: str) -> None:
        """Put a tile of another kind in the place of this one, for this round."""
        numbers = {known.kind: number for number, known in reversed(self._layout.types.items())}
        if kind not in numbers:
            raise unknown_in_map(_("{file} has no tile “{name}”."), self.name, kind, numbers)
        self._changes[tile._place] = numbers[kind]

    # A box only meets the tiles ahead of it, so one that starts inside a wall can get out.

    def _move_across(self, box: Box, dx: float, solids: Selection) -> str:
        goal = Box(box.x + dx, box.y, box.width, box.height)
        left, right = min(box.left, goal.left), max(box.right, goal.right)
        cells = list(self._cells_in(left, box.bottom, right, box.top, solids)) if dx else []
        lefts = [layer.columns.edge(column) for _number, layer, column, _row in cells]
        rights = [layer.columns.edge(column + 1) for _number, layer, column, _row in cells]
        side = ""
        if dx > 0 and (walls := [edge for edge in lefts if edge >= box.right]):
            goal.right, side = min(walls), "right"
            goal.x = max(goal.x, box.x)  # rounding must not push it back
        elif dx < 0 and (walls := [edge for edge in rights if edge <= box.left]):
            goal.left, side = max(walls), "left"
        box.x = goal.x
        return side

    def _move_up_or_down(self, box: Box, dy: float, solids: Selection) -> str:
        goal = Box(box.x, box.y + dy, box.width, box.height)
        bottom, top = min(box.bottom, goal.bottom), max(box.top, goal.top)
        cells = list(self._cells_in(box.left, bottom, box.right, top, solids)) if dy else []
        bottoms = [layer.rows.edge(row) for _number, layer, _column, row in cells]
        tops = [layer.rows.edge(row + 1) for _number, layer, _column, row in cells]
        side = ""
        if dy > 0 and (ceilings := [edge for edge in bottoms if edge >= box.top]):
            goal.top, side = min(ceilings), "top"
            goal.y = max(goal.y, box.y)
        elif dy < 0 and (floors := [edge for edge in tops if edge <= box.bottom]):
            goal.bottom, side = max(floors), "bottom"
        box.y = goal.y
        return side

    def _cells_in(
        self, left: float, bottom: float, right: float, top: float, selection: Selection
    ) -> Iterator[tuple[int, TileLayer, int, int]]:
        """Give the layer's number, the layer, the column and the row of each chosen tile here."""
        for number, layer, wanted in selection:
            columns = layer.columns.between(left, right)
            for row in layer.rows.between(bottom, top):
                for column in columns:
                    index = layer.index_of(column, row)
                    cell = self._changes.get((number, index), layer.cells[index])
                    if (cell & NUMBER_BITS) in wanted:
                        yield number, layer, column, row

    def _tile(self, number: int, layer: TileLayer, column: int, row: int) -> Tile:
        index = layer.index_of(column, row)
        cell = self._changes.get((number, index), layer.cells[index])
        tile = self._layout.types[cell & NUMBER_BITS]
        box = Box(
            layer.columns.edge(column), layer.rows.edge(row), self.tile_width, self.tile_height
        )
        return Tile(tile.kind, box, layer.name, layer.properties | tile.properties, (number, index))

    def _named(self, names: Names) -> Selection:
        return _named_tiles(self._layout, self.name, as_set(names))


def as_set(names: Names) -> frozenset[str]:
    return frozenset([names] if isinstance(names, str) else names)


@lru_cache(maxsize=32)
def read_map(
    folder: Path, name: str, signs: tuple[tuple[str, str | None], ...] | None, size: float | None
) -> Layout:
    """Read a map once for all rounds. `signs` is the legend as pairs, which a cache can hold."""
    try:
        is_tiled = name.lower().endswith(TILED_ENDINGS)
        if is_tiled and signs is None and size is None:
            from launcher.contract.drawing.maps.tiled_map import read_tiled_map  # slow to load

            return read_tiled_map(folder, name)
        if is_tiled or signs is None:
            raise ValueError(_("a map is a .tmx or .tmj file alone, or a text file with a legend"))
        return read_text_map(folder, name, dict(signs), size)
    except ValueError as error:
        message = _("The map {file} cannot be used: {reason}")
        raise ValueError(message.format(file=shortened(name), reason=error)) from None


def forget_maps() -> None:
    """Empty the cache, so that each map is read from its file again."""
    read_map.cache_clear()


@lru_cache(maxsize=32)
def _all_tiles(layout: Layout) -> Selection:
    grids = enumerate(layout.layers)
    numbers = frozenset(layout.types)
    return [(number, layer, numbers) for number, layer in grids if isinstance(layer, TileLayer)]


@lru_cache(maxsize=32)
def _solids(layout: Layout) -> Selection:
    """Choose all tiles but those whose property `solid`, or else their layer's, is false."""

    @cache  # layers that agree share one set
    def solid_tiles(by_default: bool) -> frozenset[int]:
        tiles = layout.types.items()
        return frozenset(key for key, tile in tiles if tile.properties.get("solid", by_default))

    return [
        (number, layer, solid_tiles(bool(layer.properties.get("solid", True))))
        for number, layer, _tiles in _all_tiles(layout)
    ]


@lru_cache(maxsize=128)
def _named_tiles(layout: Layout, file: str, names: frozenset[str]) -> Selection:
    """Choose the tiles that have one of these names: as their kind, layer, or a true property."""
    grids = _all_tiles(layout)
    known = {name for tile in layout.types.values() for name in (tile.kind, *tile.properties)}
    for _number, layer, _tiles in grids:
        known.update(layer.names, layer.properties)
    if unknown := sorted(names - known):
        message = _("{file} has no tile, layer or property “{name}”.")
        raise unknown_in_map(message, file, unknown[0], known)

    @cache  # layers that agree share one set
    def matching(true_of_layer: frozenset[str]) -> frozenset[int]:
        return frozenset(
            key
            for key, tile in layout.types.items()
            if tile.kind in names
            or any(tile.properties.get(name, name in true_of_layer) for name in names)
        )

    selection = []
    for number, layer, tiles in grids:
        if names.isdisjoint(layer.names):
            tiles = matching(frozenset(filter(layer.properties.get, names)))
        if tiles:
            selection.append((number, layer, tiles))
    return selection


def unknown_in_map(message: str, file: str, name: str, known: Collection[str]) -> ValueError:
    denial = message.format(file=shortened(file), name=shortened(name))
    return ValueError(f"{denial} {did_you_mean(nearest_name(name, sorted(known)))}".strip())
