"""Turning, mirroring, sheets and the camera, in the pixels that are really painted."""

import pytest
from PIL import Image

from launcher import Canvas
from launcher.kit.drawing import Drawing
from tests.driver import CATCH, borne
from tests.test_pictures import BLUE, GREEN, GROUND, RED, WHITE, corners, quarters


@pytest.fixture
def canvas(tmp_path):
    quarters().save(tmp_path / "a.png")
    canvas = Canvas(32, 32, tmp_path)
    canvas.rect(0, 0, 32, 32, GROUND)
    return canvas


@pytest.mark.parametrize(
    ("options", "colors"),
    [
        ({}, [RED, GREEN, BLUE, WHITE]),
        ({"angle": 90}, [GREEN, WHITE, RED, BLUE]),
        ({"flip": True}, [GREEN, RED, WHITE, BLUE]),
        ({"flip": True, "angle": 90}, [RED, BLUE, GREEN, WHITE]),
        ({"center": True}, [GROUND, GROUND, GREEN, GROUND]),
        ({"part": (16, 0, 16, 16)}, [GROUND, GROUND, GREEN, GROUND]),
        ({"part": [0, 0, 16, 32], "height": 64}, [BLUE] * 4),
        ({"opacity": 0}, [GROUND] * 4),
    ],
)
def test_an_image_is_painted_as_its_arguments_say(paint, canvas, options, colors):
    canvas.image("a.png", 0, 0, **options)
    assert corners(paint(canvas)) == colors


def test_opacity_lets_the_ground_through(paint, canvas):
    canvas.image("a.png", 0, 0, opacity=128)
    assert corners(paint(canvas))[2] == pytest.approx((127, 127, 128), abs=1)


@pytest.mark.parametrize("smooth", [True, False])
def test_a_sprite_shows_nothing_of_its_neighbours_on_the_sheet(paint, canvas, smooth):
    canvas.image("a.png", 0, 0, 32, part=(16, 0, 16, 16), smooth=smooth)
    assert paint(canvas).getcolors() == [(32 * 32, GREEN)]


@pytest.mark.parametrize(
    ("side", "smooth", "sharp"),
    [(32, None, True), (32, True, False), (200, None, False), (200, False, True)],
)
def test_small_pictures_are_enlarged_sharp_unless_told(paint, tmp_path, side, smooth, sharp):
    quarters().resize((side, side), Image.Resampling.NEAREST).save(tmp_path / "a.png")
    canvas = Canvas(2 * side, 2 * side, tmp_path)
    canvas.image("a.png", 0, 0, 2 * side, smooth=smooth)
    assert (len(paint(canvas).getcolors()) == 4) == sharp


def test_pictures_of_several_files_keep_their_order_among_other_shapes(paint, canvas, tmp_path):
    Image.new("RGB", (300, 300), BLUE).save(tmp_path / "large.png")
    canvas.image("a.png", 0, 0)
    canvas.image("large.png", 16, -284)
    canvas.rect(0, 0, 16, 16, WHITE)
    canvas.image("a.png", 0, 16, part=(16, 0, 16, 16))
    assert corners(paint(canvas)) == [GREEN, GREEN, WHITE, BLUE]


def test_the_camera_moves_and_zooms_what_is_inside_it_and_layers_go_across(paint, canvas):
    canvas.rect(16, 16, 16, 16, WHITE, layer=1)
    with canvas.camera(1000, 500, zoom=4):
        canvas.rect(996, 500, 8, 4, RED)
        canvas.circle(997, 497, 1, BLUE)
    canvas.rect(24, 0, 8, 8, GREEN)
    canvas.shapes.sort(key=lambda shape: shape.layer)
    assert corners(paint(canvas)) == [RED, WHITE, BLUE, GREEN]
    assert Drawing(canvas).has_color(4, 4, BLUE)


@pytest.mark.parametrize("zoom", [1, 1.25, 0.7, 1.3])
def test_tiles_leave_no_seam_wherever_the_camera_is(paint, tmp_path, zoom):
    Image.new("RGB", (10, 10), RED).save(tmp_path / "tile.png")
    for step in range(100):
        canvas = Canvas(200, 4, tmp_path)
        with canvas.camera(300 + step / 100, 5, zoom):
            for column in range(60):
                canvas.image("tile.png", 10 * column, 0)
        assert paint(canvas).getcolors() == [(800, RED)]


def test_a_turned_picture_is_a_button_where_it_is_seen(canvas):
    canvas.image("a.png", 16, 16, 30, 4, angle=45, center=True)
    assert [canvas.shapes[-1].is_under(24, y) for y in (24, 16, 8)] == [True, False, False]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"part": (20, 0, 16, 16)}, "not within a.png, which is 32 × 32"),
        ({"angle": float("nan")}, "cannot be drawn"),
        ({"width": float("inf")}, "cannot be drawn"),
    ],
)
def test_what_cannot_be_drawn_fails_in_the_view(canvas, options, words):
    with pytest.raises(ValueError, match=words):
        canvas.image("a.png", 0, 0, **options)


@pytest.mark.parametrize(
    ("method", "values"),
    [("text", ("Hi", 0, 0, "red")), ("circle", (0, 0, "red", 9)), ("image", (0, 0, "red"))],
)
def test_a_text_in_the_place_of_a_number_is_named(canvas, method, values):
    with pytest.raises(TypeError, match="'red' stands where a number is needed"):
        getattr(canvas, method)(*values)


def test_check_says_how_to_mirror_a_picture(plugin):
    view = ("    canvas.rect(", "    canvas.image('a.png', 50, 0, -32, 32)\n    canvas.rect(")
    quarters().save(plugin("catch.py", CATCH, view).with_name("a.png"))
    assert "flip=True" in borne("check", "catch", status=1)


def test_a_large_rectangle_meets_its_neighbours_and_stays_in_its_place_and_order(paint):
    canvas = Canvas(300, 100)
    canvas.circle(100, 50, 20, BLUE)
    with canvas.camera(150.3, 50, zoom=1):
        canvas.rect(-50, 0, 200.8, 100, RED)
        canvas.rect(150.8, 0, 20, 100, GREEN)
        canvas.rect(170.8, 0, 500, 100, WHITE)
    assert sorted(paint(canvas).getcolors()) == [(2000, GREEN), (13000, WHITE), (15000, RED)]
