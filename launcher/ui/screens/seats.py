"""Before a round: who takes each seat, and with which keys or pad."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from launcher.contract.drawing import palette
from launcher.contract.drawing.geometry import Box
from launcher.contract.keys import is_pad
from launcher.contract.record import GUEST
from launcher.contract.seat import COLORS
from launcher.contract.translation import _
from launcher.host.lobby import Lobby
from launcher.host.seat_keys import KEY_SETS, SeatKeys
from launcher.host.short_names import shortened
from launcher.storage.history.seats import LobbySeat
from launcher.ui.key_labels import device_label, keys_label
from launcher.ui.layout import BODY, REST, TOOLBAR, centred, columns, padded, rows, stacked
from launcher.ui.screen import Navigator, Screen
from launcher.ui.screens.text_entry import TextEntry
from launcher.ui.widgets import SMALL, Press, Ui, tinted

T = TypeVar("T")
WIDEST_CARD, LINE_HEIGHT = 340, 21


def _beside(choices: Sequence[T], current: T, direction: int) -> T:
    index = choices.index(current) + direction if current in choices else 0
    return choices[index % len(choices)]


class Seats(Screen):
    focus = "start"

    def __init__(
        self,
        navigator: Navigator,
        lobby: Lobby,
        keys: Callable[[], SeatKeys],
        takes_turns: bool,
        start: Press | None,
    ) -> None:
        """Without `start`, the round is under way: only keys and pads can change."""
        super().__init__(navigator)
        self._lobby, self._keys, self._start = lobby, keys, start
        self._turn = 0 if takes_turns else None
        for key in filter(is_pad, navigator.keys_down()):  # the pad that has led here
            if key.partition(":")[0] not in lobby.devices().values() and start:
                lobby.join(key.partition(":")[0], range(len(lobby.places)))

    def leave(self) -> None:
        self._lobby.remember()

    def key_down(self, key: str) -> bool:
        pad, lobby = key.partition(":")[0], self._lobby
        if is_pad(key) and pad not in lobby.devices().values() and self._join(pad):
            self.navigator.sound("bonus")
            return True
        return super().key_down(key)

    def _join(self, pad: str) -> bool:
        """It is for the last person who has none; or else for a newcomer."""
        lobby, places = self._lobby, self._lobby.places
        if lobby.join(pad, range(len(places))[::-1]):
            return True
        if self._start is None or not lobby.devices():
            return False
        bots = [place for place in places if place.occupant.kind == "bot"]
        if len(places) < lobby.spec.players[1]:
            lobby.add_seat()
        elif bots:
            bots[-1].occupant = GUEST
        return lobby.join(pad, range(len(places)))

    def _change_occupant(self, place: LobbySeat, direction: int) -> None:
        self._lobby.give(place, _beside(self._lobby.candidates(place), place.occupant, direction))

    def _type_name(self, place: LobbySeat) -> None:
        def accept(name: str) -> None:
            self._lobby.give_to_player(place, name)
            self.focus = "start"
            self.navigator.back()

        self.navigator.open(TextEntry(self.navigator, _("Add a player"), "", accept))

    def _shares_keys(self, seat: int) -> bool:
        others = [one for number, one in self._lobby.devices().items() if number != seat]
        return self._turn is None and any(one in KEY_SETS for one in others)

    def _change_device(self, seat: int, direction: int) -> None:
        lobby, devices = self._lobby, self._lobby.devices()
        sets = list(KEY_SETS)
        if not self._shares_keys(seat):  # any one will do: it stands for the whole keyboard
            free = [one for one in sets if one not in devices.values()]
            sets = [devices[seat] if devices[seat] in sets else free[0]]
        device = _beside([*sets, *sorted(lobby.pads)], devices[seat], direction)
        lobby.give_device(lobby.places[seat], device)

    def draw(self, ui: Ui) -> None:
        lobby, spec = self._lobby, self._lobby.spec
        titles = [one.translate(one.title) for one in (spec.game, spec.mode) if one]
        ui.heading(" · ".join([*titles, _("Who is playing?")]), self.navigator.back)
        count, keys = len(lobby.places), self._keys()
        room = centred(BODY, min(BODY.width, WIDEST_CARD * count), BODY.height)
        cards = columns(rows(room, REST, 16)[0], *[REST] * count, gap=12)
        for seat, card in enumerate(cards):
            self._draw_seat(ui, seat, card, keys)
        add, _rest, start, _rest = columns(TOOLBAR, 220, REST, 260, 318)
        if self._start:
            ui.button("start", _("Play"), start, self._start, main=True)
        if self._start and count < spec.players[1]:
            ui.button("add", _("Add a seat"), add, lobby.add_seat)
        left_out = lobby.left_out()
        ui.footnote(left_out or _("To join with a pad, press one of its buttons."))

    def _draw_seat(self, ui: Ui, seat: int, box: Box, keys: SeatKeys) -> None:
        lobby, place = self._lobby, self._lobby.places[seat]
        ui.panel(box)
        ui.panel(box, tinted(COLORS[seat], 20))
        head, who, device, table = rows(padded(box, 12, 12), 60, 44, 36, REST, gap=10)
        ui.canvas.mark(seat, *head.center, 22)
        name, _rest, remove = columns(rows(head, 32)[0], 32, REST, 32)
        if self._start:
            ui.chooser(f"who {seat}", "", who, partial(self._change_occupant, place))
            ui.button(f"name {seat}", "+", name, partial(self._type_name, place))
        if self._start and len(lobby.places) > lobby.spec.players[0]:
            ui.bin(f"remove {seat}", remove, partial(lobby.places.remove, place))
        shown = shortened(lobby.name(place.occupant), 60 // len(lobby.places))
        ui.label(shown, padded(who, 46), color=COLORS[seat], align="center")
        if place.occupant.kind == "bot":
            bot = lobby.bots[place.occupant.name]
            about = padded(rows(box, 150, REST)[1], 16)
            ui.label(bot.translate(bot.description), about, SMALL, palette.MUTED, lines=8)
            return
        label = device_label(keys.devices[seat], self._shares_keys(seat))
        ui.chooser(f"device {seat}", label, device, partial(self._change_device, seat), SMALL)
        bindings = keys.of(seat, self._turn)[: int(table.height // LINE_HEIGHT)]
        most = 1 if keys.devices[seat] == "numpad" else 2  # its keys have two names each
        for binding, line in zip(bindings, stacked(table, LINE_HEIGHT), strict=False):
            left, right = columns(line, line.width * 0.42, REST, gap=8)
            on_pad = keys.devices[seat] not in KEY_SETS
            ui.label(keys_label(binding.keys, on_pad, most), left, SMALL, align="right")
            ui.label(binding.label, right, SMALL, palette.MUTED)
