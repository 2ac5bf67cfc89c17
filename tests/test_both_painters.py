"""The window and the page paint the same pixels: tiles, and a plugin's own font."""

import itertools
from random import Random

import pytest
from PIL import Image

from launcher import Canvas
from launcher.ui.toolkit.text_fitting import fit
from tests.own_font import write_font
from tests.page_painter import PagePainter
from tests.test_pictures import BLUE, GREEN, RED, WHITE, corners, quarters


@pytest.fixture(scope="module")
def paint_in_page(browser):
    return PagePainter(browser)


@pytest.fixture(params=["paint", "paint_in_page"])
def either(request):
    return request.getfixturevalue(request.param)


def test_texts_wrap_shrink_and_are_cut_alike_in_both(paint_in_page):
    random = Random(1)
    cases = [
        (
            "".join(random.choices("aaabé😀  \n", k=random.randrange(60))),
            *(random.randint(*limits) for limits in [(4, 40), (1, 300), (1, 4), (0, 14)]),
        )
        for _case in range(1000)
    ]
    in_the_window = [
        list(fit(text, pixels, width, most, lambda line, size: len(line) * size / 2, least))
        for text, pixels, width, most, least in cases
    ]
    assert paint_in_page.fit([list(case) for case in cases]) == in_the_window


def test_mirrored_and_turned_pictures_are_the_same_in_both(paint, paint_in_page, tmp_path):
    sheet = Image.new("RGB", (40, 24), "black")
    sheet.paste(quarters().resize((16, 8), Image.Resampling.NEAREST), (20, 4))
    sheet.save(tmp_path / "a.png")
    canvas = Canvas(640, 400, tmp_path)
    both = (False, True)
    ways = itertools.product((32, -32), (16, -16), both, both, (0, 90, 180, -90, 270))
    for number, (width, height, flip, center, angle) in enumerate(ways):
        x, y = 40.3 + number % 10 * 60, 30.6 + number // 10 * 48
        canvas.image("a.png", x, y, width, height, angle, flip, (20, 4, 16, 8), center=center)
    assert paint(canvas).tobytes() == paint_in_page(canvas).tobytes()


@pytest.mark.parametrize(
    ("options", "colors"),
    [
        ({"width": -32, "height": 32}, [GREEN, RED, WHITE, BLUE]),
        ({"width": 32, "height": -32}, [BLUE, WHITE, RED, GREEN]),
        ({"flip": True, "angle": 90}, [RED, BLUE, GREEN, WHITE]),
        ({"flip": True, "angle": 91}, [RED, BLUE, GREEN, WHITE]),
    ],
)
def test_a_picture_is_mirrored_first_and_then_turned(either, tmp_path, options, colors):
    quarters().save(tmp_path / "a.png")
    canvas = Canvas(32, 32, tmp_path)
    canvas.image("a.png", 16, 16, center=True, **options)
    assert corners(either(canvas)) == colors


@pytest.mark.parametrize("smooth", [False, True])
@pytest.mark.parametrize("zoom", [0.23, 0.45, 0.7, 1, 1.3, 2.37])
def test_tiles_of_a_sheet_show_no_seam_and_no_neighbour(either, tmp_path, zoom, smooth):
    sheet = Image.new("RGB", (55, 55), BLUE)
    sheet.paste(RED, (19, 19, 35, 35))
    sheet.save(tmp_path / "sheet.png")
    canvas = Canvas(60, 30, tmp_path)
    with canvas.camera(16_160.37, 80.81, zoom):
        for column, row in itertools.product(range(1000, 1020), range(10)):
            style = {"angle": 90 * (column // 2 % 4), "flip": row % 2, "smooth": smooth}
            canvas.image("sheet.png", 16 * column, 16 * row, part=(19, 19, 16, 16), **style)
    assert either(canvas).getcolors() == [(60 * 30, RED)]


def ink(picture):
    """The box of the bright pixels: left, top, right and bottom, with y going down."""
    return picture.convert("L").point(lambda level: level > 128).getbbox()


def written(folder, text="AA", x=20, font="bars.ttf", **options):
    canvas = Canvas(200, 200, folder)
    canvas.text(text, x, 150, 50, "white", font=font, **options)
    return canvas


@pytest.mark.parametrize(("font", "ascent"), [("bars.ttf", 900), ("a b.otf", 2000)])
def test_a_baseline_is_36_hundredths_of_the_size_below_y(either, tmp_path, font, ascent):
    write_font(tmp_path / font, ascent=ascent)
    assert ink(either(written(tmp_path, font=font))) == (20, 68 - 35, 20 + 45, 50 + 18)


@pytest.mark.parametrize(
    ("options", "box"),
    [
        ({"align": "center", "x": 100}, (75, 33, 120, 68)),
        ({"align": "right", "x": 100}, (50, 33, 95, 68)),
        ({"text": "AA AA", "width": 110, "lines": 2}, (20, 33, 65, 136)),
        ({"text": "AAAAA", "width": 100}, (20, 36, 116, 64)),
        ({"text": "A\t\xade\u0301"}, (20, 33, 90, 68)),
    ],
)
def test_a_text_is_laid_out_with_its_fonts_own_widths(either, tmp_path, options, box):
    write_font(tmp_path / "bars.ttf")
    assert ink(either(written(tmp_path, **options))) == box


def test_two_fonts_of_one_name_and_family_stay_apart(either, tmp_path):
    for width in (200, 800):
        write_font(tmp_path / str(width) / "bars.ttf", width)
    boxes = [ink(either(written(tmp_path / folder, "A"))) for folder in ("200", "800", "200")]
    assert [right - left for left, _top, right, _bottom in boxes] == [10, 40, 10]


def test_a_letter_that_a_font_lacks_has_the_usual_font(either, tmp_path):
    write_font(tmp_path / "bars.ttf")
    usual = either(written(tmp_path, "Z", font=None))
    assert ink(usual)
    assert either(written(tmp_path, "Z")).tobytes() == usual.tobytes()


def test_bold_thickens_the_letters_and_leaves_them_in_place(either, tmp_path):
    write_font(tmp_path / "bars.ttf")
    left, _top, right, _bottom = ink(either(written(tmp_path, "AAAA", bold=True)))
    assert right - left in (96, 97)  # 95 when it is not bold


def painted_text(either, **effects):
    canvas = Canvas(200, 200)
    canvas.rect(0, 0, 200, 200, "black")
    canvas.text("HHHH", 100, 100, 30, "lime", align="center", bold=True, **effects)
    return either(canvas)


def test_a_stretched_text_has_that_width_and_turns_with_it(either):
    _left, top, _right, bottom = painted_text(either, stretch=160, angle=90).getbbox()
    assert bottom - top == pytest.approx(152, abs=5)  # the letters have a margin


def test_an_outline_goes_all_around_the_letters(either):
    left, top, right, bottom = painted_text(either).getbbox()
    outline = painted_text(either, outline=4, outline_color="red").getchannel("R").getbbox()
    assert outline == pytest.approx((left - 4, top - 4, right + 4, bottom + 4), abs=1)


def test_a_gradient_colours_the_feet_of_the_letters(either):
    red, green, _blue = painted_text(either, gradient="red").split()
    assert red.getbbox()[1] > green.getbbox()[1] + 6


def test_italics_lean_to_the_right(either):
    upright, leaning = painted_text(either).getbbox(), painted_text(either, italic=True).getbbox()
    assert leaning[2] - upright[2] == pytest.approx(4, abs=1)
