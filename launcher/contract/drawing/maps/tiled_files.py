"""Opens Tiled's files, in XML or JSON, and hands their layers and tilesets to pytiled-parser.

Its `parse_map` will not do: it opens whatever path a map names, unpacks cells with no limit, and
reads neither cells in XML nor Python's own zstd. So files and cells are read here.
"""

import base64
import json
import posixpath
import sys
import zlib
from array import array
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from pytiled_parser import Layer, Tileset
from pytiled_parser.parsers.json import layer as json_layer
from pytiled_parser.parsers.json import properties as json_properties
from pytiled_parser.parsers.json import tileset as json_tileset
from pytiled_parser.parsers.tmx import layer as xml_layer
from pytiled_parser.parsers.tmx import properties as xml_properties
from pytiled_parser.parsers.tmx import tileset as xml_tileset

from launcher.contract.drawing.maps.layout import read_map_file
from launcher.contract.errors import shortened
from launcher.contract.translation import _

LAYER_TAGS = ("layer", "objectgroup", "imagelayer", "group")
CELL_BYTES = 4
ZLIB_OR_GZIP = zlib.MAX_WBITS + 32  # tells zlib to accept either header


class XmlPart:
    """A map, a tileset or a layer, in a .tmx or .tsx file."""

    def __init__(self, element: ElementTree.Element) -> None:
        self._element = element
        self.attributes: Mapping[str, Any] = element.attrib

    def tilesets(self) -> list["TiledPart"]:
        return [XmlPart(element) for element in self._element.findall("tileset")]

    def layers(self) -> list["TiledPart"]:
        return [XmlPart(element) for element in self._element if element.tag in LAYER_TAGS]

    def object_count(self) -> int:
        return len(self._element.findall("object"))

    def named_files(self) -> list[str]:
        """List the tilesets and pictures that this part names, at any depth."""
        return [element.attrib["source"] for element in self._element.iterfind(".//*[@source]")]

    def properties(self) -> dict[str, Any]:
        element = self._element.find("properties")
        return {} if element is None else xml_properties.parse(element)

    def as_tileset(self, first_number: int) -> Tileset:
        return xml_tileset.parse(self._without("wangsets"), first_number, "utf-8")

    def as_layer(self) -> Layer | None:
        """Parse a layer, without its cells or inner layers. A blank image layer gives None."""
        if self._element.tag == "imagelayer" and not any(self.named_files()):
            return None
        return xml_layer.parse(self._without("data", *LAYER_TAGS), "utf-8")

    def cells(self, count: int) -> "array[int]":
        (data,) = self._element.findall("data")
        if data.get("encoding") == "base64":
            return _unpack(data.text or "", data.get("compression", ""), count)
        if data.get("encoding") == "csv":
            rows = (data.text or "").split()  # one at a time: all the numbers as texts are large
            return array("I", (int(cell) for row in rows for cell in row.split(",") if cell))
        return array("I", (int(tile.get("gid", 0)) for tile in data))

    def _without(self, *tags: str) -> ElementTree.Element:
        element = ElementTree.Element(self._element.tag, self._element.attrib)
        element.extend([child for child in self._element if child.tag not in tags])
        return element


class JsonPart:
    """A map, a tileset or a layer, in a .tmj or .tsj file."""

    def __init__(self, attributes: Any) -> None:
        self.attributes: Any = attributes

    def tilesets(self) -> list["TiledPart"]:
        return [JsonPart(tileset) for tileset in self.attributes.get("tilesets", [])]

    def layers(self) -> list["TiledPart"]:
        return [JsonPart(layer) for layer in self.attributes.get("layers", [])]

    def object_count(self) -> int:
        return len(self.attributes.get("objects", []))

    def named_files(self) -> list[str]:
        """List the tilesets and pictures that this part names, at any depth."""
        tiles = map(JsonPart, self.attributes.get("tiles", []))
        inner_parts = [*self.tilesets(), *self.layers(), *tiles]
        own = [self.attributes[key] for key in ("source", "image") if key in self.attributes]
        return own + [name for part in inner_parts for name in part.named_files()]

    def properties(self) -> dict[str, Any]:
        return json_properties.parse(self.attributes.get("properties", []))

    def as_tileset(self, first_number: int) -> Tileset:
        return json_tileset.parse(self.attributes | {"wangsets": None}, first_number, "utf-8")

    def as_layer(self) -> Layer | None:
        """Parse a layer, without its cells or inner layers. A blank image layer gives None."""
        if self.attributes.get("image") == "":
            return None
        return json_layer.parse(self.attributes | {"data": None, "layers": []}, "utf-8")

    def cells(self, count: int) -> "array[int]":
        if self.attributes.get("encoding") == "base64":
            return _unpack(self.attributes["data"], self.attributes.get("compression", ""), count)
        return array("I", self.attributes["data"])


