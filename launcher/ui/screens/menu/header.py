"""The top of the menu: Borne's logo, who is playing, and the options."""

import math
from functools import partial
from itertools import pairwise

from launcher.contract.drawing import palette
from launcher.contract.translation import _
from launcher.ui.destinations import ToOptions, ToPlayers, ToProblems
from launcher.ui.toolkit.layout import REST, columns
from launcher.ui.toolkit.screen import Navigator
from launcher.ui.toolkit.text_fitting import likely_width
from launcher.ui.toolkit.widgets import LARGE, NORMAL, Button, Ui

LOGO_WIDTH = 166  # with Borne's name


def draw_header(ui: Ui, navigator: Navigator, player: str, has_problems: bool) -> None:
    """Draw the buttons from the right, then the logo. A small screen has signs for words."""
    viewport, room = ui.viewport, ui.viewport.header
    side, gap = room.height, 6 if viewport.is_small else 12
    to_options = partial(navigator.go, ToOptions())
    if viewport.is_small:
        if has_problems:
            room, box = columns(room, REST, side, gap=gap)
            ui.hotspot("problems", Button(box, partial(navigator.go, ToProblems())), palette.RED)
            ui.label("!", box, LARGE, palette.BACKGROUND, align="center", bold=True)
        room, box = columns(room, REST, side, gap=gap)
        ui.hotspot("options", Button(box, to_options))
        _draw_cog(ui, *box.center)
    else:
        if viewport.kind == "window":
            room, box = columns(room, REST, 120, gap=gap)
            ui.button("quit", _("Quit"), box, navigator.quit)
        room, box = columns(room, REST, 120, gap=gap)
        ui.button("options", _("Options"), box, to_options)

    width = min(likely_width(player, NORMAL) + 56, 280, room.width - LOGO_WIDTH - gap)
    room, box = columns(room, REST, max(width, 110), gap=gap)
    ui.hotspot("player", Button(box, partial(navigator.go, ToPlayers())))
    figure, name, _margin = columns(box, 38, REST, 6)
    _draw_figure(ui, *figure.center)
    ui.caption(player, name)
    logo, title = columns(room, 46, REST, gap=8)
    _draw_cabinet(ui, logo.x, logo.center[1] - 21)
    ui.caption("Borne", title, LARGE, bold=True)


def _draw_figure(ui: Ui, x: float, y: float) -> None:
    """Draw a head and shoulders, which stand for the player."""
    ui.canvas.circle(x, y + 5, 5, palette.TEXT)
    ui.canvas.rect(x - 9, y - 10, 18, 9, palette.TEXT, radius=4)


def _draw_cog(ui: Ui, x: float, y: float) -> None:
    for tooth in range(4):
        dx, dy = 11 * math.cos(tooth * math.pi / 4), 11 * math.sin(tooth * math.pi / 4)
        ui.canvas.line(x - dx, y - dy, x + dx, y + dy, palette.TEXT, 4)
    ui.canvas.circle(x, y, 8, palette.TEXT)
    ui.canvas.circle(x, y, 4, palette.RAISED)


def _draw_cabinet(ui: Ui, x: float, y: float) -> None:
    """Draw Borne's logo: an arcade cabinet with a face on its screen."""
    canvas = ui.canvas
    canvas.rect(x + 2, y - 6, 40, 54, palette.RED, radius=7)
    canvas.rect(x + 6, y + 39, 32, 5, palette.GOLD, radius=2)
    canvas.rect(x + 6, y + 12, 32, 24, palette.BACKGROUND, radius=5)
    for eye in (x + 16, x + 28):
        canvas.rect(eye - 2, y + 24, 4, 7, palette.GREEN, radius=2)
    for start, end in pairwise([(15, 20), (19, 17), (25, 17), (29, 20)]):
        canvas.line(x + start[0], y + start[1], x + end[0], y + end[1], palette.GREEN, 2)
    canvas.rect(x - 1, y - 1, 46, 9, palette.OUTLINE, radius=3)
    canvas.circle(x + 11, y + 8, 4, palette.GOLD)
    for button in (x + 27, x + 35):
        canvas.circle(button, y + 4, 2.5, palette.BLUE)
