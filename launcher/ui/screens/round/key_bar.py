"""The bar under a round: the best to beat or whose turn it is, and the keys."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from launcher.contract.drawing import palette
from launcher.contract.drawing.canvas import Canvas
from launcher.contract.drawing.geometry import Box
from launcher.contract.player import name_key, short_name
from launcher.contract.seat import Seat
from launcher.contract.translation import _
from launcher.host.bindings import Binding
from launcher.host.hidden_best import HiddenBest
from launcher.host.live import ranking_of
from launcher.host.seat_keys import KEY_SETS
from launcher.rounds.round import Round
from launcher.storage.history.rows import RoundEntry
from launcher.ui.screens.round.game_buttons import buttons_of
from launcher.ui.screens.round.game_input import MOUSE, GameInput
from launcher.ui.toolkit.key_labels import (
    SWAPPED_LETTERS,
    action_label,
    device_label,
    key_label,
    keys_label,
    keys_on,
    pointer_lines,
)
from launcher.ui.toolkit.layout import (
    REST,
    KeyboardLayout,
    centred,
    columns,
    padded,
    rows,
    weighted_columns,
)
from launcher.ui.toolkit.text_fitting import likely_width
from launcher.ui.toolkit.widgets import SMALL, Button, Callback, Ui

WIDEST_REMINDER = 160
MOST_REMINDERS = 10  # of a game's own, that the bar has room for
KEPT_REMINDERS = 7  # if it has more, these stay, and one button opens the whole list
BEST_WIDTH, TURN_WIDTH, STATUS_HEIGHT = 104, 190, 44
MOST_KEYS = 16  # that the bar lists, for all seats together


class Reminder(NamedTuple):
    """A key and what it does. It is also a button, for those who only have a mouse."""

    label: str
    key: str
    press: Callback = lambda: None
    seat: int | None = None  # whose keys it lists


def draw_key_bar(
    ui: Ui,
    input: GameInput,
    frame: Canvas,
    best: RoundEntry | HiddenBest | None,
    launcher_reminders: list[Reminder],
    open_controls: Callback,
) -> None:
    """Draw the best to beat or whose turn it is, then the game's keys, then the launcher's."""
    round, room = input.round, padded(ui.viewport.bar, 4, 0 if ui.viewport.is_small else 2.5)
    if best and not ui.viewport.is_narrow:
        box, room = columns(room, BEST_WIDTH, REST, gap=4)
        _draw_best(ui, box, best, round)
    elif seat := _seat_to_play(round):
        box, room = columns(room, min(TURN_WIDTH, room.width / 3), REST, gap=4)
        _draw_turn(ui, box, seat)
    lists_seats = len(input.active_people) > 1
    if lists_seats:
        reminders = _seat_reminders(input, ui.viewport.keyboard)
    else:
        reminders = action_reminders(input, frame, ui.viewport.keyboard)
    if len(reminders) > MOST_REMINDERS:
        left_out = len(reminders) - KEPT_REMINDERS
        reminders[KEPT_REMINDERS:] = [Reminder(_("Controls"), f"+{left_out}", open_controls)]
    reminders += launcher_reminders
    if ui.viewport.is_small and sum(map(_width_of, reminders)) > room.width:
        label = _("Controls")  # it leads to the keys that the bar has no room for
        reminders = [Reminder(label, label, open_controls), launcher_reminders[0]]
    widest = WIDEST_REMINDER * (1.5 if lists_seats else 1)
    bar = centred(room, min(room.width, widest * len(reminders)), room.height)
    weights = [_width_of(reminder) for reminder in reminders]
    for index, box in enumerate(weighted_columns(bar, weights, gap=5)):
        _draw_reminder(ui, f"chip {index}", reminders[index], box)


def _width_of(reminder: Reminder) -> float:
    """Estimate the room that a reminder needs, with its margins and its seat's mark."""
    texts = [likely_width(text, SMALL) for text in (reminder.label, reminder.key)]
    return max(*texts, 36) + 16 + (0 if reminder.seat is None else 28)


def draw_status(ui: Ui, round: Round, picture: Box, best: RoundEntry | HiddenBest | None) -> None:
    """On a touch screen, which has no bar, use the corner that the picture leaves free, if any."""
    top = rows(ui.viewport.whole, STATUS_HEIGHT)[0]
    is_free_above = picture.y + picture.height <= top.y
    corner = padded(columns(top, top.width if is_free_above else picture.x)[0], 4, 4)
    has_room = corner.width >= BEST_WIDTH
    if seat := _seat_to_play(round):
        ui.canvas.rect(picture.x, picture.y, picture.width, picture.height, seat.color, outline=3)
        if has_room:
            _draw_turn(ui, corner, seat)
    elif best and has_room:
        _draw_best(ui, corner, best, round)


