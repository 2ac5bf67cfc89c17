"""The bar under a round in play: the keys, and the best to beat or whose turn it is."""

from functools import partial
from typing import NamedTuple

from launcher.contract.drawing import palette
from launcher.contract.drawing.geometry import Box
from launcher.contract.player import name_key
from launcher.contract.translation import _
from launcher.host.live import ranking_of
from launcher.host.seat_keys import KEY_SETS
from launcher.host.short_names import shortened
from launcher.rounds.round import Round
from launcher.storage.history.rows import Entry
from launcher.ui.game_input import GameInput
from launcher.ui.key_labels import device_label, key_label, keys_label, pointer_lines
from launcher.ui.layout import BAR, REST, centred, columns, padded, rows, shared
from launcher.ui.widgets import SMALL, Button, Press, Ui

WIDEST_REMINDER, MOST_KEYS = 160, 16  # the second, for all seats together


class Reminder(NamedTuple):
    """It is also a button, for those who only have a mouse."""

    label: str
    key: str
    press: Press = lambda: None
    seat: int | None = None  # whose keys it lists


def draw_key_bar(ui: Ui, input: GameInput, best: Entry | None, more: list[Reminder]) -> None:
    round, room = input.round, padded(BAR, 4, 2.5)
    if best:
        box, room = columns(room, 104, REST, gap=4)
        _draw_best(ui, box, best, round)
    elif len(round.seats) > 1 and (seat := round.context.turn):
        box, room = columns(room, 190, REST, gap=4)
        ui.canvas.mark(seat, box.x + 14, box.center[1], 10)
        label, name = rows(columns(box, 32, REST)[1], 16, REST)
        ui.label(_("To play"), label, SMALL - 1, palette.MUTED)
        ui.label(shortened(seat.name, 20), name, color=seat.color)
    has_own_keys = len(input.keys.devices) > 1 and round.context.turn is None
    reminders = (_of_seats(input) if has_own_keys else _of_actions(input)) + more
    widest = WIDEST_REMINDER * (1.5 if has_own_keys else 1)
    bar = centred(room, min(room.width, widest * len(reminders)), room.height)
    weights = [4.0 + max(len(one.label), len(one.key), 4) for one in reminders]
    for index, box in enumerate(shared(bar, weights, gap=5)):
        reminder = reminders[index]
        ui.hotspot(f"chip {index}", Button(box, reminder.press, mouse_only=True), palette.PANEL)
        if reminder.seat is not None:
            mark, box = columns(box, 28, REST)
            ui.canvas.mark(reminder.seat, mark.x + 17, mark.center[1], 8)
        key, label = rows(padded(box, 3, 1.5), REST, REST)
        ui.label(reminder.key, key, SMALL - 1, align="center")
        ui.label(reminder.label, label, SMALL - 1, palette.MUTED, align="center")


def _draw_best(ui: Ui, box: Box, best: Entry, round: Round) -> None:
    is_own = name_key(best.player) == name_key(round.player)
    label, score = rows(padded(box, 4), 16, REST)
    ui.label(_("Your best") if is_own else shortened(best.player), label, SMALL - 1, palette.MUTED)
    ui.label(ranking_of(round).format(best.score), score, color=palette.GOLD)


def _of_actions(input: GameInput) -> list[Reminder]:
    if not input.keys.devices:  # only bots play
        return []
    bindings = input.keys.bindings
    has_only_buttons = not (bindings or input.takes_text)
    lines = pointer_lines(bindings) if input.wants_pointer or has_only_buttons else []
    reminders = [Reminder(label, keys) for label, keys in lines]
    for one in bindings:
        if one.action not in input.round.context.hidden_actions:
            press = partial(input.hold, "Mouse left", [one.action])
            reminders.append(Reminder(one.label, keys_label(one.keys, most=1), press))
    return reminders


def _of_seats(input: GameInput) -> list[Reminder]:
    reminders, round = [], input.round
    for seat, device in input.keys.devices.items():
        own = [one for one in input.keys.by_seat[seat] if one.keys]
        own = [one for one in own if one.action not in round.context.hidden_actions]
        own = own[: MOST_KEYS // len(input.keys.devices)]
        keys = "  ".join("/".join(map(key_label, _spellings(one.keys))) for one in own)
        keys = keys if device in KEY_SETS else device_label(device, False)
        reminders.append(Reminder(shortened(round.seats[seat].name), keys, seat=seat))
    return reminders


def _spellings(keys: tuple[str, ...]) -> tuple[str, ...]:
    """Its first key; or both letters of a place that AZERTY names otherwise."""
    return keys[:2] if set(keys[:2]) in ({"W", "Z"}, {"A", "Q"}) else keys[:1]
