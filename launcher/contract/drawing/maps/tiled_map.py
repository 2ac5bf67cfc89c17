"""Turns a map from Tiled into a layout. It is slow to load, so import it only when needed.

In Tiled, y goes down from the top of the map. In a layout, it goes up from the bottom.
"""

import math
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytiled_parser as tiled
from msgspec.structs import asdict
from pytiled_parser import tiled_object
from pytiled_parser.util import parse_color

from launcher.contract.drawing.geometry import Box, Point, check_numbers
from launcher.contract.drawing.maps.layout import (
    DEEPEST_GROUP,
    MOST_TILE_TYPES,
    NUMBER_BITS,
    Axis,
    Layer,
    Layout,
    MapObject,
    PictureLayer,
    TileLayer,
    TileType,
    check_size,
)
from launcher.contract.drawing.maps.tiled_files import (
    TiledPart,
    beside,
    damaged,
    not_supported,
    open_tiled_file,
)
from launcher.contract.drawing.pictures import Crop, own_picture
from launcher.contract.errors import shortened
from launcher.contract.translation import _

# The point of a tile object that its (x, y) gives: a share of its width, and of its height.
ALIGNMENTS = {
    "topleft": (0, 0), "top": (0.5, 0), "topright": (1, 0),
    "left": (0, 0.5), "center": (0.5, 0.5), "right": (1, 0.5),
    "bottomleft": (0, 1), "bottom": (0.5, 1), "bottomright": (1, 1),
}  # fmt: skip


def read_tiled_map(folder: Path, name: str) -> Layout:
    """Read a .tmx or .tmj file. Raise a ValueError that says why if it cannot be used."""
    try:
        return MapReader(folder, name).layout()
    except Exception as error:  # a missing or wrong value fails in many ways in the libraries
        if type(error) is ValueError:  # it already says what is wrong
            raise
        raise damaged(name, f"{type(error).__name__}: {error}") from error