def _seat_to_play(round: Round) -> Seat | None:
    return round.context.turn if len(round.seats) > 1 else None


def _draw_best(ui: Ui, box: Box, best: RoundEntry | HiddenBest, round: Round) -> None:
    label, score = rows(padded(box, 4), 16, REST)
    if isinstance(best, HiddenBest):
        ui.label(_("Other rules"), label, SMALL - 1, palette.MUTED)
        ui.label(best.score, score, color=palette.MUTED)
        return
    is_own = name_key(best.player) == name_key(round.player)
    ui.label(_("Your best") if is_own else short_name(best.player), label, SMALL - 1, palette.MUTED)
    ui.label(ranking_of(round).format(best.score), score, color=palette.GOLD)


def _draw_turn(ui: Ui, box: Box, seat: Seat) -> None:
    ui.canvas.mark(seat, box.x + 14, box.center[1], 10)
    label, name = rows(columns(box, 32, REST)[1], 16, REST)
    ui.label(_("To play"), label, SMALL - 1, palette.MUTED)
    ui.label(short_name(seat.name, 20), name, color=seat.color)


def _draw_reminder(ui: Ui, name: str, reminder: Reminder, box: Box) -> None:
    ui.hotspot(name, Button(box, reminder.press, mouse_only=True), palette.PANEL)
    if reminder.seat is not None:
        mark, box = columns(box, 28, REST)
        ui.canvas.mark(reminder.seat, mark.x + 17, mark.center[1], 8)
    if reminder.label == reminder.key:  # an action that is named after its key
        ui.label(reminder.key, padded(box, 3), SMALL, align="center")
        return
    key, label = rows(padded(box, 3, 1.5), REST, REST)
    ui.label(reminder.key, key, SMALL - 1, align="center")
    ui.label(reminder.label, label, SMALL - 1, palette.MUTED, align="center")


def _shown(bindings: Sequence[Binding], round: Round) -> list[Binding]:
    """Leave out the actions that the game hides for now."""
    return [binding for binding in bindings if binding.action not in round.context.hidden_actions]


def action_reminders(
    input: GameInput, frame: Canvas, keyboard: KeyboardLayout | None
) -> list[Reminder]:
    """Give one reminder for each action, where only one person plays at a time."""
    if not input.keys.devices:  # only bots play
        return []
    bindings = input.keys.bindings_for(input.active_people[0], input.turn)
    has_only_buttons = not (bindings or input.takes_text) and bool(buttons_of(frame))
    lines = pointer_lines(bindings) if input.wants_pointer or has_only_buttons else []
    reminders = [Reminder(label, keys) for label, keys in lines]
    for binding in _shown(bindings, input.round):
        press = partial(input.hold, MOUSE, [binding.action])
        key = keys_label(keys_on(keyboard, binding.keys), most=1)
        reminders.append(Reminder(action_label(binding), key, press))
    return reminders


def _seat_reminders(input: GameInput, keyboard: KeyboardLayout | None) -> list[Reminder]:
    """Give one reminder for each person, with their keys or their pad."""
    reminders = []
    for seat, device in input.keys.devices.items():
        is_typist = device in KEY_SETS
        keys = _keyboard_summary(input, seat, keyboard) if is_typist else device_label(device)
        reminders.append(Reminder(short_name(input.round.seats[seat].name), keys, seat=seat))
    return reminders


def _keyboard_summary(input: GameInput, seat: int, keyboard: KeyboardLayout | None) -> str:
    keys = input.keys
    choices = [binding.keys for binding in _shown(keys.by_seat[seat], input.round)]
    if input.has_seat_pointers:
        choices += keys.pointer_keys.get(seat, {}).values()
    labels = [_first_key_label(keys_on(keyboard, choice)) for choice in choices if choice]
    if input.has_seat_pointers and seat == keys.mouse_seat:
        labels.insert(0, _("Mouse"))
    return "  ".join(labels[: MOST_KEYS // len(keys.devices)])


def _first_key_label(keys: Sequence[str]) -> str:
    """Name the first of these keys. On a keyboard that is not known, W may be Z: it gets both."""
    is_one_key = set(keys[:2]) in SWAPPED_LETTERS
    return "/".join(map(key_label, keys[:2] if is_one_key else keys[:1]))
