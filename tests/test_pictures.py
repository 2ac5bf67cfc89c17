"""Pictures, from their files to the pixels that are really painted."""

import os
import random
import shutil
import struct
import subprocess
import sys
import zlib
from io import BytesIO

import pytest
from PIL import ExifTags, Image

from launcher import Canvas, Session, palette
from launcher.contract.drawing import picture_file
from launcher.contract.drawing.pictures import Picture
from launcher.loading.change_detector import ChangeDetector
from launcher.storage import folders
from launcher.window import textures
from tests.driver import CATCH, ROOT, SAMPLES, Driver, borne
from tests.test_window import until

RED, GREEN, BLUE, WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)
GROUND = (255, 255, 0)
ENDINGS = ["png", "jpg", "gif", "bmp", "webp"]
GREY, RGB, PALETTE, GREY_ALPHA, RGBA = 0, 2, 3, 4, 6  # PNG's colour types


@pytest.fixture
def decoded(monkeypatch):
    """The files that are decoded, once for each time."""
    paths, decode = [], picture_file.decode
    monkeypatch.setattr(
        picture_file, "decode", lambda path, *size: paths.append(path) or decode(path, *size)
    )
    return paths


def showing(path, width=32, height=32, ground=GROUND):
    canvas = Canvas(width, height, path.parent)
    canvas.rect(0, 0, width, height, ground)
    canvas.image(path.name, 0, 0, width, height)
    return canvas


def near(color):
    """JPEG and WebP lose a little."""
    return pytest.approx(color, abs=12)


def quarters():
    picture = Image.new("RGB", (32, 32), WHITE)
    for color, left, top in [(RED, 0, 0), (GREEN, 16, 0), (BLUE, 0, 16)]:
        picture.paste(color, (left, top, left + 16, top + 16))
    return picture


def corners(picture):
    return [picture.getpixel((x, y)) for y in (4, 28) for x in (4, 28)]


def encoded(picture, format):
    file = BytesIO()
    picture.save(file, format)
    return file.getvalue()


def png_file(size, depth, kind, rows, **chunks):
    """Pillow cannot write every kind of PNG."""
    header = struct.pack(">2I5B", *size, depth, kind, 0, 0, 0)
    data = b"\x89PNG\r\n\x1a\n"
    for name, body in {"IHDR": header, **chunks, "IDAT": zlib.compress(rows), "IEND": b""}.items():
        chunk = name.encode() + body
        data += struct.pack(">I", len(body)) + chunk + struct.pack(">I", zlib.crc32(chunk))
    return data


def drawing(name):
    """A change to Catch."""
    return "    canvas.rect(", f"    canvas.image({name!r}, 0, 0, 9, 9); canvas.rect("


def view_line():
    return CATCH[: CATCH.index("    canvas.rect(")].count("\n") + 1


@pytest.mark.parametrize("ending", ENDINGS)
def test_each_format_is_painted_the_right_way_up(paint, tmp_path, ending):
    quarters().save(path := tmp_path / f"a.{ending}", quality=95)
    assert corners(paint(showing(path))) == [near(color) for color in (RED, GREEN, BLUE, WHITE)]


@pytest.mark.parametrize("ending", ["jpg", "png", "webp"])
@pytest.mark.parametrize(
    ("orientation", "top"),
    [
        (2, [GREEN, RED]),
        (3, [WHITE, BLUE]),
        (4, [BLUE, WHITE]),
        (5, [RED, BLUE]),
        (6, [BLUE, RED]),
        (7, [WHITE, GREEN]),
        (8, [GREEN, WHITE]),
    ],
)
def test_a_photo_is_turned_as_its_camera_says(paint, tmp_path, ending, orientation, top):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    quarters().resize((64, 32)).save(path := tmp_path / f"a.{ending}", exif=exif, quality=95)
    assert corners(paint(showing(path)))[:2] == [near(color) for color in top]


