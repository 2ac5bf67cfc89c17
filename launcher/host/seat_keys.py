"""Shares out the keyboard and the pads among the seats of a round."""

import re
from collections.abc import Collection, Mapping, Sequence

from msgspec.structs import replace

from launcher.contract.keys import DPAD, is_pad
from launcher.host.bindings import Binding, arrows_of

# For those who share a keyboard: up, down, left and right, then keys for the other actions.
# "W/Z" is one place on QWERTY and AZERTY. Shift comes late: five presses open a box on Windows.
KEY_SETS = {
    "left": "W/Z S A/Q D Space C V F E X Tab LShift LCtrl",
    "arrows": "Up Down Left Right Enter P O M Backspace RShift RCtrl Delete End",
    "middle": "I K J L U H N B Y G T",
    "numpad": "Num8/NumUp Num5/Num2/NumDown Num4/NumLeft Num6/NumRight "
    "Num0 Num7 Num9 Num1 Num3 NumAdd NumSubtract NumMultiply NumDivide",
}


class SeatKeys:
    def __init__(
        self,
        bindings: list[Binding],
        devices: Mapping[int, str],
        taken: Sequence[str] = (),
        stranded: Collection[int] = (),
    ) -> None:
        """`devices` has a key set or a pad, such as "Pad1", for each seat that a person has.

        The `stranded` have lost their pad in this round. If sets can be spared, only they change.
        """
        self.bindings, self.devices = bindings, dict(devices)
        self._typists = [seat for seat, device in devices.items() if device in KEY_SETS]
        settled = [seat for seat in self._typists if seat not in stranded]
        spare = _sets_free_of(bindings)
        self._has_usual_keys = settled if len(settled) == 1 and len(spare) >= len(stranded) else []
        if self._has_usual_keys:
            self.devices.update(zip(stranded, spare, strict=False))
        self.by_seat = {seat: self._own(seat, taken) for seat in devices}

    def _own(self, seat: int, taken: Sequence[str]) -> list[Binding]:
        device = self.devices[seat]
        if len(self.devices) == 1:
            return self.bindings
        if device in KEY_SETS and self._typists[1:] and seat not in self._has_usual_keys:
            return _on_key_set(self.bindings, device, taken)
        return [replace(one, keys=_on_device(one.keys, device)) for one in self.bindings]

    def speaker(self, key: str, turn: int | None) -> int | None:
        """The seat that a key, a pad button or a mouse button speaks for now."""
        pad = key.partition(":")[0] if is_pad(key) else None
        owners = [seat for seat, device in self.devices.items() if device == pad]
        if turn is not None:
            return turn if turn in self.devices and owners in ([], [turn]) else None
        users = [seat for seat, own in self.by_seat.items() if any(one.uses(key) for one in own)]
        return next(iter([*owners, *users, *self._typists, *self.devices]), None)

    def of(self, seat: int, turn: int | None) -> list[Binding]:
        """Those who take turns need no keys of their own."""
        return self.by_seat[seat] if turn is None else self.bindings

    def in_use(self, turn: int | None) -> list[Binding]:
        return [binding for seat in self.devices for binding in self.of(seat, turn)]


def _sets_free_of(bindings: list[Binding]) -> list[str]:
    used = {key for one in bindings for key in one.keys}
    return [name for name, keys in KEY_SETS.items() if used.isdisjoint(re.split("[ /]", keys))]


def _on_device(keys: Sequence[str], device: str) -> tuple[str, ...]:
    if device in KEY_SETS:
        return tuple(key for key in keys if not is_pad(key))
    return tuple(f"{device}:{key.partition(':')[2]}" for key in keys if is_pad(key))


def _on_key_set(bindings: list[Binding], name: str, taken: Sequence[str]) -> list[Binding]:
    """What the game has on the arrows goes on the set's directions, and the rest in order."""
    places = [tuple(place.split("/")) for place in KEY_SETS[name].split()]
    directions = dict(zip(DPAD, places, strict=False))
    spare = (keys for keys in places[len(DPAD) :] if keys[0] not in taken)
    arrows = arrows_of(bindings)
    return [
        replace(
            one, keys=directions[arrows[one.action]] if one.action in arrows else next(spare, ())
        )
        for one in bindings
    ]
