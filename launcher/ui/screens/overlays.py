"""What the launcher draws over a round in play, and under it."""

from collections.abc import Mapping
from typing import NamedTuple

from launcher.contract.drawing import palette
from launcher.contract.translation import _
from launcher.ui.layout import (
    BAR,
    FOOTER,
    REST,
    SCREEN,
    STAGE,
    centred,
    columns,
    padded,
    rows,
    stacked,
)
from launcher.ui.widgets import LARGE, SMALL, Button, Press, Ui

WIDEST_REMINDER = 160


class Reminder(NamedTuple):
    label: str
    key: str
    press: Press


def draw_key_bar(ui: Ui, reminders: list[Reminder]) -> None:
    """Each reminder of a key is also a button, for those who only have a mouse."""
    bar = centred(BAR, min(BAR.width, WIDEST_REMINDER * len(reminders)), 35)
    for index, cell in enumerate(columns(bar, *[REST] * len(reminders))):
        box, reminder = padded(cell, 3), reminders[index]
        ui.hotspot(f"chip {index}", Button(box, reminder.press, mouse_only=True), palette.PANEL)
        key, label = rows(padded(box, 3, 1.5), REST, REST)
        ui.label(reminder.key, key, SMALL - 1, align="center")
        ui.label(reminder.label, label, SMALL - 1, palette.MUTED, align="center")


def draw_pointer(ui: Ui, x: float, y: float) -> None:
    """In place of the system's, while keys or a pad move it."""
    for color, border in [(palette.BACKGROUND, 2), (palette.TEXT, 0)]:
        corners = [(x, y), (x, y - 19), (x + 6, y - 14), (x + 14, y - 14)]
        ui.canvas.polygon(corners, color)
        for start, end in zip(corners, corners[1:] + corners[:1], strict=True):
            ui.canvas.line(*start, *end, color, 1 + 2 * border)


def draw_start(ui: Ui, key: str, start: Press) -> None:
    box = centred(rows(STAGE, REST, 272)[1], 320, 52)
    ui.button("start", _("Press {key} to start").format(key=key), box, start, main=True)


def draw_pause(ui: Ui, choices: Mapping[str, tuple[str, Press]], interrupted: bool) -> None:
    """`choices` are the buttons by name, each with its label."""
    _above, panel = rows(centred(SCREEN, 320, SCREEN.height), 150, 110 + 64 * len(choices))
    title, buttons = rows(padded(panel, 32), 92, REST)
    ui.panel(SCREEN, palette.BACKGROUND + "90", radius=0)
    ui.panel(padded(panel, -2, -2), palette.OUTLINE, radius=14)
    ui.panel(panel)
    ui.label(_("Paused"), title, LARGE, align="center", bold=True)
    for (name, (label, press)), box in zip(choices.items(), stacked(buttons, 52, 12), strict=False):
        ui.button(name, label, box, press, main=name == "resume")
    if interrupted:
        ui.panel(BAR, radius=0)
        hint = _("Esc or Start: resume   ·   Tab or Back: the other choices")
        ui.label(hint, FOOTER, SMALL, align="center")
