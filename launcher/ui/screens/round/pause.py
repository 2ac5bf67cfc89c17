"""The pause: a panel of buttons beside the game's picture, which stays whole and in sight."""

from collections.abc import Sequence
from functools import partial
from math import ceil

from launcher.contract.drawing import palette
from launcher.contract.drawing.geometry import Box
from launcher.contract.player import GUEST_NAMES
from launcher.contract.translation import _
from launcher.host.live import LiveRound
from launcher.host.mode_settings import has_settings
from launcher.loading.resolve import settings_owners
from launcher.ui.destinations import ToOptions, ToSettings
from launcher.ui.screens.dialogs.choices import (
    BUTTON_HEIGHT,
    GAP,
    Choice,
    draw_choices,
)
from launcher.ui.toolkit.layout import REST, Viewport, columns, padded, rows
from launcher.ui.toolkit.screen import Navigator, offers_controls
from launcher.ui.toolkit.widgets import LARGE, Callback, Ui

PADDING, TITLE_HEIGHT, TITLE_WIDTH = 12, 32, 150
SIDE_PANEL_WIDTH = 210


def adjustments(navigator: Navigator, live: LiveRound, open_controls: Callback) -> list[Choice]:
    """Give the buttons that lead to the settings, the controls and the volume."""
    spec, choices = live.round.spec, []
    if live.policy.follows_settings and has_settings(spec.game, spec.mode, spec.level):
        note = _("Changes count from the next round.")
        owner = settings_owners(spec.occupants)[spec.people[0]] if len(spec.people) == 1 else ""
        guest = owner if owner in GUEST_NAMES else ""  # a lone player is the current one
        settings = ToSettings(spec.game, spec.mode, note, spec.level, guest)
        choices.append(Choice("settings", _("Settings"), partial(navigator.go, settings)))
    if offers_controls(navigator):
        choices.append(Choice("controls", _("Controls"), open_controls))
    choices.append(Choice("options", _("Volume"), partial(navigator.go, ToOptions())))
    return choices


def draw_pause(ui: Ui, choices: Sequence[Choice]) -> Box:
    """Draw the panel. Gives the room that it leaves for the picture."""
    picture, panel = _split(ui.viewport, len(choices))
    ui.panel(panel, radius=0)
    title, *boxes = _places(ui.viewport, padded(panel, PADDING, PADDING), len(choices))
    if title.height >= TITLE_HEIGHT:  # a phone's keyboard may leave room for the buttons only
        ui.label(_("Paused"), title, LARGE, palette.GOLD, align="center", bold=True)
    draw_choices(ui, choices, boxes)
    return picture


def _split(viewport: Viewport, count: int) -> list[Box]:
    """Cut the screen into the picture's room and a panel for so many buttons."""
    if viewport.is_short:
        return columns(viewport.whole, REST, SIDE_PANEL_WIDTH)
    height = BUTTON_HEIGHT
    if viewport.is_narrow:
        height = TITLE_HEIGHT + ceil(count / 2) * (GAP + BUTTON_HEIGHT)
    return rows(viewport.whole, REST, height + 2 * PADDING)


def _places(viewport: Viewport, room: Box, count: int) -> list[Box]:
    """Give the title's box, then the buttons': in a column, two by two, or in a row."""
    if viewport.is_short:
        height = min(BUTTON_HEIGHT, room.height / count - GAP)
        return rows(room, REST, *[height] * count, gap=GAP)
    if not viewport.is_narrow:
        return columns(room, TITLE_WIDTH, *[REST] * count, gap=PADDING)
    title, *lines = rows(room, TITLE_HEIGHT, *[REST] * ceil(count / 2), gap=GAP)
    alone = [lines.pop(0)] if count % 2 else []
    return [title, *alone, *(box for line in lines for box in columns(line, REST, REST, gap=GAP))]
