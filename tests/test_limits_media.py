"""Maps, fonts, pictures and sounds at the limits of docs/formats.md, with little memory.

Each is read at its limit. Just above it, it is refused under a cap that could not hold it.
"""

import base64
import gzip
import json
import os
import sys
import wave
import zlib

import pytest
from PIL import Image

from tests.memory_cap import capped
from tests.own_font import write_font
from tests.test_pictures import RGBA, png_file

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    import pyzstd as zstd

MB = 2**20
READER = """
import sys
sys.modules["numpy"] = None  # miniaudio loads it if it is installed, and it reserves much memory
from launcher import Box, Canvas, TileMap, UserError
from launcher.contract.sounds import file_samples
from pathlib import Path

__plugin_folder__ = Path(sys.argv[1])
canvas = Canvas(64, 64, __plugin_folder__)
for name in sys.argv[2:]:
    try:
        if name.endswith(".ttf"):
            canvas.text("A", 0, 0, font=name)
        elif name.endswith(".png"):
            canvas.image(name, 0, 0)
        elif name.endswith(".wav"):
            file_samples(__plugin_folder__ / name)
        else:
            tiles = TileMap(name, {"#": "wall.png", "@": "ant"} if name.endswith(".txt") else None)
            tiles.move(Box(0, -1, 1, 1), 0, 1)
            tiles.touching(Box(0, 0, 1, 1), "wall")
            canvas.tiles(tiles)
        print("read")
    except (ValueError, UserError) as error:
        print(error)
"""
TILESET = """<tileset firstgid="1" name="sheet" tilewidth="8" tileheight="8" tilecount="16"
columns="4"><image source="sheet.png"/><tile id="0" type="wall"/></tileset>"""
COMPRESSORS = {"zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstd.compress}


@pytest.fixture
def read(tmp_path):
    """Write a file if given its text, and give "read" or the refusal. The cap is in MB."""
    Image.new("RGB", (8, 8)).save(tmp_path / "wall.png")
    Image.new("RGB", (32, 32)).save(tmp_path / "sheet.png")

    def read(name, text=None, cap=120):
        if text is not None:
            (tmp_path / name).write_text(text, "utf-8")
        return capped(READER, tmp_path, name, megabytes=cap).strip()

    return read


def tmx(content, width=1, height=1, tileset=TILESET):
    return f"""<map orientation="orthogonal" width="{width}" height="{height}" tilewidth="8"
    tileheight="8">{tileset}{content}</map>"""


def grid(data='<data encoding="csv">1</data>'):
    return f'<layer name="ground" width="1" height="1">{data}</layer>'


def packed(cells, compression="zlib"):
    text = base64.b64encode(COMPRESSORS[compression](cells)).decode()
    return grid(f'<data encoding="base64" compression="{compression}">{text}</data>')


# Maps


def test_a_text_map_may_have_ten_million_cells(read):
    assert read("a.txt", ("#" * 4000 + "\n") * 2500, cap=200) == "read"


def test_short_rows_count_as_long_as_the_longest(read):
    assert "at most 10000000 cells" in read("a.txt", "#" * 4000 + "\n#" * 2500)


def test_a_text_map_may_have_50000_objects(read):
    assert read("a.txt", "#" + "@" * 50_000) == "read"


@pytest.mark.parametrize("count", [50_001, 9_000_000])
def test_a_text_map_with_more_objects_is_refused(read, count):
    assert "at most 50000 objects" in read("a.txt", "@" * count)


def test_a_compressed_layer_may_have_ten_million_cells(read):
    layer = packed(b"\1\0\0\0" * 10**7)
    assert read("a.tmx", tmx(layer, 4000, 2500), cap=200) == "read"


@pytest.mark.parametrize("compression", COMPRESSORS)
def test_a_layer_is_not_unpacked_beyond_the_maps_size(read, compression):
    layer = packed(bytes(70 * MB), compression)
    assert "does not have the map's 1 cells" in read("a.tmx", tmx(layer), cap=70)


def test_the_cells_of_all_layers_count(read):
    assert "at most 10000000 cells" in read("a.tmx", tmx(grid() * 2, 5_000_001))


def test_a_full_file_of_cells_in_csv_is_read(read):
    cells = ",\n".join([",".join(["12"] * 2360)] * 2360)
    layer = grid(f'<data encoding="csv">{cells}</data>')
    assert read("a.tmx", tmx(layer, 2360, 2360), cap=200) == "read"


def test_a_full_file_of_cells_in_xml_is_read(read):
    layer = grid("<data>" + "<tile/>" * 1540**2 + "</data>")
    assert read("a.tmx", tmx(layer, 1540, 1540), cap=300) == "read"


def test_a_full_file_of_cells_in_json_is_read(read, tmp_path):
    (tmp_path / "a.tsx").write_text(TILESET, "utf-8")
    size = {"width": 2890, "height": 2890, "tilewidth": 8, "tileheight": 8}
    looks = {"name": "ground", "type": "tilelayer", "opacity": 1, "visible": True}
    layer = size | looks | {"data": [1] * 2890**2}
    parts = {"layers": [layer], "tilesets": [{"firstgid": 1, "source": "a.tsx"}]}
    text = json.dumps(size | parts | {"orientation": "orthogonal"}, separators=(",", ":"))
    assert read("a.tmj", text, cap=200) == "read"


@pytest.mark.parametrize(("excess", "answer"), [(0, "read"), (1, "at most 16 MB")])
def test_a_tileset_may_have_16_mb(read, tmp_path, excess, answer):
    (tmp_path / "a.tsx").write_text(TILESET.ljust(16 * MB + excess), "utf-8")
    text = tmx(grid(), tileset='<tileset firstgid="1" source="a.tsx"/>')
    assert read("a.tmx", text).endswith(answer)


@pytest.mark.parametrize(("count", "answer"), [(25_000, "read"), (25_001, "50002")])
def test_the_objects_of_all_layers_count(read, count, answer):
    layer = '<objectgroup name="ants">' + '<object id="1" x="0" y="0"/>' * count + "</objectgroup>"
    assert read("a.tmx", tmx(grid() + layer * 2), cap=200).endswith(answer)


@pytest.mark.parametrize(("count", "answer"), [(50_000, "read"), (50_001, "50000 different tiles")])
def test_a_map_may_use_50000_different_tiles(read, tmp_path, count, answer):
    Image.new("1", (2000, 2000)).save(tmp_path / "sheet.png")
    layer = packed(b"".join(number.to_bytes(4, "little") for number in range(1, count + 1)))
    assert read("a.tmx", tmx(layer, count)).endswith(answer)


def test_many_layers_share_their_sets_of_tiles(read, tmp_path):
    Image.new("1", (800, 800)).save(tmp_path / "sheet.png")
    tiles = "".join(f'<tile id="{number}" type="wall"/>' for number in range(10_000))
    tileset = TILESET.replace("</tileset>", tiles + "</tileset>")
    assert read("a.tmx", tmx(grid() * 1000, tileset=tileset)) == "read"


@pytest.mark.parametrize(("depth", "answer"), [(20, "read"), (21, "20 deep"), (100_000, "20 deep")])
def test_groups_go_20_deep(read, depth, answer):
    text = tmx('<group name="inner">' * depth + grid() + "</group>" * depth)
    assert read("a.tmx", text, cap=200).endswith(answer)


def test_json_of_any_depth_is_named(read):
    assert "a.tmj is damaged" in read("a.tmj", "[" * 10**6)


def test_xml_entities_are_not_expanded(read):
    entity = f'<!DOCTYPE map [<!ENTITY a "{"a" * 4 * MB}">]>'
    assert "<!ENTITY" in read("a.tmx", entity + tmx("&a;" * 50))


# Fonts, pictures and sounds


@pytest.mark.parametrize(("excess", "answer"), [(0, "read"), (1, "at most 20 MB.")])
def test_a_font_may_have_20_mb(read, tmp_path, excess, answer):
    os.truncate(write_font(tmp_path / "a.ttf"), 20 * MB + excess)
    assert read("a.ttf", cap=70 if excess else 200).endswith(answer)


@pytest.mark.parametrize(("excess", "answer"), [(0, "read"), (1, "“wall.png” is too large")])
def test_a_picture_may_have_32_mb(read, tmp_path, excess, answer):
    os.truncate(tmp_path / "wall.png", 32 * MB + excess)
    assert read("wall.png").startswith(answer)


def test_a_picture_may_have_25_million_pixels_and_20000_a_side(read, tmp_path):
    Image.new("RGBA", (20_000, 1250)).save(tmp_path / "a.png", compress_level=1)
    assert read("a.png", cap=300) == "read"


@pytest.mark.parametrize("size", [(5001, 5000), (1, 20_001), (10_000, 10_000), (60_000, 60_000)])
def test_more_pixels_are_refused_from_the_header(read, tmp_path, size):
    (tmp_path / "a.png").write_bytes(png_file(size, 8, RGBA, b""))
    assert read("a.png", cap=70).startswith("“a.png” is too large")


def write_silence(file, frames):
    with wave.open(str(file), "wb") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(2 * frames))


@pytest.mark.parametrize(("excess", "answer"), [(0, "read"), (1, "larger than 64 MB.")])
def test_a_sound_may_have_64_mb(read, tmp_path, excess, answer):
    write_silence(tmp_path / "a.wav", 8000)
    os.truncate(tmp_path / "a.wav", 64 * MB + excess)
    assert read("a.wav", cap=70 if excess else 200).endswith(answer)


@pytest.mark.parametrize(("excess", "answer"), [(0, "read"), (100, "over 300 s.")])
def test_a_sound_may_last_five_minutes(read, tmp_path, excess, answer):
    write_silence(tmp_path / "a.wav", 8000 * 300 + excess)
    assert read("a.wav", cap=200).endswith(answer)
