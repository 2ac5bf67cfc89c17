"""Changing the keys of one seat, among people who share the keyboard."""

from launcher.contract.keys import is_pad
from launcher.contract.translation import _
from launcher.host.bindings import Binding
from launcher.host.lobby import Lobby
from launcher.ui.screens.settings.controls import Controls
from launcher.ui.toolkit.key_labels import key_label
from launcher.ui.toolkit.screen import Navigator


class KeySetControls(Controls):
    """The changes stay with the seat. The keys that its person has when alone are not touched."""

    def __init__(self, navigator: Navigator, lobby: Lobby, number: int) -> None:
        spec, self._lobby, self._number = lobby.spec, lobby, number
        owner = lobby.owners()[number]
        super().__init__(navigator, spec.game, [*spec.extensions], lobby.preferences, owner)
        self._seat = lobby.seats[number]

    @property
    def bindings(self) -> list[Binding]:
        return self._lobby.keys().by_seat.get(self._number, [])

    def _try_key(self, binding: Binding, key: str) -> None:
        if is_pad(key):
            self.advice = _("This key cannot be used. Try another.")
        elif (other := self._other_seat_with(key)) is not None:
            name = self._lobby.name_of(self._lobby.seats[other].occupant)
            advice = _("{name} plays with {key}. Try another.")
            self.advice = advice.format(name=name, key=key_label(key))
        else:
            super()._try_key(binding, key)

    def _other_seat_with(self, key: str) -> int | None:
        keys = self._lobby.keys()
        for seat, pointer_keys in keys.pointer_keys.items():
            points = self.game.mouse and any(key in names for names in pointer_keys.values())
            acts = any(binding.uses(key) for binding in keys.by_seat[seat])
            if seat != self._number and (acts or points):
                return seat
        return None

    def _stored(self, binding: Binding) -> tuple[str, ...]:
        return binding.keys

    def _store(self, binding: Binding, keys: list[str]) -> None:
        self._seat.chosen_keys[binding.action] = tuple(keys)

    def _reset(self) -> None:
        self._seat.chosen_keys = {}
