"""The pause: a panel of buttons beside the game's picture, which stays whole and in sight."""

from collections.abc import Sequence
from functools import partial
from math import ceil

from launcher.contract.drawing import palette
from launcher.contract.drawing.geometry import Box
from launcher.contract.player import GUEST_NAMES
from launcher.contract.translation import _, labelled
from launcher.host.live import LiveRound
from launcher.host.mode_settings import has_settings
from launcher.loading.resolve import settings_owners
from launcher.ui.destinations import ToOptions, ToSettings
from launcher.ui.screens.dialogs.choices import BUTTON_HEIGHT, GAP, Choice, draw_choices
from launcher.ui.screens.dialogs.message import tell
from launcher.ui.screens.round.game_input import GameInput
from launcher.ui.screens.round.game_touch import gesture_lines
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


def gestures(navigator: Navigator, input: GameInput) -> list[Choice]:
    """Give the button that lists a game's own gestures, if it has any and the screen is touched."""
    lines = [labelled(*line) for line in gesture_lines(input)] if navigator.viewport.touch else []
    show = partial(tell, navigator, _("Gestures"), "\n".join(lines))
    return [Choice("gestures", _("Gestures"), show)] if lines else []


def draw_pause(ui: Ui, choices: Sequence[Choice]) -> Box:
    """Draw the panel. Gives the room that it leaves for the picture."""
    picture, panel, title, *boxes = _layout(ui.viewport, len(choices))
    ui.panel(panel, radius=0)
    if title.height >= TITLE_HEIGHT:  # a phone's keyboard may leave room for the buttons only
        ui.label(_("Paused"), title, LARGE, palette.GOLD, align="center", bold=True)
    draw_choices(ui, choices, boxes)
    return picture


def _layout(viewport: Viewport, count: int) -> list[Box]:
    """Give the boxes of the picture, of the panel, and of its title and so many buttons."""
    if viewport.is_short:  # in a column, beside the picture
        picture, panel = columns(viewport.whole, REST, SIDE_PANEL_WIDTH)
        room = padded(panel, PADDING, PADDING)
        height = min(BUTTON_HEIGHT, room.height / count - GAP)
        return [picture, panel, *rows(room, REST, *[height] * count, gap=GAP)]
    if viewport.is_narrow:  # two by two, under it
        height = TITLE_HEIGHT + ceil(count / 2) * (GAP + BUTTON_HEIGHT)
        picture, panel = rows(viewport.whole, REST, height + 2 * PADDING)
        room = padded(panel, PADDING, PADDING)
        title, *lines = rows(room, TITLE_HEIGHT, *[REST] * ceil(count / 2), gap=GAP)
        alone = [lines.pop(0)] if count % 2 else []
        pairs = [box for line in lines for box in columns(line, REST, REST, gap=GAP)]
        return [picture, panel, title, *alone, *pairs]
    picture, panel = rows(viewport.whole, REST, BUTTON_HEIGHT + 2 * PADDING)
    room = padded(panel, PADDING, PADDING)
    return [picture, panel, *columns(room, TITLE_WIDTH, *[REST] * count, gap=PADDING)]
