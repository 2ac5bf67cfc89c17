"""`screen.draw.text` and `screen.draw.textbox`: their keywords, and how they lay a text out."""

import math
import re
from bisect import bisect_right
from functools import lru_cache
from typing import Any

from msgspec import Struct

from launcher import _

from .. import current
from ..errors import ScriptError, needs_pixels, with_suggestion
from .colors import BLACK, WHITE, rgba
from .font import Font, SysFont
from .marks import Block, Mark, Motion
from .places import length_of, point_of, sides_of
from .surface import Surface
from .typeface import Typeface

# Where each keyword puts the text: a share of its width, and of its height.
CORNERS = {
    "topleft": (0, 0),
    "midtop": (0.5, 0),
    "topright": (1, 0),
    "midleft": (0, 0.5),
    "center": (0.5, 0.5),
    "midright": (1, 0.5),
    "bottomleft": (0, 1),
    "midbottom": (0.5, 1),
    "bottomright": (1, 1),
}
ACROSS = {"left": 0, "centerx": 0.5, "right": 1}
DOWN = {"top": 0, "centery": 0.5, "bottom": 1}
ALIGNMENTS = {"left": 0, "center": 0.5, "right": 1}
OUTLINE_UNIT, SHADOW_UNIT = 1 / 24, 1 / 18  # times the size
ANGLE_STEP = 3  # in degrees
LARGEST_IN_A_BOX = 256


class Style(Struct, frozen=True):
    """The keywords that say how a text looks. `None` stands for the default, as in Pygame Zero."""

    fontname: Typeface | None = None
    fontsize: float = 24
    sysfontname: str | None = None
    antialias: bool = True
    bold: bool = False
    italic: bool = False
    underline: bool = False
    color: Any = WHITE
    background: Any = None
    width: float | None = None
    widthem: float | None = None
    lineheight: float = 1
    strip: bool = True
    align: Any = None
    owidth: float = 0
    ocolor: Any = BLACK
    shadow: Any = None
    scolor: Any = BLACK
    gcolor: Any = None
    alpha: float = 1
    cache: bool = True

    def font(self, size: float) -> Font:
        if self.sysfontname:
            font = SysFont(self.sysfontname, size, self.bold)
        else:
            font = Font(self.fontname, size)
        font.bold, font.italic, font.underline = self.bold, self.italic, self.underline
        return font


def write(
    surface: Surface, text: str, pos: Any = None, anchor: Any = None, angle: Any = 0, **given: Any
) -> None:
    """Draw a text, at `pos` or where a keyword such as `center` says."""
    x, y = (None, None) if pos is None else point_of(pos)
    across, down = (0, 0) if anchor is None else point_of(anchor)
    looks = {}
    for name, value in given.items():
        if value is None:
            continue
        if name in CORNERS:
            (x, y), (across, down) = point_of(value), CORNERS[name]
        elif name in ACROSS:
            x, across = point_of((value, 0))[0], ACROSS[name]
        elif name in DOWN:
            y, down = point_of((0, value))[1], DOWN[name]
        else:
            looks[name] = value
    if x is None or y is None:
        raise ScriptError(_("This text has no position: give it one, as in center=(400, 300)."))
    looks.setdefault("align", across)
    marks, width, height = _laid_out(_checked(text), _style_of(looks))
    if angle := angle and ANGLE_STEP * length_of(round(angle % 360 / ANGLE_STEP)):
        motion = Motion(*Motion(x, y, angle=angle).of(-across * width, -down * height), angle=angle)
    else:
        motion = Motion(round(x - across * width), round(y - down * height))
    for mark in marks:
        surface.add(mark.moved(motion))


def write_in_box(surface: Surface, text: str, rect: Any, anchor: Any = None, **given: Any) -> None:
    """Draw a text as large as it fits in a rectangle."""
    left, top, right, bottom = sides_of(rect)
    width, height = right - left, bottom - top
    across, down = anchor = (0.5, 0.5) if anchor is None else point_of(anchor)
    looks = {name: value for name, value in given.items() if value is not None and name != "angle"}
    size = _largest_size(_checked(text), _style_of(looks), width, height)
    pos = left + across * width, top + down * height
    write(surface, text, pos, anchor, **given | {"fontsize": size, "width": width})


