"""Before a round: who takes each seat, and with which keys or pad."""

from collections.abc import Sequence
from functools import partial
from typing import TypeVar

from launcher.contract.drawing import palette
from launcher.contract.drawing.geometry import Box
from launcher.contract.keys import DPAD, is_pad
from launcher.contract.player import short_name
from launcher.contract.record import GUEST
from launcher.contract.seat import COLORS
from launcher.contract.translation import _
from launcher.host.lobby import Lobby, LobbySeat
from launcher.host.seat_keys import KEY_SETS, SeatKeys
from launcher.ui.destinations import ToNextRound
from launcher.ui.screens.dialogs.text_entry import TextEntry
from launcher.ui.toolkit.key_labels import device_label, key_label, keys_label
from launcher.ui.toolkit.layout import REST, centred, columns, padded, rows, stacked
from launcher.ui.toolkit.screen import Navigator, Screen
from launcher.ui.toolkit.widgets import SMALL, Ui, tinted

T = TypeVar("T")
WIDEST_CARD, LINE_HEIGHT = 340, 21


def _next_choice(choices: Sequence[T], current: T, direction: int) -> T:
    """Give the choice before or after the current one. After the last comes the first."""
    index = choices.index(current) + direction if current in choices else 0
    return choices[index % len(choices)]