@pytest.mark.parametrize(
    ("depth", "kind", "row", "clear", "colors"),
    [
        (1, GREY, "40", "", [(0, 0, 0), WHITE]),
        (1, GREY, "40", "0001", [(0, 0, 0), GROUND]),
        (2, GREY, "60", "", [(85,) * 3, (170,) * 3]),
        (2, GREY, "60", "0002", [(85,) * 3, GROUND]),
        (4, GREY, "3c", "", [(51,) * 3, (204,) * 3]),
        (4, GREY, "3c", "000c", [(51,) * 3, GROUND]),
        (8, GREY, "40 00", "0000", [(64,) * 3, GROUND]),
        (16, GREY, "4000 c0ff", "", [(64,) * 3, (192,) * 3]),
        (16, GREY, "4000 4001", "4001", [(64,) * 3, GROUND]),
        (8, GREY_ALPHA, "40ff 4000", "", [(64,) * 3, GROUND]),
        (16, GREY_ALPHA, "4000ffff 40000000", "", [(64,) * 3, GROUND]),
        (8, RGB, "ff0000 0000ff", "0000 0000 00ff", [RED, GROUND]),
        (16, RGB, "ff0000000000 1000200030ff", "1000 2000 30ff", [RED, GROUND]),
        (8, RGBA, "ff0000ff 0000ff80", "", [RED, (127, 127, 128)]),
        (16, RGBA, "ff0000000000ffff 00000000ffff0000", "", [RED, GROUND]),
        (1, PALETTE, "40", "", [RED, BLUE]),
        (2, PALETTE, "10", "ff00", [RED, GROUND]),
        (4, PALETTE, "01", "00", [GROUND, BLUE]),
        (8, PALETTE, "00 01", "ff80", [RED, (127, 127, 128)]),
    ],
)
def test_every_kind_of_png_keeps_its_colours(paint, tmp_path, depth, kind, row, clear, colors):
    chunks = {"PLTE": bytes(RED + BLUE)} if kind == PALETTE else {}
    chunks |= {"tRNS": bytes.fromhex(clear)} if clear else {}
    path = tmp_path / "a.png"
    path.write_bytes(png_file((2, 1), depth, kind, bytes.fromhex("00" + row), **chunks))
    painted = paint(showing(path, 2, 1))
    assert [painted.getpixel((x, 0)) for x in (0, 1)] == [pytest.approx(c, abs=1) for c in colors]


def test_a_jpeg_for_printing_keeps_its_colours(paint, tmp_path):
    quarters().convert("CMYK").save(path := tmp_path / "a.jpg")
    assert corners(paint(showing(path))) == [near(color) for color in (RED, GREEN, BLUE, WHITE)]


@pytest.mark.parametrize("ending", ["gif", "webp", "png"])
def test_an_animation_shows_its_first_frame(paint, tmp_path, ending):
    first, second = (Image.new("RGB", (32, 32), color) for color in (RED, BLUE))
    first.save(path := tmp_path / f"a.{ending}", save_all=True, append_images=[second])
    assert paint(showing(path)).getpixel((16, 16)) == near(RED)


def test_the_content_tells_the_format_and_not_the_ending(paint, tmp_path):
    quarters().save(path := tmp_path / "a.png", "JPEG")
    assert corners(paint(showing(path)))[0] == near(RED)


def test_an_enlarged_picture_has_no_halo(paint):
    assert paint(showing(SAMPLES / "pics/ghost.png", 160, 160, WHITE)).getcolors() == [
        (160 * 160, WHITE)
    ]


def test_an_enlarged_picture_does_not_show_its_opposite_edges(paint, tmp_path):
    quarters().save(path := tmp_path / "a.png")
    painted = paint(showing(path, 480, 480))
    assert [painted.getpixel((x, y)) for y in (0, 479) for x in (0, 479)] == corners(quarters())


def test_a_picture_at_its_own_size_is_painted_exactly(paint, tmp_path):
    noise = Image.frombytes("RGB", (301, 77), random.Random(0).randbytes(3 * 301 * 77))
    noise.save(path := tmp_path / "a.png")
    assert paint(showing(path, *noise.size)).tobytes() == noise.tobytes()


