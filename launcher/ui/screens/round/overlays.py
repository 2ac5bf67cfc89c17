"""What the launcher draws over a round in play: pointers, the start, the restart and the pause."""

from collections.abc import Mapping

from launcher.contract.drawing import palette
from launcher.contract.translation import _
from launcher.ui.toolkit.layout import REST, centred, columns, padded, rows, weighted_columns
from launcher.ui.toolkit.widgets import SMALL, Callback, Ui, tinted


def draw_pointer(ui: Ui, x: float, y: float, fill: str) -> None:
    """Draw an arrow with a dark border, whose tip is at this point."""
    for color, border in [(palette.BACKGROUND, 2), (fill, 0)]:
        corners = [(x, y), (x, y - 19), (x + 6, y - 14), (x + 14, y - 14)]
        ui.canvas.polygon(corners, color)
        for start, end in zip(corners, corners[1:] + corners[:1], strict=True):
            ui.canvas.line(*start, *end, color, 1 + 2 * border)


def draw_start(ui: Ui, key: str, awaited_player: str, start: Callback) -> None:
    """Draw the button that starts the round, and call the player who was handed it, if any."""
    if awaited_player:
        call = centred(rows(ui.viewport.stage, REST, 140)[1], 440, 44)
        ui.panel(call, palette.RAISED)
        ui.label(_("{name}'s turn").format(name=awaited_player), padded(call, 10), align="center")
    box = centred(rows(ui.viewport.stage, REST, 272)[1], 320, 52)
    ui.button("start", _("Press {key} to start").format(key=key), box, start, main=True)


def draw_countdown(ui: Ui, number: int) -> None:
    x, y = ui.viewport.stage.center
    ui.canvas.circle(x, y, 46, tinted(palette.BACKGROUND, 230))
    ui.canvas.circle(x, y, 46, palette.GOLD, outline=3)
    ui.canvas.text(number, x, y, 44, palette.GOLD, align="center", bold=True)


def draw_restart(ui: Ui, key: str, share: float) -> None:
    """Fill the bar as the restart key is held. `share` goes from 0 to 1."""
    bar = ui.viewport.bar
    ui.panel(bar, radius=0)
    ui.panel(columns(bar, bar.width * share)[0], tinted(palette.GOLD, 90), radius=0)
    ui.label(_("Hold {key} to start again").format(key=key), bar, align="center")


def draw_pause(
    ui: Ui, choices: Mapping[str, tuple[str, Callback]], is_interrupted: bool, reason: str
) -> None:
    """Draw the pause's buttons in the bar, so that the game stays in sight."""
    stage = ui.viewport.stage
    ui.canvas.rect(stage.x, stage.y, stage.width, stage.height, palette.GOLD, outline=3)
    title, room = columns(padded(ui.viewport.bar, 6, 5), 96, REST, gap=4)
    ui.label(_("Paused"), title, color=palette.GOLD, align="center")
    boxes = weighted_columns(room, [4.0 + len(label) for label, _press in choices.values()], gap=7)
    for (name, (label, press)), box in zip(choices.items(), boxes, strict=True):
        ui.button(name, label, box, press, main=name == "resume", size=SMALL)
    if reason:
        box = centred(rows(stage, REST, 130)[1], 400, 44)
        ui.panel(box, palette.RAISED)
        ui.label(reason, padded(box, 10), color=palette.GOLD, align="center")
    if is_interrupted:
        hint = centred(rows(stage, REST, 44)[1], 560, 28)
        ui.panel(hint, palette.RAISED)
        text = _("Esc or Start: resume   ·   Tab or Back: the other choices")
        ui.label(text, padded(hint, 10), SMALL, align="center")
