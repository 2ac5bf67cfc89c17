"""What the launcher draws over a round in play: pointers, the start, gestures and notes."""

from launcher.contract.drawing import palette
from launcher.contract.drawing.colors import Color
from launcher.contract.drawing.geometry import Box
from launcher.contract.translation import _
from launcher.ui.screens.round.game_buttons import light_up
from launcher.ui.screens.round.game_input import GameInput
from launcher.ui.toolkit.layout import REST, Inset, centred, columns, padded, rows, stacked
from launcher.ui.toolkit.text_fitting import likely_width
from launcher.ui.toolkit.widgets import NORMAL, SMALL, Callback, Ui, tinted

GESTURE_LINE, COUNTDOWN_RADIUS = 18, 46


def draw_pointers(ui: Ui, input: GameInput, inset: Inset) -> None:
    """Draw the ring among the game's buttons, and each pointer that the system does not show."""
    if button := input.selected_button():
        ui.ring(inset.camera.outer(button.box_on_canvas), palette.GOLD)
    for pointer in input.pointers_in_use():
        position = pointer.position_for_view
        if position and not pointer.clicks:
            light_up(inset.frame, *position)
        on_screen = inset.camera.outer(Box(*pointer.exact_position, 0, 0)).center
        if pointer.seat is not None:
            _draw_arrow(ui, *on_screen, input.round.seats[pointer.seat].color)
        elif position and pointer.is_steered:
            _draw_arrow(ui, *on_screen, palette.TEXT)
        ui.is_moving |= pointer.is_moving


def _draw_arrow(ui: Ui, x: float, y: float, fill: str) -> None:
    """Draw an arrow with a dark border, whose tip is at this point."""
    for color, border in [(palette.BACKGROUND, 2), (fill, 0)]:
        corners = [(x, y), (x, y - 19), (x + 6, y - 14), (x + 14, y - 14)]
        ui.canvas.polygon(corners, color)
        for start, end in zip(corners, corners[1:] + corners[:1], strict=True):
            ui.canvas.line(*start, *end, color, 1 + 2 * border)


def draw_start(ui: Ui, key: str, awaited_player: str, start: Callback) -> None:
    """Draw the button that starts the round, and call the player who was handed it, if any."""
    stage = ui.viewport.stage
    lower_half = rows(stage, REST, stage.height * 0.45)[1]
    box = centred(lower_half, min(320, stage.width - 48), 52)
    label = _("Tap to start") if ui.viewport.touch else _("Press {key} to start").format(key=key)
    ui.button("start", label, box, start, main=True)
    if awaited_player:
        call = Box(stage.x, box.y - 56, stage.width, 44)
        _draw_note(ui, _("{name}'s turn").format(name=awaited_player), call)


def draw_countdown(ui: Ui, number: int) -> None:
    x, y = ui.viewport.stage.center
    ui.canvas.circle(x, y, COUNTDOWN_RADIUS, tinted(palette.BACKGROUND, 230))
    ui.canvas.circle(x, y, COUNTDOWN_RADIUS, palette.GOLD, outline=3)
    ui.canvas.text(number, x, y, 44, palette.GOLD, align="center", bold=True)


def draw_gestures(ui: Ui, lines: list[tuple[str, str]], is_raised: bool) -> None:
    """List each gesture beside its action, in the stage's middle or raised above a countdown."""
    stage, height = ui.viewport.stage, len(lines) * GESTURE_LINE + 12
    if is_raised:
        stage = rows(stage, REST, height, stage.height / 2 + COUNTDOWN_RADIUS + 6)[1]
    panel = centred(stage, min(stage.width - 8, 280), height)
    ui.panel(panel, palette.RAISED)
    boxes = stacked(padded(panel, 6, 6), GESTURE_LINE)
    for (gesture, action), box in zip(lines, boxes, strict=False):
        left, right = columns(box, REST, REST, gap=12)
        ui.label(gesture, left, SMALL, palette.GOLD, align="right")
        ui.label(action, right, SMALL)


def draw_restart(ui: Ui, key: str, share: float) -> None:
    """Fill the bar as the restart key is held. `share` goes from 0 to 1."""
    bar = ui.viewport.bar
    ui.panel(bar, radius=0)
    ui.panel(columns(bar, bar.width * share)[0], tinted(palette.GOLD, 90), radius=0)
    ui.label(_("Hold {key} to start again").format(key=key), bar, align="center")
    ui.is_moving = True


def draw_pause_notes(ui: Ui, room: Box, reason: str, is_interrupted: bool) -> None:
    """Say why the round has paused by itself, and how to go on."""
    _picture, above, below, _margin = rows(room, REST, 56, 56, 0, gap=6)
    if reason:
        _draw_note(ui, reason, above, palette.GOLD)
    if is_interrupted and ui.viewport.touch:
        _draw_note(ui, _("Tap Resume to go on"), below)
    elif is_interrupted:
        _draw_note(ui, _("Esc or Start: resume   ·   Tab or Back: the other choices"), below)


def _draw_note(ui: Ui, text: str, row: Box, color: Color = palette.TEXT) -> None:
    """Write a text on a dark strip that is only as large as it needs, in the middle of a row."""
    wanted = likely_width(text, NORMAL) + 32
    is_one_line = wanted <= row.width - 24
    box = centred(row, min(wanted, row.width - 24), 32 if is_one_line else row.height)
    ui.panel(box, tinted(palette.BACKGROUND, 230))
    ui.caption(text, padded(box, 10), color=color, align="center")