@pytest.mark.parametrize("side", [250, 2000])
def test_a_picture_drawn_small_does_not_sparkle(paint, tmp_path, side):
    noise = Image.frombytes("L", (side, side), random.Random(0).randbytes(side * side))
    noise.save(path := tmp_path / "a.bmp")
    darkest, lightest = paint(showing(path, 15, 15)).convert("L").getextrema()
    assert lightest - darkest < 80


def test_a_picture_wider_than_the_drivers_textures_is_painted(paint, tmp_path):
    Image.new("RGB", (picture_file.LONGEST_SIDE, 2), RED).save(tmp_path / "a.png")
    canvas = Canvas(32, 32, tmp_path)
    canvas.image("a.png", 0, 0, picture_file.LONGEST_SIDE, 32)
    assert corners(paint(canvas)) == [RED] * 4


def test_hundreds_of_moving_pictures_are_not_decoded_again(paint, tmp_path, decoded):
    for number in range(600):
        Image.new("RGB", (8, 8), RED).save(tmp_path / f"{number}.png")
    for step in range(3):
        decoded.clear()
        canvas = Canvas(640, 32, tmp_path)
        for number in range(600):
            canvas.image(f"{number}.png", number + step, 0, 8 + step, 8)
        paint(canvas)
    assert decoded == []


@pytest.mark.parametrize("count", [5, 20, 70])  # the shared texture grows once, twice, and is full
def test_small_pictures_stay_right_when_their_texture_fills_up(paint, tmp_path, count):
    colors = [(3 * number, 255 - number, 7) for number in range(count)]
    canvas = Canvas(8 * count, 8, tmp_path)
    for number, color in enumerate(colors):
        Image.new("RGB", (128, 128), color).save(tmp_path / f"{number}.png")
        canvas.image(f"{number}.png", 8 * number, 0, 128, 128)
    for _frame in range(2):
        painted = paint(canvas)
        assert [painted.getpixel((8 * number + 4, 4)) for number in range(count)] == colors


@pytest.mark.parametrize("radius", [-3, 0, 0.4, 1, 8, 12.5, 30])
def test_a_large_rectangle_looks_the_same_cleared_as_painted(paint, monkeypatch, radius):
    canvas = Canvas(640, 480)
    canvas.rect(10.3, 20.6, 200.4, 300.5, "gold", radius=radius)
    canvas.rect(500, 400, -200, -300, "red", radius=radius)
    canvas.rect(560, 10, 30, 460, "blue", radius=radius)
    cleared = paint(canvas)
    monkeypatch.setattr("launcher.window.painter.LARGE_AREA", 1e9)
    assert cleared.tobytes() == paint(canvas).tobytes()


def test_pictures_on_screen_are_kept_however_large(paint, tmp_path, decoded, monkeypatch):
    monkeypatch.setattr(textures, "KEPT_PIXELS", 0)
    quarters().save(tmp_path / "a.png")
    for step in range(3):
        decoded.clear()
        canvas = Canvas(32, 32, tmp_path)
        canvas.image("a.png", step, 0, 32, 32)
        paint(canvas)
    assert decoded == []


def test_the_textures_that_were_used_longest_ago_are_given_back(paint, tmp_path, monkeypatch):
    monkeypatch.setattr(textures, "KEPT_PIXELS", 3 * 300 * 300)
    quarters().resize((300, 300)).save(path := tmp_path / "a.png")
    kept, pictures = textures.Textures(), [Picture("a", path, when, 300, 300) for when in range(5)]
    before = [kept.region_of(picture, 1, 1) for picture in pictures]
    kept.tidy(on_screen={before[0].owner})
    same = [kept.region_of(pictures[index], 1, 1) is before[index] for index in range(5)]
    assert same == [True, False, False, True, True]


def test_a_photo_drawn_small_takes_a_small_texture(paint, tmp_path):
    Image.new("RGB", (2000, 1500)).save(path := tmp_path / "a.jpg")
    region = textures.Textures().region_of(Picture("a", path, 0, 2000, 1500), 0.2, 0.1)
    assert (region.width, region.height) == (500, 188)


