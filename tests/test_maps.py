import re
import shutil
import sys
from random import Random
from unicodedata import normalize

import pytest
from PIL import Image, ImageChops

from launcher import Box, Canvas, TileMap
from launcher.contract.drawing.maps import tile_map
from launcher.kit.fingerprint import fingerprint
from launcher.loading.change_detector import ChangeDetector
from launcher.loading.discovery import discover
from launcher.rounds.copying import copied
from launcher.storage import folders
from tests.driver import ROOT, SAMPLES, run
from tests.packing import write_page
from tests.test_publish import files_in
from tests.visitor import Visitor

MAPS = SAMPLES / "maps"
SAVED_BY_TILED = sorted(file.name for file in (MAPS / "levels").iterdir())
LEGEND = {"#": "art/sky.png", "o": "art/chest.png", "é": "hero", ".": None}  # cells of 10 pixels


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A copy of the sample plugin, which is where `TileMap` looks."""
    folder = shutil.copytree(MAPS, tmp_path / "forest")
    monkeypatch.setattr(
        "launcher.contract.drawing.maps.tile_map.caller_folder", lambda depth: folder
    )
    return folder


@pytest.fixture
def text_map(folder):
    def text_map(text, encoding="utf-8", **options):
        tile_map.forget_maps()
        (folder / "map.txt").write_bytes(text.encode(encoding))
        return TileMap("map.txt", LEGEND, **options)

    return text_map


def edited(folder, name, pattern, replacement):
    file = folder / name
    text, count = re.subn(pattern, replacement, file.read_text("utf-8"), count=1, flags=re.DOTALL)
    assert count
    file.write_text(text, "utf-8")


def shapes_of(tiles, width=80, height=64, **options):
    canvas = Canvas(width, height)
    canvas.tiles(tiles, **options)
    return canvas.shapes


def everything(tiles):
    return tiles.touching(Box(-50, -50, 999, 999)), tiles.objects, tiles.width, tiles.height


# Tiled


def test_a_map_is_painted_as_tiled_paints_it(folder, paint):
    canvas = Canvas(80, 64)
    canvas.tiles(TileMap("levels/csv.tmx"))
    expected = Image.new("RGBA", (80, 64), "#203040")  # tmxrasterizer leaves the background out
    expected.alpha_composite(Image.open(MAPS / "tmxrasterizer.png"))
    difference = ImageChops.difference(paint(canvas), expected.convert("RGB"))
    assert max(difference.tobytes()) <= 2


@pytest.mark.parametrize("name", SAVED_BY_TILED)
def test_each_way_of_saving_gives_the_same_map(folder, name):
    tiles, plain = TileMap(f"levels/{name}"), TileMap("levels/csv.tmx")
    assert everything(tiles) == everything(plain)
    assert shapes_of(tiles) == shapes_of(plain)
    assert tiles.properties == {"title": "Forêt", "light": "#ff000080", "unset": ""}


def test_objects_have_boxes_whose_y_goes_up(folder):
    tiles = TileMap("levels/csv.tmx")
    hero = tiles.find("player")
    assert (hero.name, hero.box, hero.properties) == ("héros", Box(8, 8, 6, 8), {"lives": 3})
    assert tiles.find("exit").box == Box(70, 54, 0, 0)
    assert tiles.find("path").points == ((10, 54), (30, 59))
    assert tiles.find("door").box == Box(38, 46, 2, 10)
    assert [chest.properties for chest in tiles.find_all("chest")] == [{"gold": 3}] * 3


def test_a_tile_object_is_drawn_until_it_is_taken_away(folder):
    tiles = TileMap("levels/csv.tmx")
    tiles.objects.remove(tiles.find("chest"))
    assert len(shapes_of(tiles, only="chests")) == 2


def test_an_animated_tile_follows_the_seconds(folder):
    tiles = TileMap("levels/csv.tmx")
    first, second, again = (shapes_of(tiles, seconds=time) for time in (0.05, 0.15, 0.35))
    assert first == again != second


def test_all_is_solid_but_what_a_property_excepts(folder):
    tiles = TileMap("levels/csv.tmx")
    through_trees_and_a_coin, to_a_hidden_tile = Box(17, 60, 4, 4), Box(0, 58, 4, 4)
    tiles.move(through_trees_and_a_coin, 0, -99)
    tiles.move(to_a_hidden_tile, 99, 0)
    assert through_trees_and_a_coin.bottom == 8
    assert to_a_hidden_tile.right == 72


@pytest.mark.parametrize(("solid", "y"), [("coin", 16), ("worth", 16), (["scenery"], 47)])
def test_solid_names_a_kind_a_property_or_a_layer_with_its_offset(folder, solid, y):
    box = Box(17, 60, 4, 4)
    TileMap("levels/csv.tmx").move(box, 0, -99, solid=solid)
    assert box.bottom == y


FAULTS = {
    "isometric": ("levels/csv.tmx", "orthogonal", "isometric"),
    "hexagonal": ("levels/csv.tmj", "orthogonal", "hexagonal"),
    "infinite": ("levels/csv.tmx", 'infinite="0"', 'infinite="1"'),
    "template": ("levels/csv.tmx", 'name="exit"', 'template="/exit.tx"'),
    "tint": ("levels/csv.tmx", 'name="ground"', 'name="ground" tintcolor="#ff0000"'),
    "is a class": ("levels/csv.tmx", 'type="int"', 'type="class"'),
    "transparent colour": ("levels/embedded.tmx", 'sheet.png"', 'sheet.png" trans="ff00ff"'),
    "no file '../out.tsx'": ("levels/csv.tmx", "../sets/sheet.tsx", "../../out.tsx"),
    "no file 'art/gone.png'": ("levels/csv.tmx", "sky.png", "gone.png"),
    "the map's 80 cells": ("levels/csv.tmx", '"csv">\n0', '"csv">'),
    "tile 99 ": ("levels/csv.tmx", '"csv">\n0', '"csv">99'),
    "be drawn.*nan, 1": ("levels/csv.tmx", 'opacity="0.5"', 'opacity="nan"'),
    "be drawn.*inf": ("levels/csv.tmx", 'offsetx="3"', 'offsetx="1e999"'),
    "be drawn.*nan, -5": ("levels/csv.tmx", "20,-5", "nan,-5"),
    "damaged.*line 2": ("levels/csv.tmx", "<map", "<<map"),
    "damaged.*tilewidth": ("levels/csv.tmj", r'"tilewidth"', '"other"'),
    "double quotes: line 1 column 2": ("levels/csv.tmj", "{", "{,"),
}


@pytest.mark.parametrize("words", FAULTS)
def test_what_cannot_be_used_is_named(folder, words):
    shutil.copy(folder / "sets/sheet.tsx", folder.parent / "out.tsx")
    name = FAULTS[words][0]
    edited(folder, *FAULTS[words])
    with pytest.raises(ValueError, match=f"{name}.*{words}"):
        TileMap(name)


@pytest.mark.parametrize(("in_map", "on_disk"), [("NFC", "NFD"), ("NFD", "NFC")])
def test_a_file_is_found_however_its_accents_are_written(folder, in_map, on_disk):
    (folder / "sets/sheet.tsx").rename(folder / normalize(on_disk, "sets/forêt.tsx"))
    (folder / "art/sky.png").rename(folder / normalize(on_disk, "art/été.png"))
    edited(folder, "levels/csv.tmx", "sheet.tsx", normalize(in_map, "forêt.tsx"))
    edited(folder, "levels/csv.tmx", "sky.png", normalize(in_map, "été.png"))
    (sky,) = shapes_of(TileMap("levels/csv.tmx"), only="sky")
    assert normalize("NFC", sky.look.picture.path.name) == "été.png"


# Text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_text_from_windows_with_ragged_rows_is_the_same_map(text_map, encoding):
    clean = everything(text_map("#...\n#é.o\n####\n"))
    assert everything(text_map("#\r\n#é o   \r\n####\r\n\r\n", encoding)) == clean


def test_a_word_in_the_legend_places_an_object(text_map):
    tiles = text_map("#é\n###", tile_size=32)
    assert (tiles.width, tiles.height) == (96, 64)
    assert tiles.find("hero").box == Box(32, 32, 32, 32)


def test_an_unknown_sign_is_named_with_its_line(text_map):
    with pytest.raises(ValueError, match="map.txt.*line 2, column 3: the sign 'x'"):
        text_map("###\n# x")


def test_a_misspelt_name_gets_a_suggestion(text_map):
    with pytest.raises(ValueError, match="“chests”. Did you mean “chest”"):
        text_map("#o").move(Box(0, 0, 1, 1), 1, 1, solid="chests")


# Moving


def test_no_box_enters_a_wall_or_is_stopped_short_at_any_speed(text_map):
    random = Random(1)
    inside = ["#" + "".join(random.choices("#   ", k=12)) + "#" for _row in range(12)]
    tiles = text_map("\n".join(["#" * 14, *inside, "#" * 14]), tile_size=7.3)
    walls = [tile.box for tile in tiles.touching(Box(0, 0, 999, 999))]
    for _box in range(300):
        box = Box(*(random.uniform(8, 80) for _ in "xy"), *(random.uniform(0.1, 9) for _ in "wh"))
        for _step in range(0 if any(map(box.overlaps, walls)) else 20):
            step = random.choice([-1, 1]) * 10 ** random.uniform(-3, 7)
            dx, dy = random.choice([(step, 0), (0, step)])
            x, y = box.x, box.y
            hit = tiles.move(box, dx, dy)
            way = Box.around([(x, y), (box.x, box.y)], -1e-9)
            way.width, way.height = way.width + box.width, way.height + box.height
            assert not any(way.overlaps(wall) or box.overlaps(wall) for wall in walls)
            if hit:
                further = Box(box.x + dx / abs(step) / 1e6, box.y + dy / abs(step) / 1e6, 0, 0)
                further.width, further.height = box.width, box.height
                assert any(map(further.overlaps, walls))
                at_rest = box.x, box.y
                assert tiles.move(box, dx, dy) == hit
                assert (box.x, box.y) == at_rest
            else:
                assert (box.x, box.y) == (x + dx, y + dy)


def test_a_box_slides_along_a_floor_into_a_corner(text_map):
    tiles, box = text_map("     #\n######"), Box(0.1, 10, 3.3, 3.3)
    sides = [tiles.move(box, 0.7, -0.3) for _tick in range(70)]
    assert sides == [("bottom",)] * 66 + [("right", "bottom")] * 4


def test_a_box_can_leave_a_wall_and_the_map(text_map):
    box = Box(2, 2, 4, 4)
    assert text_map("#").move(box, -50, -50) == ()
    assert (box.x, box.y) == (-48, -48)


# In a round


def test_a_change_belongs_to_one_copy_and_shows_in_its_fingerprint(text_map):
    tiles, here = text_map("oo"), Box(0, 0, 20, 10)
    twin = copied(tiles, {})
    assert fingerprint(twin) == fingerprint(tiles)
    first, second = twin.touching(here)
    twin.remove(first)
    twin.replace(second, "sky")
    assert [tile.kind for tile in twin.touching(here)] == ["sky"]
    assert len(shapes_of(twin)) == 1
    assert fingerprint(twin) != fingerprint(tiles)
    assert len(tiles.touching(here, "chest")) == 2
    assert len(TileMap("map.txt", LEGEND).touching(here, "chest")) == 2
    assert twin._layout is tiles._layout


def test_a_huge_map_gives_no_more_shapes_than_one_that_fits(text_map):
    small, huge = text_map(("#" * 64 + "\n") * 48), text_map(("#" * 1000 + "\n") * 1000)
    assert len(shapes_of(huge, 640, 480)) == len(shapes_of(small, 640, 480)) == 64 * 48
    canvas = Canvas(640, 480)
    with canvas.camera(5005, 5005, zoom=2):
        canvas.tiles(huge)
    assert len(canvas.shapes) == 33 * 25


def test_watching_reads_a_saved_map_again(folder):
    catalog = discover({folder.parent: "folder"})
    detector = ChangeDetector(catalog)
    TileMap("levels/csv.tmx")
    edited(folder, "levels/csv.tmx", "Forêt", "Bois")
    detector.unload_if_changed(catalog)
    assert TileMap("levels/csv.tmx").properties["title"] == "Bois"


def test_the_library_is_not_loaded_at_the_start():
    code = "import launcher.cli.main, sys; print('pytiled_parser' in sys.modules)"
    assert run(sys.executable, "-c", code, cwd=ROOT).stdout == "False\n"


def test_a_page_has_what_its_maps_need_and_reads_zstd(device, tmp_path):
    shutil.copytree(MAPS, folders.user_plugins() / "forest")
    page = write_page(tmp_path / "forest.html", "forest")
    assert not any(name.endswith("tmxrasterizer.png") for name in files_in(page))
    Visitor(device(), page).sees("Forêt Forêt Forêt")


def test_a_page_without_a_map_lacks_the_library(plugin, tmp_path):
    plugin()
    names = files_in(write_page(tmp_path / "catch.html", "catch"))
    assert not any(name.startswith(("pytiled_parser/", "attr/")) for name in names)