TiledPart = XmlPart | JsonPart


def open_tiled_file(folder: Path, name: str) -> TiledPart:
    """Read a map or a tileset in a plugin's folder. Raise ValueError if that cannot be done."""
    text = read_map_file(folder, name)
    try:
        if not name.lower().endswith((".tmx", ".tsx", ".xml")):
            return JsonPart(json.loads(text, object_hook=_mended_json))
        if "<!ENTITY" in text:  # with those, a small file unfolds into a huge one
            raise damaged(name, "<!ENTITY")
        return XmlPart(_mended_xml(ElementTree.fromstring(text)))
    except (ElementTree.ParseError, json.JSONDecodeError, RecursionError) as error:
        raise damaged(name, str(error)) from None


def beside(file: str, name: str | Path) -> str:
    """Turn a path that is written in a file into a path from the plugin's folder."""
    return posixpath.normpath(posixpath.join(posixpath.dirname(file), str(name).replace("\\", "/")))


def files_of_map(folder: Path, name: str) -> Iterator[str]:
    """Give the tilesets and the pictures that a map needs, as paths from the plugin's folder."""
    part = open_tiled_file(folder, name)
    yield from (beside(name, file) for file in part.named_files() if file)
    for tileset in part.tilesets():
        if "source" in tileset.attributes:
            source = beside(name, tileset.attributes["source"])
            pictures = open_tiled_file(folder, source).named_files()
            yield from (beside(source, picture) for picture in pictures)


def damaged(file: str, reason: str) -> ValueError:
    message = _("{file} is damaged, or was not saved by Tiled ({reason})")
    return ValueError(message.format(file=shortened(file), reason=shortened(reason, 120)))


def not_supported(what: str) -> ValueError:
    return ValueError(_("this is not supported: {what}").format(what=what))


def _mended_xml(root: ElementTree.Element) -> ElementTree.Element:
    """Write out what Tiled leaves unsaid, where pytiled-parser would fail or drop a value."""
    for element in root.iter():
        if element.get("template"):  # to read `attrib` would make a dictionary for each cell
            raise _made_from_a_template()
        if element.tag in LAYER_TAGS:
            element.attrib = {"offsetx": "0", "offsety": "0"} | element.attrib
        elif element.tag in ("object", "image"):  # a picture's real size is read from its file
            element.attrib = {"width": "0", "height": "0"} | element.attrib
        elif element.tag == "property":
            _mend_property(element.attrib)
    return root


def _mended_json(attributes: dict[str, Any]) -> dict[str, Any]:
    if "x" in attributes and "template" in attributes:  # an object, and not a property's value
        raise _made_from_a_template()
    if "value" in attributes:
        _mend_property(attributes)
    return attributes


def _mend_property(attributes: dict[str, Any]) -> None:
    """Keep a colour or a file as its text, which a canvas takes and every system writes alike."""
    if attributes.get("type") == "class":
        what = _("the property “{name}”, whose value is a class")
        raise not_supported(what.format(name=shortened(attributes.get("name"))))
    if attributes.get("type") == "color" and len(color := attributes["value"]) == len("#aarrggbb"):
        attributes["value"] = f"#{color[3:]}{color[1:3]}"  # Tiled puts the opacity first
    if attributes.get("type") in ("color", "file"):
        attributes["type"] = "string"
    if attributes.get("type") == "object":  # the number of another object
        attributes["type"] = "int"


def _made_from_a_template() -> ValueError:
    return not_supported(_("an object made from a template. In Tiled, choose Detach."))


def _unpack(text: str, compression: str, count: int) -> "array[int]":
    """Decode cells from base64. Little more than `count` are unpacked, however many there are."""
    data = base64.b64decode(text)
    most_bytes = (count + 1) * CELL_BYTES
    if compression in ("zlib", "gzip"):
        data = zlib.decompressobj(ZLIB_OR_GZIP).decompress(data, most_bytes)
    elif compression == "zstd":
        if sys.version_info >= (3, 14):
            from compression import zstd
        else:
            import pyzstd as zstd
        data = zstd.ZstdDecompressor().decompress(data, most_bytes)
    elif compression:
        raise not_supported(shortened(compression))
    cells = array("I", data)
    if sys.byteorder == "big":
        cells.byteswap()
    return cells