def _checked(text: object) -> str:
    if not isinstance(text, str):
        message = _("{value} is not a text: to show a number, write str(number).")
        raise ScriptError(message.format(value=repr(text)))
    return text


def _style_of(looks: dict[str, Any]) -> Style:
    """Check the keywords, and make them fit to be a key in a cache."""
    for name, value in looks.items():
        if name in ("color", "background", "ocolor", "scolor", "gcolor"):
            looks[name] = rgba(value)
        elif name == "shadow":
            looks[name] = point_of(value)
        elif name == "fontname":
            looks[name] = current.images.typeface(value)
        elif name in ("fontsize", "width", "widthem", "lineheight", "owidth", "alpha"):
            length_of(value)
        elif name == "align":
            looks[name] = ALIGNMENTS.get(value, value)
            if isinstance(looks[name], str):
                message = _('align is "left", "center" or "right", not {value}.')
                raise ScriptError(message.format(value=repr(value)))
        elif name not in Style.__struct_fields__:
            known = [*Style.__struct_fields__, *CORNERS, *ACROSS, *DOWN, "anchor", "angle", "pos"]
            message = _("A text has no keyword “{name}”.").format(name=name)
            raise ScriptError(with_suggestion(message, name, known))
    return Style(**looks)


@lru_cache(maxsize=512)
def _laid_out(text: str, style: Style) -> tuple[list[Mark], int, int]:
    """Give a text's marks, with its top left corner at (0, 0), and its width and height."""
    if style.color[3] == 0 and (style.owidth or style.shadow):
        raise needs_pixels(_("A text with clear letters"))
    size = round(style.fontsize)
    font = style.font(size)
    lines = _lines(text, font, style.widthem * size if style.widthem else style.width, style.strip)
    tops, width, height = _extent(lines, font, style.lineheight)
    dx, dy = (math.ceil(shift * size * SHADOW_UNIT) for shift in style.shadow or (0, 0))
    # Pygame Zero draws no outline on a text that has a shadow.
    outline = 0 if style.shadow else max(0, math.ceil(style.owidth * size * OUTLINE_UNIT))
    effects = {"outline": outline, "outline_color": style.ocolor, "gradient": style.gcolor}
    shadows, letters = [], []
    for line, top in zip(lines, tops, strict=True):
        x = outline + max(0, -dx) + round(style.align * (width - font.size(line)[0]))
        y = outline + max(0, -dy) + top
        if style.shadow:
            shadows += font.marks(line, x + dx, y + dy, style.scolor)
        letters += font.marks(line, x, y, style.color, **effects)
    width, height = width + abs(dx) + 2 * outline, height + abs(dy) + 2 * outline
    background = [Block(style.background, 0, 0, width, height)] if style.background else []
    opacity = min(1, max(0, style.alpha))
    return [mark.faded(opacity) for mark in (*background, *shadows, *letters)], width, height


def _lines(text: str, font: Font, width: float | None, strip: bool) -> list[str]:
    """Break a text at its line ends, and before each word that would go beyond a width."""
    lines = []
    for paragraph in text.replace("\t", "    ").replace("\r", "").split("\n"):
        line, *words = re.split("(?<=[^ ])(?= )", paragraph.rstrip(" ") if strip else paragraph)
        for word in words:  # each starts with its spaces
            if width is None or font.size(line + word)[0] <= width:
                line += word
            else:
                lines.append(line)
                line = word.lstrip(" ")
        lines.append(line)
    return lines


def _extent(lines: list[str], font: Font, lineheight: float) -> tuple[list[int], int, int]:
    """Give the top of each line, and the width and the height of all."""
    tops = [round(number * font.get_linesize() * lineheight) for number in range(len(lines))]
    return tops, max(font.size(line)[0] for line in lines), tops[-1] + font.get_height()


@lru_cache(maxsize=256)
def _largest_size(text: str, style: Style, width: int, height: int) -> int:
    def is_too_large(size: int) -> bool:
        font = style.font(size)
        _tops, across, down = _extent(_lines(text, font, width, True), font, style.lineheight)
        return across > width or down > height

    return max(1, bisect_right(range(1, LARGEST_IN_A_BOX + 1), False, key=is_too_large))
