"""What a program draws: where it goes, what stays, and what is refused."""

from random import Random

import pytest
from PIL import Image

from launcher import Canvas
from plugins.pygame_zero import current
from plugins.pygame_zero.drawing import draw, pile, transform
from plugins.pygame_zero.drawing.color_names import CODES
from plugins.pygame_zero.drawing.colors import Color, rgba
from plugins.pygame_zero.drawing.font import Font
from plugins.pygame_zero.drawing.images import Images, load_file
from plugins.pygame_zero.drawing.screen import Screen
from plugins.pygame_zero.drawing.surface import SRCALPHA, Surface
from plugins.pygame_zero.errors import ScriptError

WIDTH, HEIGHT = 80, 60


@pytest.fixture
def images(tmp_path, monkeypatch):
    (tmp_path / "images/parts").mkdir(parents=True)
    sky = Image.new("RGBA", (WIDTH, HEIGHT), "blue")
    sky.save(tmp_path / "images/sky.png")
    sky.putpixel((0, 0), (0, 0, 0, 0))
    sky.save(tmp_path / "images/worn.png")
    Image.new("RGB", (20, 20), "green").save(tmp_path / "images/parts/tile.JPG")
    Image.new("RGBA", (10, 6)).save(tmp_path / "images/alien.png")
    monkeypatch.setattr(current, "images", Images(tmp_path), raising=False)
    return current.images


@pytest.fixture
def screen(images):
    return Screen(images, WIDTH, HEIGHT)


@pytest.fixture
def shapes(screen, tmp_path):
    def shapes():
        canvas = Canvas(WIDTH, HEIGHT, tmp_path)
        screen.paint(canvas)
        return canvas.shapes

    return shapes


@pytest.fixture
def pygame():
    pygame = pytest.importorskip("pygame")
    pygame.font.init()
    return pygame


def veil():
    surface = Surface((WIDTH, HEIGHT))
    surface.set_alpha(60)
    return surface


COVERS = {
    "fill": lambda screen, frame: screen.fill("red"),
    "gradient": lambda screen, frame: screen.fill("red", (200, 0, 0)),
    "picture": lambda screen, frame: screen.blit("sky", (0, 0)),
    "picture with a clear pixel": lambda screen, frame: screen.blit("worn", (0, 0)),
    "scrolling": lambda screen, frame: [
        screen.blit("sky", (x - frame * 0.7 % WIDTH, 0)) for x in (0, WIDTH - 1, WIDTH * 2 - 2)
    ],
    "tiles": lambda screen, frame: [
        screen.blit("parts/tile", (x * 20, y * 20)) for x in range(4) for y in range(3)
    ],
    "rectangles": lambda screen, frame: [
        screen.draw.filled_rect((0, top, WIDTH, 30), (frame % 256, 0, 0)) for top in (0, 30)
    ],
    "fade": lambda screen, frame: screen.blit(veil(), (0, 0)),
}


@pytest.mark.parametrize("way", COVERS)
def test_what_is_covered_at_each_frame_does_not_pile_up(screen, shapes, way):
    chance = Random(0)
    for frame in range(1500):
        screen.next_frame()
        COVERS[way](screen, frame)
        screen.blit("alien", (chance.randrange(WIDTH), chance.randrange(HEIGHT)))
    assert len(shapes()) < 35
    assert len(screen.surface.pile.marks) < 1100


def test_the_same_things_in_the_same_places_do_not_pile_up(screen, shapes):
    for _frame in range(1000):
        screen.next_frame()
        screen.draw.text("Hi", (5, 5))
        screen.blit("alien", (30, 30))
        screen.draw.circle((50, 9), 5, "red")
    assert len(shapes()) < 10


def test_what_is_not_covered_stays(screen, shapes):
    screen.draw.filled_circle((70, 30), 5, "red")
    for _frame in range(1500):
        screen.next_frame()
        screen.blit("sky", (-6, 0))
    assert [type(shape).__name__ for shape in shapes()] == ["Rect", "Circle", "Image"]


def test_a_scene_stays_under_a_picture_with_a_hole(screen, shapes):
    screen.draw.filled_circle((0, 0), 5, "red")
    for _frame in range(1500):
        screen.next_frame()
        screen.blit("worn", (0, 0))
    assert [type(shape).__name__ for shape in shapes()] == ["Rect", "Circle", "Image", "Image"]


@pytest.mark.parametrize("seed", range(20))
def test_forgetting_hidden_marks_changes_no_pixel(screen, seed):
    def pixels(marks):
        picture = Image.new("RGBA", (WIDTH, HEIGHT))
        for mark in marks:
            picture.paste(mark.color, mark.sides())
        return picture.tobytes()

    chance = Random(seed)
    for number in range(120):
        box = [chance.randrange(-20, 70) for _side in range(4)]
        screen.draw.filled_rect(box, (number, 9, 9))
    assert pixels(screen.surface.pile.visible()) == pixels(screen.surface.pile.marks)