@pytest.mark.parametrize("format", picture_file.FORMATS)
def test_a_picture_cut_short_is_an_error_that_names_it(tmp_path, format):
    data = encoded(Image.effect_noise((64, 64), 50), format)
    (path := tmp_path / "cut.pic").write_bytes(data[: len(data) * 2 // 3])
    with pytest.raises(ValueError, match="cut.pic"):
        showing(path)


def test_a_png_with_a_wrong_checksum_is_refused(tmp_path):
    data = bytearray(encoded(quarters(), "PNG"))
    data[-13] ^= 1
    (path := tmp_path / "a.png").write_bytes(data)
    with pytest.raises(ValueError, match="“a.png” cannot be read"):
        showing(path)


@pytest.mark.parametrize("format", ["TIFF", "ICO", "EPS", "PPM"])
def test_no_other_format_is_opened(tmp_path, format):
    quarters().save(path := tmp_path / "a.png", format)
    with pytest.raises(ValueError, match="“a.png” is damaged, or is not a PNG"):
        showing(path)


def test_a_damaged_picture_ends_only_its_round(plugin):
    plugin("catch.py", CATCH, drawing("a.png")).with_name("a.png").write_bytes(b"\x89PNG")
    user = Driver()
    user.play("catch")
    assert f"catch.py, line {view_line()}" in user.text
    assert "“a.png” is damaged" in user.text
    user.keys("Enter")
    assert user.screen == "Menu"


def test_a_picture_spoilt_during_play_is_an_error_at_the_next_frame(paint, plugin):
    quarters().save(path := plugin("catch.py", CATCH, drawing("a.png")).with_name("a.png"))
    user = Driver()
    user.play("catch")
    path.write_bytes(b"")
    paint(user.round.frame())
    user.wait(1)
    assert "“a.png” is damaged" in user.text


def test_check_reports_a_damaged_picture_without_a_display(plugin, monkeypatch):
    path = plugin("catch.py", CATCH, drawing("a.png")).with_name("a.png")
    path.write_bytes(encoded(quarters(), "PNG")[:-30])
    monkeypatch.delenv("DISPLAY", raising=False)
    report = borne("check", "catch", status=1)
    assert "“a.png” cannot be read" in report
    assert f"line {view_line()}" in report


@pytest.mark.parametrize("source", ["catch.py", "catch/__init__.py"])
@pytest.mark.parametrize("ending", [*ENDINGS, "jpeg", "PNG"])
def test_watching_shows_an_edited_picture(paint, plugin, source, ending):
    path = plugin(source).with_name(f"a.{ending}")
    Image.new("RGB", (8, 8), RED).save(path)
    os.utime(path, (0, 0))
    catalog = Session().catalog
    watcher = ChangeDetector(catalog)
    paint(showing(path))
    Image.new("RGB", (8, 8), BLUE).save(path)
    assert watcher.unload_if_changed(catalog)
    assert paint(showing(path)).getpixel((4, 4)) == near(BLUE)


def test_the_sample_is_right_in_the_real_window(desk):
    shutil.copytree(SAMPLES / "pics", folders.user_plugins() / "pics")
    desk.open("play", "pics")
    until(lambda: desk.shows(*in_window(100, 140), (128, 128, 128)))
    assert desk.shows(*in_window(300, 140), (128, 128, 128))
    desk.close()


def in_window(x, y):
    return 80 + round(x * 1.25), 40 + round(y * 1.25)


def test_a_menu_with_no_picture_file_does_not_load_the_decoders(desk, tmp_path):
    borne("disable", "tetris")
    with open(tmp_path / "imports", "w") as log:
        command = [sys.executable, "-X", "importtime", ROOT / "main.py"]
        desk.process = subprocess.Popen(command, stderr=log)
    desk.focus()
    until(lambda: desk.shows(1, 1, palette.BACKGROUND))
    modules = (tmp_path / "imports").read_text().split()
    assert "launcher.window.painter" in modules
    assert not {"launcher.contract.drawing.picture_file", "PIL.JpegImagePlugin"} & set(modules)
