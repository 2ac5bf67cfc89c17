"""What the launcher draws over a round in play, and under it."""

from collections.abc import Mapping

from launcher.contract.drawing import palette
from launcher.contract.translation import _
from launcher.ui.layout import (
    BAR,
    REST,
    STAGE,
    centred,
    columns,
    padded,
    rows,
    shared,
)
from launcher.ui.widgets import SMALL, Press, Ui, tinted


def draw_pointer(ui: Ui, x: float, y: float) -> None:
    """In place of the system's, while keys or a pad move it."""
    for color, border in [(palette.BACKGROUND, 2), (palette.TEXT, 0)]:
        corners = [(x, y), (x, y - 19), (x + 6, y - 14), (x + 14, y - 14)]
        ui.canvas.polygon(corners, color)
        for start, end in zip(corners, corners[1:] + corners[:1], strict=True):
            ui.canvas.line(*start, *end, color, 1 + 2 * border)


def draw_start(ui: Ui, key: str, newcomer: str, start: Press) -> None:
    if newcomer:
        call = centred(rows(STAGE, REST, 140)[1], 440, 44)
        ui.panel(call, palette.RAISED)
        ui.label(_("{name}'s turn").format(name=newcomer), padded(call, 10), align="center")
    box = centred(rows(STAGE, REST, 272)[1], 320, 52)
    ui.button("start", _("Press {key} to start").format(key=key), box, start, main=True)


def draw_countdown(ui: Ui, number: int) -> None:
    x, y = STAGE.center
    ui.canvas.circle(x, y, 46, tinted(palette.BACKGROUND, 230))
    ui.canvas.circle(x, y, 46, palette.GOLD, outline=3)
    ui.canvas.text(number, x, y, 44, palette.GOLD, align="center", bold=True)


def draw_restart(ui: Ui, key: str, share: float) -> None:
    ui.panel(BAR, radius=0)
    ui.panel(columns(BAR, BAR.width * share)[0], tinted(palette.GOLD, 90), radius=0)
    ui.label(_("Hold {key} to start again").format(key=key), BAR, align="center")


def draw_pause(
    ui: Ui, choices: Mapping[str, tuple[str, Press]], interrupted: bool, trouble: str
) -> None:
    """All in the bar, so that the field is seen. `choices` are the buttons, each with its label."""
    ui.canvas.rect(STAGE.x, STAGE.y, STAGE.width, STAGE.height, palette.GOLD, outline=3)
    title, room = columns(padded(BAR, 6, 5), 96, REST, gap=4)
    ui.label(_("Paused"), title, color=palette.GOLD, align="center")
    boxes = shared(room, [4.0 + len(label) for label, _press in choices.values()], gap=7)
    for (name, (label, press)), box in zip(choices.items(), boxes, strict=True):
        ui.button(name, label, box, press, main=name == "resume", size=SMALL)
    if trouble:
        box = centred(rows(STAGE, REST, 130)[1], 400, 44)
        ui.panel(box, palette.RAISED)
        ui.label(trouble, padded(box, 10), color=palette.GOLD, align="center")
    if interrupted:
        hint = centred(rows(STAGE, REST, 44)[1], 560, 28)
        ui.panel(hint, palette.RAISED)
        text = _("Esc or Start: resume   ·   Tab or Back: the other choices")
        ui.label(text, padded(hint, 10), SMALL, align="center")
