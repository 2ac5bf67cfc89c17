"""What the painter makes of shapes, and the launcher's colours and French."""

from pathlib import Path

import pyglet
import pytest

from launcher import Canvas, palette
from launcher.contract.drawing.colors import rgba
from launcher.contract.settings import fields_of
from launcher.contract.translation import LAUNCHER_FOLDER
from launcher.host.preferences import LauncherSettings
from launcher.kit.check.sources import (
    PLACEHOLDER,
    has_same_placeholders,
    marked_texts,
    translations_in,
)

ROOM = LAUNCHER_FOLDER / "room"  # it has a catalogue of its own


@pytest.fixture
def context(xvfb):
    if xvfb is None:
        pytest.skip("needs Xvfb")
    from launcher.window import fonts

    window = pyglet.window.Window(visible=False)
    yield
    fonts.forget_fonts()
    window.close()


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
    marked = marked_texts(LAUNCHER_FOLDER)
    own = [key for key, (file, _line) in marked.items() if not Path(file).is_relative_to(ROOM)]
    missing = [key[1] for key in [*own, *options] if key not in french]
    assert [text for text in missing if PLACEHOLDER.sub("", text).strip()] == []
    assert all(has_same_placeholders(*pair) for pair in french.values())


def test_the_room_is_wholly_translated():
    french = translations_in(LAUNCHER_FOLDER / "locale" / "fr.po")
    french |= translations_in(ROOM / "locale" / "fr.po")
    assert [key[1] for key in marked_texts(ROOM) if key not in french] == []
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