class Seats(Screen):
    """A card for each seat, with its occupant, their device and their keys."""

    focus = "start"

    def __init__(
        self, navigator: Navigator, lobby: Lobby, takes_turns: bool, is_under_way: bool = False
    ) -> None:
        """Once the round is under way, only keys and pads can change."""
        super().__init__(navigator)
        self._lobby, self._can_change_seats = lobby, not is_under_way
        self._turn = 0 if takes_turns else None  # any seat's turn will do, to show the keys
        for key in navigator.keys_down():  # the pad that has led here goes to the first person
            if self._can_change_seats and (pad := self._new_pad(key)):
                lobby.offer_pad(pad, range(len(lobby.seats)))

    def leave(self) -> None:
        self._lobby.remember_seats()

    def _start(self) -> None:
        self.navigator.back()
        self.navigator.go(ToNextRound(self._lobby))

    def _new_pad(self, key: str) -> str | None:
        """Give the pad that a button is on, if no seat has that pad yet."""
        pad = key.partition(":")[0]
        return pad if is_pad(key) and pad not in self._lobby.devices().values() else None

    def key_down(self, key: str) -> bool:
        pad = self._new_pad(key)
        if pad and self._join(pad):
            self.navigator.sound("bonus")
            return True
        return super().key_down(key)

    def _join(self, pad: str) -> bool:
        """Give a pad to the last person who has none, or else to a newcomer, if there is room."""
        lobby, seats = self._lobby, self._lobby.seats
        if lobby.offer_pad(pad, reversed(range(len(seats)))):
            return True
        if not (self._can_change_seats and lobby.devices()):
            return False
        bots = [seat for seat in seats if seat.occupant.kind == "bot"]
        if self._can_add_seat:
            lobby.add_seat()
        elif bots:
            bots[-1].occupant = GUEST
        return lobby.offer_pad(pad, range(len(seats)))

    @property
    def _can_add_seat(self) -> bool:
        _fewest, most = self._lobby.spec.players
        return self._can_change_seats and len(self._lobby.seats) < most

    @property
    def _can_remove_seat(self) -> bool:
        fewest, _most = self._lobby.spec.players
        return self._can_change_seats and len(self._lobby.seats) > fewest

    def _change_occupant(self, seat: LobbySeat, direction: int) -> None:
        occupant = _next_choice(self._lobby.candidates(seat), seat.occupant, direction)
        self._lobby.give_seat(seat, occupant)

    def _type_name(self, seat: LobbySeat) -> None:
        def accept(name: str) -> None:
            self._lobby.give_seat_to_player(seat, name)
            self.focus = "start"
            self.navigator.back()

        self.navigator.open(TextEntry(self.navigator, _("Add a player"), "", accept))

    def _shares_keyboard(self, number: int) -> bool:
        """Whether someone else would be at the keyboard at the same time as this seat."""
        others = [device for other, device in self._lobby.devices().items() if other != number]
        return self._turn is None and any(device in KEY_SETS for device in others)

    def _change_device(self, number: int, direction: int) -> None:
        lobby, devices = self._lobby, self._lobby.devices()
        key_sets = list(KEY_SETS)
        if not self._shares_keyboard(number):  # any one set will do for the whole keyboard
            free_sets = [key_set for key_set in key_sets if key_set not in devices.values()]
            key_sets = [devices[number] if devices[number] in key_sets else free_sets[0]]
        device = _next_choice([*key_sets, *sorted(lobby.pads)], devices[number], direction)
        lobby.give_device(lobby.seats[number], device)

    def draw(self, ui: Ui) -> None:
        lobby, spec, body = self._lobby, self._lobby.spec, ui.viewport.body
        titles = [titled.translate(titled.title) for titled in (spec.game, spec.mode) if titled]
        ui.heading(" · ".join([*titles, _("Who is playing?")]), self.navigator.back)
        count, keys = len(lobby.seats), lobby.keys()
        room = centred(body, min(body.width, WIDEST_CARD * count), body.height)
        cards = columns(rows(room, REST, 16)[0], *[REST] * count, gap=12)
        for number, card in enumerate(cards):
            self._draw_seat(ui, number, card, keys)
        left, start, _right = columns(ui.viewport.toolbar, REST, 260, REST)
        if self._can_change_seats:
            ui.button("start", _("Play"), start, self._start, main=True)
        if self._can_add_seat:
            ui.button("add", _("Add a seat"), columns(left, 220)[0], lobby.add_seat)
        ui.footnote(lobby.left_out_warning() or _("To join with a pad, press one of its buttons."))

    def _draw_seat(self, ui: Ui, number: int, box: Box, keys: SeatKeys) -> None:
        lobby, seat = self._lobby, self._lobby.seats[number]
        ui.panel(box)
        ui.panel(box, tinted(COLORS[number], 20))
        head, who, device, table = rows(padded(box, 12, 12), 60, 44, 36, REST, gap=10)
        ui.canvas.mark(number, *head.center, 22)
        name, _rest, remove = columns(rows(head, 32)[0], 32, REST, 32)
        if self._can_change_seats:
            ui.chooser(f"who {number}", "", who, partial(self._change_occupant, seat))
            ui.button(f"name {number}", "+", name, partial(self._type_name, seat))
        if self._can_remove_seat:
            ui.bin(f"remove {number}", remove, partial(lobby.seats.remove, seat))
        shown = short_name(lobby.name_of(seat.occupant), 60 // len(lobby.seats))
        ui.label(shown, padded(who, 46), color=COLORS[number], align="center")
        if seat.occupant.kind == "bot":
            bot = lobby.bots[seat.occupant.name]
            about = padded(rows(box, 150, REST)[1], 16)
            ui.label(bot.translate(bot.description), about, SMALL, palette.MUTED, lines=8)
            return
        label = device_label(keys.devices[number], self._shares_keyboard(number))
        ui.chooser(f"device {number}", label, device, partial(self._change_device, number), SMALL)
        self._draw_keys(ui, number, table, keys)

    def _draw_keys(self, ui: Ui, number: int, box: Box, keys: SeatKeys) -> None:
        """List a seat's keys: those of its actions, then those of its own pointer."""
        lines = [(binding.keys, binding.label) for binding in keys.bindings_for(number, self._turn)]
        pointer_keys = keys.pointer_keys.get(number)
        if pointer_keys and self._lobby.spec.game.mouse and self._turn is None:
            for arrow in DPAD:
                lines.append((pointer_keys[arrow], f"{_('Point')} {key_label(arrow)}"))
            lines.append((pointer_keys["Enter"], _("Click")))
        is_on_pad = keys.devices[number] not in KEY_SETS
        most = 1 if keys.devices[number] == "numpad" else 2  # its keys have two names each
        shown = lines[: int(box.height // LINE_HEIGHT)]
        for (names, label), line in zip(shown, stacked(box, LINE_HEIGHT), strict=False):
            left, right = columns(line, line.width * 0.42, REST, gap=8)
            ui.label(keys_label(names, is_on_pad, most), left, SMALL, align="right")
            ui.label(label, right, SMALL, palette.MUTED)
