"""A plugin's own font: bad files, saving again, `check` and a published page."""

import os
from io import BytesIO
from random import Random

import pytest
from fontTools.ttLib import TTFont
from PIL import Image, ImageColor

from launcher import Canvas, Session
from launcher.contract.drawing import font_file
from launcher.contract.drawing.colors import rgba
from launcher.kit.drawing import Drawing
from launcher.loading.change_detector import ChangeDetector
from launcher.window import textures
from tests.driver import borne
from tests.own_font import write_font
from tests.packing import write_page
from tests.test_both_painters import ink, written
from tests.visitor import Visitor, until

SIGN = """
    from launcher import Game, Model, hookimpl, picture_size

    class Sign(Model):
        font = "bars"

        def press(self, action):
            self.font = "other"
            self.score = picture_size("dot.png")[0]

    def draw(game, canvas):
        canvas.text("AA", 20, 200, 100, "#ff00ff", font=f"fonts/{game.font}.ttf")
        canvas.text(f"Dot: {picture_size('dot.png')}", 20, 100)

    @hookimpl
    def borne_games():
        return [Game("sign", "Sign", Sign, draw, controls={"change": ["SPACE"]})]
"""


@pytest.fixture
def sign(plugin):
    """The folder of a game that writes in bars.ttf, and after a key in other.ttf."""
    folder = plugin("sign/__init__.py", SIGN).parent
    Image.new("RGB", (7, 3)).save(folder / "dot.png")
    for name in ("bars", "other"):
        write_font(folder / "fonts" / f"{name}.ttf")
    return folder


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda path: path.unlink(), "there is no font 'bars.ttf'"),
        (lambda path: path.write_bytes(b""), "“bars.ttf” is not a TTF or OTF"),
        (lambda path: path.write_bytes(b"wOF2" + bytes(99)), "“bars.ttf” is not a TTF or OTF"),
        (lambda path: os.truncate(path, 5), "“bars.ttf” is damaged"),
        (lambda path: os.truncate(path, path.stat().st_size - 20), "“bars.ttf” is damaged"),
        (lambda path: write_font(path, without=["OS/2"]), "has no “OS/2” table"),
        (lambda path: write_font(path, width=30_000), "“bars.ttf” is damaged"),
    ],
)
def test_a_font_that_cannot_be_used_is_named_in_the_view(tmp_path, spoil, words):
    spoil(write_font(tmp_path / "bars.ttf"))
    with pytest.raises(ValueError, match=words):
        written(tmp_path)


def test_a_font_with_changed_bytes_is_painted_or_named(paint, tmp_path):
    random, data = Random(1), write_font(tmp_path / "bars.ttf").read_bytes()
    messages = {}
    for number in range(30):
        spoilt, name = bytearray(data), f"{number}.ttf"
        for _byte in range(8):
            spoilt[random.randrange(len(data))] = random.randrange(256)
        (tmp_path / name).write_bytes(spoilt)
        try:
            canvas = written(tmp_path, font=name)
        except ValueError as error:
            messages[name] = str(error)
        else:
            paint(canvas)
    assert 0 < len(messages) < 30
    assert all(name in message for name, message in messages.items())


def test_a_font_that_is_spoilt_while_in_use_fails_in_the_next_view(paint, tmp_path):
    path = write_font(tmp_path / "bars.ttf")
    canvas = written(tmp_path)
    os.truncate(path, 100)
    paint(canvas)
    with pytest.raises(ValueError, match="damaged"):
        written(tmp_path)


def test_a_font_that_fails_only_at_the_painted_size_fails_in_the_next_view(
    paint, tmp_path, monkeypatch
):
    write_font(tmp_path / "bars.ttf")
    canvas = written(tmp_path)
    with monkeypatch.context() as patch:
        patch.setattr(font_file, "LARGEST_LETTER", 0)
        paint(canvas)
    with pytest.raises(ValueError, match="damaged"):
        written(tmp_path)


def test_watch_reads_a_font_that_is_saved_again(paint, sign):
    catalog = Session().catalog
    detector = ChangeDetector(catalog)
    assert ink(paint(written(sign, "A", font="fonts/bars.ttf")))[2] == 40
    write_font(sign / "fonts" / "bars.ttf", width=800)
    detector.unload_if_changed(catalog)
    assert ink(paint(written(sign, "A", font="fonts/bars.ttf")))[2] == 60


def test_letters_that_are_no_longer_drawn_are_dropped(paint, tmp_path, monkeypatch):
    monkeypatch.setattr(textures, "KEPT_PIXELS", 100_000)
    write_font(tmp_path / "bars.ttf")
    drawn, draw = [], font_file.draw_letter
    monkeypatch.setattr(font_file, "draw_letter", lambda *how: drawn.append(how[2]) or draw(*how))
    for size in (400, 400, 390, 380, 370, 400):
        canvas = Canvas(9, 9, tmp_path)
        canvas.text("A", 0, 0, size, font="bars.ttf")
        paint(canvas)
    assert drawn.count(400) == 2


def test_a_saved_picture_has_the_font(tmp_path):
    write_font(tmp_path / "bars.ttf")
    Drawing(written(tmp_path)).save(tmp_path / "frame.png")
    assert ink(Image.open(tmp_path / "frame.png")) == (20, 33, 65, 68)


def test_the_sandbox_takes_a_good_font_and_names_a_damaged_one(sign):
    os.truncate(sign / "fonts" / "other.ttf", 300)
    said = borne("check", sign, status=1)
    assert "“other.ttf” is damaged" in said
    assert "bars.ttf" not in said


def test_a_page_writes_in_its_font_and_names_one_that_the_browser_refuses(sign, device, tmp_path):
    other = TTFont(sign / "fonts" / "other.ttf")
    other["head"].magicNumber = 0  # FreeType lets this pass
    other.save(sign / "fonts" / "other.ttf")
    visitor = Visitor(device(), write_page(tmp_path / "sign.html", "sign"))
    visitor.sees("Dot: (7, 3)")

    def shape_of_the_letters():
        picture = Image.open(BytesIO(visitor.page.screenshot())).convert("RGB")
        green = picture.getchannel("G").point(lambda level: level == 0)
        left, top, right, bottom = green.getbbox() or (0, 0, 0, 1)
        return (right - left) / (bottom - top)

    assert until(shape_of_the_letters) == pytest.approx(900 / 700, abs=0.05)
    visitor.keys("Space")
    visitor.sees("This browser cannot read other.ttf.")


def test_every_css_name_is_a_colour_in_any_letter_case():
    for name in ImageColor.colormap:
        assert rgba(name.title()) == (*ImageColor.getrgb(name), 255)


def test_a_misspelt_colour_gets_the_nearest_name():
    with pytest.raises(ValueError, match="Did you mean “skyblue”"):
        rgba("sky blue")
