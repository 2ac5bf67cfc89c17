"""A round's controls, for a front end that draws them as buttons on a touch screen."""

from launcher.contract.keys import is_pad
from launcher.contract.seat import COLORS
from launcher.contract.translation import _
from launcher.host.bindings import arrows_of
from launcher.ui.events import Touch, TouchKey, TouchSeat
from launcher.ui.game_input import GameInput


def touch_keys(input: GameInput, running: bool) -> Touch:
    round, keys, turn = input.round, input.keys, input.round.shared.turn
    numbers = list(keys.devices)[: None if turn is None else 1]  # who take turns share their keys
    seats = []
    for seat in numbers:
        bindings = keys.of(seat, turn)
        arrows = arrows_of(bindings)
        own = [
            TouchKey(one.label, key, arrows.get(one.action, ""))
            for one in bindings
            if one.action not in round.context.hidden_actions
            for key in [key for key in one.keys if not is_pad(key)][:1]
        ]
        seats.append(TouchSeat(own, COLORS[seat] if numbers[1:] else ""))
    seats = seats or [TouchSeat([], "")]
    seats[-1].keys.append(TouchKey(_("Pause"), "Escape", ""))
    return Touch(seats, running, input.takes_text)
