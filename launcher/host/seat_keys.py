"""Shares out the keyboard, the mouse and the pads among the seats of a round."""

from collections.abc import Collection, Mapping, Sequence

from msgspec.structs import replace

from launcher.contract.keys import DPAD, is_pad
from launcher.host.bindings import Binding, arrows_of

# For those who share a keyboard: up, down, left and right, then keys for the other actions.
# "W/Z" is one key, as QWERTY and AZERTY name it. Shift comes late: on Windows, five presses of it
# open a dialog.
KEY_SETS = {
    "left": "W/Z S A/Q D Space C V F E X Tab LShift LCtrl",
    "arrows": "Up Down Left Right Enter P O M Backspace RShift RCtrl Delete End",
    "middle": "I K J L U H N B Y G T",
    "numpad": "Num8/NumUp Num5/Num2/NumDown Num4/NumLeft Num6/NumRight "
    "Num0 Num7 Num9 Num1 Num3 NumAdd NumSubtract NumMultiply NumDivide",
}
# The keys that steer a pointer, by the key that each stands for: an arrow, Enter for a click, or
# Backspace for a right click.
PointerKeys = dict[str, tuple[str, ...]]
ChosenKeys = dict[str, tuple[str, ...]]  # by action, in place of those that a key set gives


class SeatKeys:
    """The keys of each seat that a person has. A device is a key set, or a pad such as "Pad1".

    Everyone plays with their own controls, except those who share the keyboard in real time:
    each of them gets a key set, whose keys they may change.
    """

    def __init__(
        self,
        controls: Mapping[int, list[Binding]],
        devices: Mapping[int, str],
        reserved: Collection[str] = (),
        stranded: Collection[int] = (),
        chosen: Mapping[int, ChosenKeys] | None = None,
    ) -> None:
        """Share out all keys but the `reserved` ones. The `stranded` seats have lost their pad."""
        self.controls, self.devices = controls, dict(devices)
        typists = [seat for seat, device in devices.items() if device in KEY_SETS]
        not_stranded = [seat for seat in typists if seat not in stranded]
        sharers = typists if len(typists) > 1 else []
        if len(not_stranded) == 1:
            # Whoever had the keyboard to themselves keeps their keys, if enough sets are free.
            free_sets = _key_sets_free_of(controls[not_stranded[0]])
            if len(free_sets) >= len(stranded):
                self.devices.update(zip(stranded, free_sets, strict=False))
                sharers = list(stranded)
        # The mouse, and the keys that are nobody's, go to the first person at the keyboard.
        at_the_keyboard = not_stranded or typists or list(devices)
        self.mouse_seat = at_the_keyboard[0] if at_the_keyboard else None
        self.by_seat: dict[int, list[Binding]] = {}  # for when all play at once
        self.pointer_keys: dict[int, PointerKeys] = {}  # only of those who share the keyboard
        for seat, device in self.devices.items():
            if seat in sharers:
                dealt = _deal_key_set(controls[seat], device, reserved)
                self.by_seat[seat], self.pointer_keys[seat] = dealt
            elif len(devices) > 1:
                self.by_seat[seat] = [_on_device(binding, device) for binding in controls[seat]]
            else:
                self.by_seat[seat] = controls[seat]
        self._put_in({seat: keys for seat, keys in (chosen or {}).items() if seat in sharers})

    def _put_in(self, chosen: Mapping[int, ChosenKeys]) -> None:
        """Give the sharers the keys that they have chosen. Those leave every key set."""
        taken = {
            key for by_action in chosen.values() for keys in by_action.values() for key in keys
        }
        for seat, by_action in chosen.items():
            bindings = self.by_seat[seat]
            for index, binding in enumerate(bindings):
                left = tuple(key for key in binding.keys if key not in taken)
                bindings[index] = replace(binding, keys=by_action.get(binding.action, left))

    def has_key_set(self, seat: int) -> bool:
        """Whether a seat plays with a key set, and not with its person's own controls."""
        return seat in self.pointer_keys

    def seat_of(self, key: str, turn: int | None) -> int | None:
        """Give the seat that a key, a pad button or a mouse button speaks for now, if any."""
        owner = self._owner_of_pad(key.partition(":")[0]) if is_pad(key) else None
        if turn is not None:
            may_move = turn in self.devices and owner in (None, turn)
            return turn if may_move else None
        if owner is not None:
            return owner
        for seat, bindings in self.by_seat.items():
            if any(binding.uses(key) for binding in bindings):
                return seat
        return self.mouse_seat

    def _owner_of_pad(self, pad: str) -> int | None:
        return next((seat for seat, device in self.devices.items() if device == pad), None)

    def owner_of_key_set(self, key: str) -> int | None:
        """Give the seat whose key set has this key, whether or not an action is on it."""
        for seat in self.pointer_keys:  # it may have been chosen from another set
            if any(binding.uses(key) for binding in self.by_seat[seat]):
                return seat
        for seat in self.pointer_keys:
            if key in _names_in(self.devices[seat]):
                return seat
        return None

    def bindings_for(self, seat: int, turn: int | None) -> list[Binding]:
        """Give a seat's keys. Where seats take turns, each has the whole keyboard in its turn."""
        return self.by_seat[seat] if turn is None else self.controls[seat]

    def all_bindings(self, turn: int | None) -> list[Binding]:
        return [binding for seat in self.devices for binding in self.bindings_for(seat, turn)]


def _names_in(key_set: str) -> list[str]:
    return KEY_SETS[key_set].replace("/", " ").split()


def _key_sets_free_of(bindings: Sequence[Binding]) -> list[str]:
    used = {key for binding in bindings for key in binding.keys}
    return [key_set for key_set in KEY_SETS if used.isdisjoint(_names_in(key_set))]


def _on_device(binding: Binding, device: str) -> Binding:
    """Keep only a binding's keys of the keyboard, or only its buttons, on this one pad."""
    if device in KEY_SETS:
        keys = [key for key in binding.keys if not is_pad(key)]
    else:
        keys = [f"{device}:{key.partition(':')[2]}" for key in binding.keys if is_pad(key)]
    return replace(binding, keys=tuple(keys))


def _deal_key_set(
    bindings: Sequence[Binding], key_set: str, reserved: Collection[str]
) -> tuple[list[Binding], PointerKeys]:
    """Give each action a key of the set, and the seat's pointer the keys that are left.

    What the game has on the arrows goes on the set's four directions, and the rest in order.
    """
    keys = [tuple(names.split("/")) for names in KEY_SETS[key_set].split()]
    directions = dict(zip(DPAD, keys, strict=False))
    spare = (names for names in keys[len(DPAD) :] if names[0] not in reserved)
    arrows, dealt = arrows_of(bindings), []
    for binding in bindings:
        arrow = arrows.get(binding.action)
        dealt.append(replace(binding, keys=directions.pop(arrow) if arrow else next(spare, ())))
    click = next(spare, ())
    pointer_keys = {arrow: directions.get(arrow) or next(spare, ()) for arrow in DPAD}
    return dealt, pointer_keys | {"Enter": click, "Backspace": next(spare, ())}