def test_beyond_the_limit_the_oldest_marks_vanish(screen, monkeypatch):
    monkeypatch.setattr(pile, "MOST_MARKS", 100)
    for frame in range(1000):
        screen.next_frame()
        screen.draw.circle((frame % 50, frame // 50), 3, "red")
    background, oldest, *others = screen.surface.pile.marks
    assert background.cover() == 1
    assert (oldest.x, oldest.y) == (1, 18)
    assert len(others) == 98


def test_a_screen_at_the_limit_says_so_until_it_is_cleared(screen, shapes, monkeypatch):
    monkeypatch.setattr(pile, "MOST_MARKS", 100)
    for frame in range(100):
        screen.next_frame()
        screen.draw.circle((frame % 50, frame // 50), 3, "red")
    assert "100 things: the oldest vanish" in shapes()[-1].text
    screen.clear()
    assert len(shapes()) == 1


def test_too_much_in_one_frame_is_refused(screen, monkeypatch):
    monkeypatch.setattr(pile, "MOST_MARKS", 100)
    with pytest.raises(ScriptError, match="More than 100 things"):
        for number in range(2000):
            screen.draw.circle((number % 50, number // 50), 3, "red")


def test_a_blit_cuts_off_decimals_and_counts_y_from_the_top(screen, shapes):
    screen.blit("alien", (3.9, 4.9))
    box = shapes()[-1].box
    assert (box.x, box.top) == (3, HEIGHT - 4)


def test_a_blit_with_an_area_shows_that_part_of_the_file(screen, images, shapes):
    screen.surface.blit(transform.flip(images.sky, True, False), (0, 0), (0, 10, 30, 99))
    assert shapes()[-1].look.part == (50, 10, 30, 50)


def test_any_cut_of_a_stretched_picture_can_be_painted(screen, images, shapes):
    chance = Random(0)
    for _trial in range(200):
        surface = images.sky
        for _step in range(3):
            surface = transform.scale(surface, (chance.randint(1, 900), chance.randint(1, 900)))
            surface = transform.rotate(surface, chance.choice([0, 90, 180]))
            x, y = map(chance.randrange, surface.get_size())
            surface = surface.subsurface(x, y, surface.get_width() - x, 1)
        screen.clear()
        screen.blit(surface, (0, 0))
        box = shapes()[-1].box
        assert box.width * box.height == pytest.approx(surface.get_width())


def test_a_surface_that_changes_between_two_blits_shows_each_state(screen, shapes):
    surface = Surface((10, 10))
    for x, color in [(0, "red"), (20, "blue")]:
        surface.fill(color)
        screen.blit(surface, (x, 0))
    surface.set_alpha(51)
    screen.blit(surface, (40, 0))
    assert [shape.color for shape in shapes()[1:]] == [rgba("red"), rgba("blue"), (0, 0, 255, 51)]


def test_a_translucent_fill_takes_the_place_of_what_is_under_it(screen, shapes):
    surface = Surface((30, 30), SRCALPHA)
    surface.fill("red")
    surface.fill((0, 0, 255, 100), (10, 10, 10, 10))
    screen.blit(surface, (0, 0))
    assert [shape.color[2] for shape in shapes()[1:] if shape.contains(15, HEIGHT - 15)] == [255]
    assert sum(shape.width * shape.height for shape in shapes()[1:]) == 30 * 30


@pytest.mark.parametrize("seed", range(10))
def test_a_clip_keeps_rectangles_on_the_pixels_of_pygame(pygame, seed):
    ours, real = Surface((WIDTH, HEIGHT), SRCALPHA), pygame.Surface((WIDTH, HEIGHT), SRCALPHA)
    chance = Random(seed)
    for number in range(12):
        clip, box = ([chance.randrange(60) for _side in range(4)] for _rect in range(2))
        clip, color = chance.choice([clip, clip, None]), (number, 9, 9, chance.choice([99, 255]))
        for surface, drawing in (ours, draw), (real, pygame.draw):
            surface.set_clip(clip)
            drawing.rect(surface, color, box) if number % 4 else surface.fill(color)
    picture = Image.new("RGBA", (WIDTH, HEIGHT))
    for mark in ours.marks_in():
        picture.paste(mark.color, mark.sides())
    assert picture.tobytes() == pygame.image.tobytes(real, "RGBA")


def test_a_clip_cuts_a_fill_and_a_picture_until_it_is_lifted(screen, shapes):
    screen.surface.set_clip((0, 0, WIDTH, 30))
    assert tuple(screen.surface.get_clip()) == (0, 0, WIDTH, 30)
    screen.fill("red")
    screen.blit("parts/tile", (0, 25))
    screen.blit("parts/tile", (0, 35))
    screen.draw.circle((0, 0), 8, "blue")  # only the screen's own edges go through it
    screen.surface.set_clip(None)
    screen.blit("parts/tile", (0, 35))
    assert [shape.box.height for shape in shapes()] == [HEIGHT, 30, 5, 16, 20]


@pytest.mark.parametrize("width", [1, 2, 5])
@pytest.mark.parametrize("end", [(30, 10), (10, 2)])
def test_an_upright_line_is_on_the_pixels_of_pygame(screen, pygame, end, width):
    real = pygame.draw.line(pygame.Surface((WIDTH, HEIGHT)), "red", (10, 10), end, width)
    assert tuple(draw.line(screen.surface, "red", (10, 10), end, width)) == tuple(real)


@pytest.mark.parametrize("more_corners", [0, 30])
def test_the_middle_of_a_star_is_empty(screen, shapes, more_corners):
    on_the_way = [(12 + number, 21) for number in range(more_corners)]
    corners = [(40, 0), (58, 55), (11, 21), *on_the_way, (69, 21), (22, 55)]
    screen.draw.filled_polygon(corners, "red")
    assert any(shape.contains(40, HEIGHT - 10) for shape in shapes()[1:])
    assert not any(shape.contains(40, HEIGHT - 30) for shape in shapes()[1:])
    assert len(shapes()) > 2, "the painters need pieces whose sides do not cross"


def test_the_names_of_colours_are_those_of_pygame(pygame):
    assert {name: rgba(name) for name in CODES} == pygame.color.THECOLORS


@pytest.mark.parametrize(
    "color", ["Dark Orange", "#FF8C00", "0xff8c00ff", [255, 140.7, 0], Color("darkorange")]
)
def test_a_colour_has_many_spellings(color):
    assert rgba(color) == (255, 140, 0, 255)


@pytest.mark.parametrize("size", [16, 24, 40, 90])
@pytest.mark.parametrize("line", ["Score: 120", "GAME OVER", "Appuyez sur Entrée pour rejouer"])
def test_a_line_of_text_takes_the_room_that_it_has_in_pygame(pygame, line, size):
    real_width, real_height = pygame.font.Font(None, size).size(line)
    width, height = Font(None, size).size(line)
    assert 0.93 <= width / real_width <= 1.02  # pygame's font spreads some pairs of letters
    assert height == pytest.approx(real_height, abs=1)


def test_a_font_file_is_measured_as_in_pygame(images, pygame, tmp_path):
    file = tmp_path / "title.ttf"
    file.write_bytes(pygame.pkgdata.getResource(pygame.font.get_default_font()).read())
    real = pygame.font.Font(file, 50).size("Héllo 12")
    assert Font("title.ttf", 50).size("Héllo 12") == pytest.approx(real, rel=0.02)


def test_a_text_is_placed_by_its_keyword(screen, shapes):
    screen.draw.text("Hi", bottomright=(70, 50), background="red")
    box = shapes()[1].box
    assert (box.right, box.y, box.height) == (70, HEIGHT - 50, 16)


def test_a_textbox_wraps_its_text_to_be_as_large_as_it_can(screen, shapes):
    screen.draw.textbox("one two", (0, 0, 60, 60))
    assert [shape.text for shape in shapes()[1:]] == ["one", "two"]


def test_a_picture_may_be_named_with_its_ending_or_its_folder(images):
    assert images.load("alien.png").get_size() == (10, 6)
    assert images.parts.tile.get_size() == (20, 20)
    assert load_file("images\\parts\\tile.jpg").get_size() == (20, 20)


def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(ScriptError, match="no folder images/"):
        Images(tmp_path).load("alien")


def cut_circle(screen):
    surface = Surface((9, 9), SRCALPHA)
    draw.circle(surface, "red", (0, 0), 8)
    screen.blit(surface, (20, 20))


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda screen: screen.blit("Alien", (0, 0)), "Did you mean “alien”"),
        (lambda screen: screen.blit("../../alien", (0, 0)), "There is no file"),
        (lambda screen: screen.blit("alien", 5), "not a position"),
        (lambda screen: screen.blit("alien", (float("nan"), 0)), "not a position"),
        (lambda screen: screen.fill("oragne"), "Did you mean “orange”"),
        (lambda screen: screen.fill((300, 0, 0)), "not a colour"),
        (lambda screen: screen.draw.rect((1, 2, 3), "red"), "not a rectangle"),
        (lambda screen: screen.draw.text(12, (0, 0)), r"str\(number\)"),
        (lambda screen: screen.draw.text("a"), "no position"),
        (lambda screen: screen.draw.text("a", (0, 0), colour="red"), "Did you mean “color”"),
        (lambda screen: screen.draw.text("a", (0, 0), fontname="x"), "no folder fonts/"),
        (lambda screen: screen.surface.get_at((0, 0)), "works on pixels"),
        (cut_circle, "works on pixels"),
    ],
)
def test_a_mistake_is_named_at_once(screen, mistake, words):
    with pytest.raises(ScriptError, match=words):
        mistake(screen)