class MapReader:
    """Gathers the layers, tiles and objects of one map."""

    def __init__(self, folder: Path, name: str) -> None:
        self._folder, self._name = folder, name
        self._map = open_tiled_file(folder, name)
        header = self._map.attributes
        if header["orientation"] != "orthogonal":
            what = _("a map whose orientation is “{name}”. Only “orthogonal” is.")
            raise not_supported(what.format(name=shortened(header["orientation"])))
        if int(header.get("infinite", 0)):
            raise not_supported(_("an infinite map. In Tiled's Map Properties, untick Infinite."))
        self._columns = Axis(0, int(header["tilewidth"]), int(header["width"]))
        self._rows = Axis(0, int(header["tileheight"]), int(header["height"]))
        if min(self._columns.step, self._columns.count, self._rows.step, self._rows.count) < 1:
            raise ValueError(_("the map is empty"))
        self._height = self._rows.edge(self._rows.count)
        self._cell_count = self._columns.count * self._rows.count
        layers = list(_all_layers(self._map))
        grid_count = sum("width" in layer.attributes for layer in layers)
        object_count = sum(layer.object_count() for layer in layers)
        check_size(cells=self._cell_count * max(1, grid_count), objects=object_count)
        self._tilesets = list(self._read_tilesets())
        self._types: dict[int, TileType] = {}
        self._layers: list[Layer] = []
        self._objects: list[MapObject] = []

    def layout(self) -> Layout:
        self._add_layers(self._map, Layer(), (0, 0))
        for tileset, _file in self._tilesets:  # a game may name a tile that the map does not use
            for tile in (tileset.tiles or {}).values():
                if tile.class_ or tile.properties:
                    self._add_type(tileset.firstgid + tile.id)
        header = self._map.attributes
        color = header.get("backgroundcolor")
        origin = float(header.get("parallaxoriginx", 0)), float(header.get("parallaxoriginy", 0))
        check_numbers(*origin)
        return Layout(
            str(self._folder),
            self._columns,
            self._rows,
            self._layers,
            dict(sorted(self._types.items())),
            self._objects,
            overhang=max(map(self._overhang_of, self._types.values()), default=0),
            properties=self._map.properties(),
            background=parse_color(color) if color else None,
            order=header.get("renderorder", "right-down"),
            parallax_origin=(origin[0], self._height - origin[1]),
        )

    # Tiles

    def _read_tilesets(self) -> Iterator[tuple[tiled.Tileset, str]]:
        """Give each tileset, with the file that its pictures' paths start from."""
        for entry in self._map.tilesets():
            part, file = entry, self._name
            if "source" in entry.attributes:
                file = beside(self._name, entry.attributes["source"])
                part = open_tiled_file(self._folder, file)
            tileset = part.as_tileset(int(entry.attributes["firstgid"]))
            _refuse_transparent_color(tileset.transparent_color, tileset.name)
            if tileset.tile_render_size != "tile" or tileset.fill_mode != "stretch":
                what = _("the render size or fill mode of the tileset “{name}”")
                raise not_supported(what.format(name=shortened(tileset.name)))
            yield tileset, file

    def _tileset_of(self, number: int) -> tuple[tiled.Tileset, str]:
        for tileset, file in reversed(self._tilesets):
            if tileset.firstgid <= number:
                return tileset, file
        raise _no_such_tile(number)

    def _add_type(self, number: int) -> TileType:
        """Look a tile up in its tileset, with the frames of its animation."""
        if number in self._types:
            return self._types[number]
        if len(self._types) == MOST_TILE_TYPES:
            message = _("a map uses at most {count} different tiles")
            raise ValueError(message.format(count=MOST_TILE_TYPES))
        tileset, file = self._tileset_of(number)
        index = number - tileset.firstgid
        tile = (tileset.tiles or {}).get(index) or tiled.Tile(id=index)
        source = tileset.image or tile.image
        if source is None:
            raise _no_such_tile(number)
        picture = own_picture(str(self._folder), beside(file, source))
        part: Crop = tile.x, tile.y, tile.width or picture.width, tile.height or picture.height
        if tileset.image:
            part = _part_of_sheet(tileset, index, picture.width)
        if part[0] + part[2] > picture.width or part[1] + part[3] > picture.height:
            raise _no_such_tile(number)
        x, y = tileset.tile_offset or (0, 0)
        frames = tuple(
            (tileset.firstgid + frame.tile_id, max(1, frame.duration))
            for frame in tile.animation or ()
        )
        self._types[number] = TileType(
            tile.class_ or "", picture.name, part, *part[2:], (x, -y), tile.properties or {}, frames
        )
        for frame_number, _milliseconds in frames:
            self._add_type(frame_number)
        return self._types[number]

    def _overhang_of(self, tile: TileType) -> float:
        excess = max(tile.width, tile.height) - min(self._columns.step, self._rows.step)
        return max(excess, 0) + max(map(abs, tile.offset))

    # Layers

    def _add_layers(self, parent: TiledPart, group: Layer, group_offset: Point) -> None:
        """Add the layers of the map or of a group, which passes on its looks and its offset."""
        for part in parent.layers():
            layer = part.as_layer()
            if layer is None:
                continue
            is_tinted = layer.tint_color not in (None, (255, 255, 255, 255))
            if is_tinted or part.attributes.get("mode", "normal") != "normal":
                what = _("the tint or blend mode of the layer “{name}”")
                raise not_supported(what.format(name=shortened(layer.name)))
            common = _within(group, layer)
            x, y = group_offset[0] + layer.offset.x, group_offset[1] + layer.offset.y
            check_numbers(x, y, common.opacity, *common.parallax)
            if isinstance(layer, tiled.LayerGroup):
                self._add_layers(part, common, (x, y))
            elif isinstance(layer, tiled.TileLayer):
                self._add_grid(part, common, x, y)
            elif isinstance(layer, tiled.ImageLayer):
                self._add_picture(layer, common, x, y)
            elif isinstance(layer, tiled.ObjectLayer):
                objects = layer.tiled_objects
                if layer.draw_order == "topdown":
                    objects = sorted(objects, key=lambda source: source.coordinates.y)
                self._objects += [self._object(source, layer.name, x, y) for source in objects]
                self._layers.append(common)

    def _add_grid(self, part: TiledPart, common: Layer, x: float, y: float) -> None:
        cells = part.cells(self._cell_count)
        if len(cells) != self._cell_count:
            message = _("the layer “{name}” does not have the map's {count} cells")
            raise ValueError(message.format(name=shortened(common.name), count=self._cell_count))
        for start in range(0, len(cells), MOST_TILE_TYPES):  # a set of them all could be huge
            for cell in set(cells[start : start + MOST_TILE_TYPES]):
                if number := cell & NUMBER_BITS:
                    self._add_type(number)
        columns = Axis(x, self._columns.step, self._columns.count)
        rows = Axis(-y, self._rows.step, self._rows.count)
        self._layers.append(TileLayer(columns=columns, rows=rows, cells=cells, **asdict(common)))

    def _add_picture(self, layer: tiled.ImageLayer, common: Layer, x: float, y: float) -> None:
        _refuse_transparent_color(layer.transparent_color, layer.name)
        picture = own_picture(str(self._folder), beside(self._name, layer.image))
        box = Box(x, self._height - y - picture.height, picture.width, picture.height)
        repeats = layer.repeat_x, layer.repeat_y
        self._layers.append(
            PictureLayer(picture=picture.name, box=box, repeats=repeats, **asdict(common))
        )

    # Objects

    def _object(
        self, source: tiled_object.TiledObject, layer: str, x: float, y: float
    ) -> MapObject:
        """Convert an object of a layer whose offset is (x, y)."""
        x, y = x + source.coordinates.x, y + source.coordinates.y
        check_numbers(x, y, source.rotation)
        cos, sin = _cos_and_sin(source.rotation)

        def on_map(right: float, down: float) -> Point:
            """Place a point of the object, which Tiled turns clockwise around its (x, y)."""
            check_numbers(right, down)
            return x + right * cos - down * sin, self._height - (y + right * sin + down * cos)

        width, height = source.size
        points = tuple(on_map(*point) for point in getattr(source, "points", ()))
        corners = [on_map(right, down) for right in (0, width) for down in (0, height)]
        box = Box.around(points or corners)
        made = MapObject(source.name, box, source.class_, dict(source.properties), layer, points)
        made.visible, made._layer_number = source.visible, len(self._layers)
        if isinstance(source, tiled_object.Tile):
            tile = self._add_type(source.gid & NUMBER_BITS)
            tileset, _file = self._tileset_of(source.gid & NUMBER_BITS)
            across, down = ALIGNMENTS.get(tileset.alignment or "", ALIGNMENTS["bottomleft"])
            box.width, box.height = width or tile.width, height or tile.height
            box.center = on_map(
                (0.5 - across + tile.offset[0] / tile.width) * box.width,
                (0.5 - down - tile.offset[1] / tile.height) * box.height,
            )
            made.kind, made.properties = made.kind or tile.kind, tile.properties | made.properties
            made.angle, made._cell = -source.rotation, source.gid
        return made


