"""The top of the menu: Borne's logo, who is playing, and the options."""

import math
from functools import partial
from itertools import pairwise

from launcher.contract.drawing import palette
from launcher.contract.drawing.geometry import Box
from launcher.contract.translation import _
from launcher.ui.destinations import ToOptions, ToPlayers, ToProblems
from launcher.ui.toolkit.layout import FINGER, REST, columns
from launcher.ui.toolkit.screen import Navigator
from launcher.ui.toolkit.widgets import LARGE, Button, Ui


def draw_header(ui: Ui, navigator: Navigator, player: str, has_problems: bool) -> None:
    """Draw the buttons, then the logo in the room that they leave."""
    if ui.viewport.is_small:
        room = _draw_signs(ui, navigator, player, has_problems)
    else:
        room = _draw_buttons(ui, navigator, player)
    logo, title = columns(room, 46, REST, gap=8)
    _draw_cabinet(ui, logo.x, logo.center[1] - 21)
    ui.caption("Borne", title, LARGE, bold=True)


def _draw_buttons(ui: Ui, navigator: Navigator, player: str) -> Box:
    has_quit = ui.viewport.kind == "window"
    widths = [REST, 280, 120] + ([120] if has_quit else [])
    room, name, options, *quit = columns(ui.viewport.header, *widths, gap=12)
    label = _("Player: {name}").format(name=player)
    ui.button("player", label, name, partial(navigator.go, ToPlayers()))
    ui.button("options", _("Options"), options, partial(navigator.go, ToOptions()))
    if has_quit:
        ui.button("quit", _("Quit"), quit[0], navigator.quit)
    return room


def _draw_signs(ui: Ui, navigator: Navigator, player: str, has_problems: bool) -> Box:
    """Draw the buttons of a small screen, which has signs in place of words."""
    header = ui.viewport.header
    widths = [REST, 116 if ui.viewport.is_narrow else 240, FINGER] + [FINGER] * has_problems
    room, who, options, *problems = columns(header, *widths, gap=6)
    ui.hotspot("player", Button(who, partial(navigator.go, ToPlayers())))
    figure, name, _margin = columns(who, 34, REST, 4)
    _draw_figure(ui, *figure.center)
    ui.caption(player, name)
    ui.hotspot("options", Button(options, partial(navigator.go, ToOptions())))
    _draw_cog(ui, *options.center)
    if has_problems:
        ui.hotspot(
            "problems", Button(problems[0], partial(navigator.go, ToProblems())), palette.RED
        )
        ui.label("!", problems[0], LARGE, palette.BACKGROUND, align="center", bold=True)
    return room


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
