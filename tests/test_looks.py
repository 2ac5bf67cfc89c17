"""What the painter makes of shapes, and every screen in both languages with the real font."""

import re
from pathlib import Path

import pyglet
import pytest

from launcher import Canvas, palette
from launcher.contract.drawing.colors import rgba
from launcher.contract.drawing.geometry import Box
from launcher.contract.drawing.shapes import Text
from launcher.contract.settings import fields_of
from launcher.contract.translation import LAUNCHER_FOLDER
from launcher.host.preferences import LauncherSettings
from launcher.kit.check.sources import (
    PLACEHOLDER,
    has_same_placeholders,
    marked_texts,
    translations_in,
)
from launcher.ui.toolkit.layout import Inset
from tests.driver import Driver
from tests.tour import tour


@pytest.fixture
def context(xvfb):
    if xvfb is None:
        pytest.skip("needs Xvfb")
    from launcher.window import fonts

    window = pyglet.window.Window(visible=False)
    yield
    fonts.forget_fonts()
    window.close()


def texts_in(inset, scale):
    for shape in inset.frame.shapes:
        if isinstance(shape, Inset):
            yield from texts_in(shape, scale * shape.camera.zoom)
        elif isinstance(shape, Text) and shape.size * scale >= 8:  # not the menu's little pictures
            yield inset.frame, shape, scale


@pytest.mark.parametrize("language", ["en", "fr"])
def test_no_text_is_cut_short_or_leaves_its_canvas(context, monkeypatch, language):
    from launcher.window import fonts

    monkeypatch.setenv("BORNE_LANGUAGE", language)
    user = Driver()
    for name in tour(user):
        for size in [(960, 640), (1920, 1080)]:
            whole = Inset.of(user.top.compose().canvas, Box(0, 0, *size))
            for canvas, text, scale in texts_in(whole, whole.camera.zoom):
                room = text.width and text.width * scale
                pixels, lines = fonts.fit(
                    text.text, round(text.size * scale), text.bold, room, text.lines
                )
                assert re.sub(r"\s", "", "".join(lines)) == re.sub(r"\s", "", text.text), name
                width = max(fonts.measure(line, pixels, text.bold) for line in lines) / scale
                left = text.x - width * {"left": 0, "center": 0.5, "right": 1}[text.align]
                assert left >= 0 and left + width <= canvas.width, (name, text.text)


def test_the_largest_letters_can_be_painted(context):
    from launcher.window.text_stamps import text_styles
    from launcher.window.textures import Textures

    canvas = Canvas(100, 100)
    canvas.text("WŒЩ0", 0, 0, 40, bold=True)
    for scale in (3, 5, 9, 50):
        assert len(list(text_styles(canvas.shapes[0], scale, Textures()))) == 4


def test_the_launcher_is_wholly_translated():
    french = translations_in(LAUNCHER_FOLDER / "locale" / "fr.po")
    options = [
        (None, text)
        for field in fields_of(LauncherSettings).values()
        for text in (field.label, field.description)
    ]
    missing = [key[1] for key in [*marked_texts(LAUNCHER_FOLDER), *options] if key not in french]
    assert [text for text in missing if PLACEHOLDER.sub("", text).strip()] == []
    assert all(has_same_placeholders(*pair) for pair in french.values())


def luminance(color):
    shares = [part / 255 for part in rgba(color)[:3]]
    linear = [
        share / 12.92 if share <= 0.04045 else ((share + 0.055) / 1.055) ** 2.4 for share in shares
    ]
    return sum(weight * part for weight, part in zip((0.2126, 0.7152, 0.0722), linear, strict=True))


@pytest.mark.parametrize("ink", ["TEXT", "MUTED", "GOLD", "GREEN", "BLUE", "VIOLET", "RED"])
def test_every_ink_has_the_contrast_that_wcag_asks_of_text(ink):
    for ground in (palette.BACKGROUND, palette.PANEL, palette.RAISED):
        assert (luminance(getattr(palette, ink)) + 0.05) / (luminance(ground) + 0.05) >= 4.5


def test_every_kind_of_shape_is_painted_and_saved_without_a_display(
    context, drawn, tmp_path: Path, monkeypatch
):
    pyglet.image.SolidColorImagePattern((0, 255, 255, 255)).create_image(4, 4).save(
        str(tmp_path / "cyan.png")
    )
    canvas = Canvas(120, 20, tmp_path)
    canvas.rect(0, 0, 20, 20, "red")
    canvas.circle(30, 10, 10, "lime")
    canvas.line(40, 0, 60, 20, "blue", 4)
    canvas.polygon([(60, 0), (80, 0), (80, 20), (70, 4), (60, 20)], "yellow")
    canvas.image("cyan.png", 80, 0, 20, 20)
    canvas.text("█", 110, 10, 16, "white", align="center")
    with monkeypatch.context() as patch:
        patch.delenv("DISPLAY")
        drawn(canvas).save(tmp_path / "frame.png", scale=2)
    data = (
        pyglet.image.load(str(tmp_path / "frame.png")).get_image_data().get_bytes("RGBA", 4 * 240)
    )
    expected = {
        (10, 10): "red",
        (30, 10): "lime",
        (50, 10): "blue",
        (70, 1): "yellow",
        (90, 10): "cyan",
    }
    expected |= {(110, 10): "white"} | dict.fromkeys(
        [(21, 19), (42, 18), (70, 15)], palette.BACKGROUND
    )
    for (x, y), color in expected.items():
        assert tuple(data[4 * (480 * y + 2 * x) :][:4]) == rgba(color)
        assert color in ("white", "cyan") or drawn(canvas).has_color(x, y, color) == (
            color != palette.BACKGROUND
        )
