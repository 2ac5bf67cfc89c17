"""What the launcher draws over a round in play, and under it."""

from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

from launcher.contract.drawing import palette
from launcher.contract.player import name_key
from launcher.contract.translation import _
from launcher.host.live import ranking_of
from launcher.rounds.round import Round
from launcher.storage.history.rows import Entry
from launcher.ui.game_input import GameInput
from launcher.ui.key_labels import keys_label, pointer_lines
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
from launcher.ui.widgets import SMALL, Button, Press, Ui, tinted

WIDEST_REMINDER = 160


class Reminder(NamedTuple):
    label: str
    key: str
    press: Press


def reminders_of(input: GameInput) -> list[Reminder]:
    lines = pointer_lines(input.bindings) if input.wants_pointer else []
    reminders = [Reminder(label, keys, lambda: None) for label, keys in lines]
    for one in input.bindings:
        if one.action not in input.round.context.hidden_actions:
            press = partial(input.hold, "Mouse left", [one.action])
            reminders.append(Reminder(one.label, keys_label(one.keys, most=1), press))
    return reminders


def to_beat(best: Entry | None, round: Round) -> tuple[str, str] | None:
    """Whose it is, and its score."""
    if best is None:
        return None
    is_own = name_key(best.player) == name_key(round.player)
    return _("Your best") if is_own else best.player, ranking_of(round).format(best.score)


def draw_key_bar(ui: Ui, reminders: list[Reminder], best: tuple[str, str] | None) -> None:
    """Each reminder of a key is also a button, for those who only have a mouse."""
    room = padded(BAR, 4, 2.5)
    if best:
        target, room = columns(room, 104, REST, gap=4)
        label, score = rows(padded(target, 4), 16, REST)
        ui.label(best[0], label, SMALL - 1, palette.MUTED)
        ui.label(best[1], score, color=palette.GOLD)
    bar = centred(room, min(room.width, WIDEST_REMINDER * len(reminders)), room.height)
    weights = [4.0 + max(len(one.label), len(one.key), 4) for one in reminders]
    for index, box in enumerate(shared(bar, weights, gap=5)):
        reminder = reminders[index]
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


def draw_countdown(ui: Ui, number: int) -> None:
    x, y = STAGE.center
    ui.canvas.circle(x, y, 46, tinted(palette.BACKGROUND, 170))
    ui.canvas.circle(x, y, 46, palette.GOLD, outline=3)
    ui.canvas.text(number, x, y, 44, palette.GOLD, align="center", bold=True)


def draw_restart(ui: Ui, key: str, share: float) -> None:
    ui.panel(BAR, radius=0)
    ui.panel(columns(BAR, BAR.width * share)[0], tinted(palette.GOLD, 90), radius=0)
    ui.label(_("Hold {key} to start again").format(key=key), BAR, align="center")


def draw_pause(ui: Ui, choices: Mapping[str, tuple[str, Press]], interrupted: bool) -> None:
    """All in the bar, so that the field is seen. `choices` are the buttons, each with its label."""
    ui.canvas.rect(STAGE.x, STAGE.y, STAGE.width, STAGE.height, palette.GOLD, outline=3)
    title, room = columns(padded(BAR, 6, 5), 96, REST, gap=4)
    ui.label(_("Paused"), title, color=palette.GOLD, align="center")
    boxes = shared(room, [4.0 + len(label) for label, _press in choices.values()], gap=7)
    for (name, (label, press)), box in zip(choices.items(), boxes, strict=True):
        ui.button(name, label, box, press, main=name == "resume", size=SMALL)
    if interrupted:
        hint = centred(rows(STAGE, REST, 44)[1], 560, 28)
        ui.panel(hint, palette.RAISED)
        text = _("Esc or Start: resume   ·   Tab or Back: the other choices")
        ui.label(text, padded(hint, 10), SMALL, align="center")