def _all_layers(parent: TiledPart, depth: int = 0) -> Iterator[TiledPart]:
    """Give the layers of a map or of a group, with those of its inner groups."""
    for layer in parent.layers():
        if depth > DEEPEST_GROUP:
            raise ValueError(_("groups go at most {count} deep").format(count=DEEPEST_GROUP))
        yield layer
        yield from _all_layers(layer, depth + 1)


def _within(group: Layer, layer: tiled.Layer) -> Layer:
    """Combine a layer's looks and properties with those of its group."""
    across, up = layer.parallax_factor
    return Layer(
        name=layer.name,
        groups=tuple(filter(None, group.names)),
        visible=group.visible and layer.visible,
        opacity=group.opacity * float(layer.opacity),
        parallax=(group.parallax[0] * across, group.parallax[1] * up),
        properties=group.properties | (layer.properties or {}),
    )


def _part_of_sheet(tileset: tiled.Tileset, index: int, sheet_width: int) -> Crop:
    """Find a tile in its sheet. As in Tiled, the picture's width says how many columns it has."""
    across, down = tileset.tile_width + tileset.spacing, tileset.tile_height + tileset.spacing
    row, column = divmod(index, max(1, (sheet_width - tileset.margin + tileset.spacing) // across))
    left, top = tileset.margin + column * across, tileset.margin + row * down
    return left, top, tileset.tile_width, tileset.tile_height


def _cos_and_sin(degrees: float) -> Point:
    """Round both, so that a quarter turn is exact, and every system gives the same boxes."""
    return round(math.cos(math.radians(degrees)), 12), round(math.sin(math.radians(degrees)), 12)


def _refuse_transparent_color(color: Any, name: str) -> None:
    if color:
        what = _("the transparent colour of “{name}”. Use a PNG that has its own transparency.")
        raise not_supported(what.format(name=shortened(name)))


def _no_such_tile(number: int) -> ValueError:
    return ValueError(_("tile {number} is in none of the map's tilesets").format(number=number))
