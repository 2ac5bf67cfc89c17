"""Works out the pictures that show a map, for the part of it that is in sight."""

import math
from collections.abc import Iterator

from launcher.contract.drawing.geometry import Box, Point
from launcher.contract.drawing.maps.layout import (
    NUMBER_BITS,
    TURN_SHIFT,
    Layer,
    Layout,
    MapObject,
    PictureLayer,
    TileLayer,
    TileType,
)
from launcher.contract.drawing.maps.tile_map import Names, TileMap, as_set, unknown_in_map
from launcher.contract.drawing.pictures import PIXEL_ART_SIDE, ImageLook, look_of
from launcher.contract.translation import _

Sprite = tuple[ImageLook, float, float, float]  # a look, x, y and an angle
# Tiled flips a tile across, upside down and along its diagonal: one bit each. For each value of
# the three bits, this gives whether to mirror the picture, and the angle to turn it by after that.
TURNS = [
    (False, 0), (True, 90), (True, 180), (False, 90),
    (True, 0), (False, 270), (False, 180), (True, 270),
]  # fmt: skip


def sprites_in_sight(
    tiles: TileMap, sight: Box, only: Names | None, seconds: float
) -> Iterator[Sprite]:
    """Give the pictures of a map's visible layers, or of `only` some, from the lowest up."""
    layout = tiles._layout
    for number, layer in _layers_to_draw(tiles, only):
        # A layer with a parallax follows the camera part of the way.
        dx = (sight.center[0] - layout.parallax_origin[0]) * (1 - layer.parallax[0])
        dy = (sight.center[1] - layout.parallax_origin[1]) * (1 - layer.parallax[1])
        seen = Box(sight.x - dx, sight.y - dy, sight.width, sight.height)
        if isinstance(layer, TileLayer):
            sprites = _grid(tiles, number, layer, seen, seconds)
        elif isinstance(layer, PictureLayer):
            sprites = _picture(layout, layer, seen)
        else:
            objects = [placed for placed in tiles.objects if placed._layer_number == number]
            sprites = _objects(layout, layer, objects, seen, seconds)
        for look, x, y, angle in sprites:
            yield look, x + dx, y + dy, angle


def _layers_to_draw(tiles: TileMap, only: Names | None) -> list[tuple[int, Layer]]:
    layers = list(enumerate(tiles._layout.layers))
    if only is None:
        return [(number, layer) for number, layer in layers if layer.visible]
    names, known = as_set(only), {name for _number, layer in layers for name in layer.names}
    if unknown := sorted(names - known):
        raise unknown_in_map(_("{file} has no layer “{name}”."), tiles.name, unknown[0], known)
    return [
        (number, layer)
        for number, layer in layers
        if layer.name in names or (layer.visible and names.intersection(layer.groups))
    ]


def _grid(
    tiles: TileMap, number: int, layer: TileLayer, seen: Box, seconds: float
) -> Iterator[Sprite]:
    layout, changes = tiles._layout, tiles._changes
    columns = layer.columns.between(seen.left - layout.overhang, seen.right + layout.overhang)
    rows = layer.rows.between(seen.bottom - layout.overhang, seen.top + layout.overhang)
    if layout.order.startswith("left"):
        columns = columns[::-1]
    if layout.order.endswith("down"):
        rows = rows[::-1]
    lefts = [(column, layer.columns.edge(column)) for column in columns]
    sprites: dict[int, Sprite] = {}  # for each different cell, as if it were at (0, 0)
    for row in rows:
        bottom, first = layer.rows.edge(row), layer.index_of(0, row)
        for column, left in lefts:
            if cell := changes.get((number, first + column), layer.cells[first + column]):
                if cell not in sprites:
                    sprites[cell] = _tile(layout, layer, cell, seconds)
                look, x, y, angle = sprites[cell]
                yield look, left + x, bottom + y, angle


def _tile(layout: Layout, layer: Layer, cell: int, seconds: float) -> Sprite:
    tile = _frame(layout, cell, seconds)
    flip, angle = TURNS[cell >> TURN_SHIFT]
    x, y = tile.offset
    if angle % 180:  # it turns around its middle, but its corner must stay in its cell's corner
        x, y = x + (tile.height - tile.width) / 2, y + (tile.width - tile.height) / 2
    return _look(layout, layer, tile, (tile.width, tile.height), flip), x, y, angle


def _objects(
    layout: Layout, layer: Layer, objects: list[MapObject], seen: Box, seconds: float
) -> Iterator[Sprite]:
    for placed in objects:
        box = placed.box
        if placed._cell and placed.visible:
            at_any_angle = Box.around([box.center], math.hypot(box.width, box.height) / 2)
            if at_any_angle.overlaps(seen):
                flip, angle = TURNS[placed._cell >> TURN_SHIFT]
                tile = _frame(layout, placed._cell, seconds)
                look = _look(layout, layer, tile, (box.width, box.height), flip)
                yield look, box.x, box.y, angle + placed.angle


def _picture(layout: Layout, layer: PictureLayer, seen: Box) -> Iterator[Sprite]:
    box = layer.box
    whole = TileType("", layer.picture, None, box.width, box.height)
    look = _look(layout, layer, whole, (box.width, box.height), flip=False)
    for y in _starts(box.y, box.height, layer.repeats[1], seen.bottom, seen.top):
        for x in _starts(box.x, box.width, layer.repeats[0], seen.left, seen.right):
            yield look, x, y, 0


def _starts(start: float, length: float, repeats: bool, low: float, high: float) -> list[float]:
    """List where each copy of a picture begins, among those that show from `low` to `high`."""
    copies = range(math.floor((low - start) / length), math.ceil((high - start) / length))
    return [start + copy * length for copy in copies if repeats or copy == 0]


def _frame(layout: Layout, cell: int, seconds: float) -> TileType:
    """Return a cell's tile or, if that is animated, the one that it shows at this time."""
    tile = layout.types[cell & NUMBER_BITS]
    if tile.frames:
        time = seconds * 1000 % sum(duration for _number, duration in tile.frames)
        for number, duration in tile.frames:
            time -= duration
            if time < 0:
                return layout.types[number]
    return tile


def _look(layout: Layout, layer: Layer, tile: TileType, size: Point, flip: bool) -> ImageLook:
    opacity = 255 * layer.opacity
    smooth = layout.columns.step > PIXEL_ART_SIDE  # a backdrop must be as sharp as the tiles
    return look_of(layout.folder, tile.picture, *size, flip, tile.part, opacity, False, smooth)
