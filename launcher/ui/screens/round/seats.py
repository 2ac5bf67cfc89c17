"""Before a round: who takes each seat, and with which keys or pad."""

from functools import partial

from launcher.contract.drawing import palette
from launcher.contract.drawing.geometry import Box
from launcher.contract.keys import is_pad
from launcher.contract.player import DEFAULT_NAME
from launcher.contract.record import GUEST, Occupant
from launcher.contract.seat import COLORS, MOST_PEOPLE_AT_A_WINDOW
from launcher.contract.translation import _, labelled
from launcher.host.lobby import Lobby
from launcher.host.lobby_seat import LobbySeat
from launcher.host.mode_settings import bot_settings
from launcher.host.seat_keys import SeatKeys
from launcher.rounds.spec import is_at_the_screen
from launcher.ui.destinations import ToNextRound
from launcher.ui.screens.dialogs.message import showing_refusal, tell
from launcher.ui.screens.dialogs.picker import Picker
from launcher.ui.screens.dialogs.text_entry import TextEntry
from launcher.ui.screens.round.seat_devices import KEY_LINE, SeatDevices
from launcher.ui.screens.settings.setting_rows import Row, plugin_rows, stepped
from launcher.ui.toolkit.layout import FINGER, REST, Viewport, centred, columns, padded, rows
from launcher.ui.toolkit.pages import Pages
from launcher.ui.toolkit.screen import Navigator, Screen
from launcher.ui.toolkit.widgets import PAGER_WIDTH, SMALL, Button, Ui, tinted, title_of

WIDEST_CARD, TALLEST_CARD, TOUCH_CARD_HEIGHT, GAP = 400, 340, 100, 8


class Seats(Screen):
    """A card for each seat, with its occupant, their device and their keys."""

    focus = "start"
    pages: Pages[int]  # its items are the numbers of the seats

    def __init__(
        self, navigator: Navigator, lobby: Lobby, takes_turns: bool, is_under_way: bool = False
    ) -> None:
        """Once the round is under way, the occupants cannot change."""
        super().__init__(navigator)
        self._lobby, self._can_change_seats = lobby, not is_under_way
        self.pages = Pages(lambda: range(len(lobby.seats)))
        self.devices = SeatDevices(navigator, lobby, takes_turns, is_under_way)
        settings = [] if is_under_way else bot_settings(lobby.spec, lobby.request)
        self._bot_rows = plugin_rows(settings, lobby.preferences)
        for key in navigator.keys_down():  # the pad that has led here goes to the first person
            if self._can_change_seats and (pad := self._new_pad(key)):
                lobby.devices.offer_pad(pad, range(len(lobby.seats)))

    def leave(self) -> None:
        self._lobby.remember_seats()

    def _start(self) -> None:
        if reason := self._lobby.why_crowded():
            tell(self.navigator, self._lobby.spec.game, reason)
        else:
            self.start_round()

    def start_round(self) -> None:
        self.navigator.back()
        self.navigator.go(ToNextRound(self._lobby))

    def _new_pad(self, key: str) -> str | None:
        """Give the pad that a button is on, if no seat has that pad yet."""
        pad = key.partition(":")[0]
        return pad if is_pad(key) and pad not in self._lobby.devices.by_seat().values() else None

    def key_down(self, key: str) -> bool:
        pad = self._new_pad(key)
        if pad and self._join(pad):
            devices = self._lobby.devices.by_seat()
            self.pages.show_item(next(seat for seat in devices if devices[seat] == pad))
            self.navigator.sound("bonus")
            return True
        return super().key_down(key)

    def _join(self, pad: str) -> bool:
        """Give a pad to the last person who has none, or else to a newcomer, if there is room."""
        lobby, seats = self._lobby, self._lobby.seats
        if lobby.devices.offer_pad(pad, reversed(range(len(seats)))):
            return True
        if not (self._can_change_seats and lobby.devices.by_seat()):
            return False
        bots = [seat for seat in seats if seat.occupant.kind == "bot"]
        if len(lobby.devices.by_seat()) == MOST_PEOPLE_AT_A_WINDOW:
            return False
        if self._can_add_seat:
            lobby.add_seat(LobbySeat(GUEST))
        elif bots:
            bots[-1].occupant = GUEST
        return lobby.devices.offer_pad(pad, range(len(seats)))

    @property
    def _can_add_seat(self) -> bool:
        _fewest, most = self._lobby.spec.players
        return self._can_change_seats and len(self._lobby.seats) < most

    @property
    def _can_remove_seat(self) -> bool:
        fewest, _most = self._lobby.spec.players
        return self._can_change_seats and len(self._lobby.seats) > fewest

    @property
    def _can_fill(self) -> bool:
        """Whether to offer bots for all the seats that are left, in a game that has many."""
        lobby = self._lobby
        has_many = lobby.spec.players[1] > MOST_PEOPLE_AT_A_WINDOW
        return bool(has_many and lobby.bots and (self._can_add_seat or lobby.why_crowded()))

    def _ask_who(self, seat: LobbySeat) -> None:
        """Ask who takes a seat. One that is new joins the others once that is answered."""
        lobby, navigator = self._lobby, self.navigator
        occupants = {f"{who.kind} {who.name}".strip(): who for who in lobby.candidates(seat)}

        def close() -> None:
            if seat not in lobby.seats:
                lobby.add_seat(seat)
            self.pages.show_item(lobby.seats.index(seat))
            self.focus = "start"
            navigator.back()

        def pick(value: str) -> None:
            lobby.give_seat(seat, occupants[value])
            close()

        def accept(name: str) -> None:
            lobby.give_seat_to_player(seat, name)
            close()

        def type_name() -> None:
            navigator.replace(TextEntry(navigator, _("What is your name?"), "", accept))

        labels = {value: lobby.name_of(occupant) for value, occupant in occupants.items()}
        title, invitation = _("Who sits here?"), _("Type a name")
        navigator.open(Picker(navigator, title, labels, "", pick, type_name, invitation))

    def _change_setting(self, row: Row, direction: int) -> None:
        with showing_refusal(self.navigator, self._lobby.spec.game):
            row.store({row.field.name: stepped(row.field, row.value, direction)})

    def draw(self, ui: Ui) -> None:
        lobby, spec = self._lobby, self._lobby.spec
        self._draw_heading(ui, title_of(spec.game, spec.mode, _("Who is playing?")))
        keys = lobby.keys()
        for number, card in self._cards(ui.viewport):
            self._draw_seat(ui, number, card, keys)
        self._draw_tools(ui)
        if reason := lobby.why_crowded():
            ui.footnote(reason, palette.GOLD)
        else:
            ui.footnote(lobby.left_out_warning() or self._hint())

    def _draw_heading(self, ui: Ui, title: str) -> None:
        ui.heading(title, self.navigator.back)

    def _hint(self) -> str:
        is_touched = self.navigator.viewport.touch
        return "" if is_touched else _("To join with a pad, press one of its buttons.")

    def _cards(self, viewport: Viewport) -> list[tuple[int, Box]]:
        """Give the seats of this page, each with its box. A tall card has room for its keys."""
        body, count = viewport.body, len(self._lobby.seats)
        across = 1 if viewport.is_narrow else min(count, 2)
        if viewport.touch:
            height = float(TOUCH_CARD_HEIGHT)
        elif count > across and not viewport.is_short:
            height = (body.height - 2 * GAP) / 2
        else:
            height = min(body.height, TALLEST_CARD)
        room = centred(body, min(body.width, WIDEST_CARD * max(across, 1.25)), body.height)
        return self.pages.lay_out(room, height, GAP, across)

    def _draw_tools(self, ui: Ui) -> None:
        room = ui.viewport.toolbar
        if self.pages.count > 1:
            room, _pager = columns(room, REST, PAGER_WIDTH, gap=GAP)
        count = 1 + self._can_add_seat + self._can_fill
        room = centred(room, min(room.width, 260 * count), room.height)
        boxes = columns(room, *[REST] * count, gap=GAP)
        if self._can_change_seats:
            ui.button("start", _("Play"), boxes[-1], self._start, main=True)
        if self._can_add_seat:
            label = _("Add a player") if boxes[0].width > 120 else "+"
            ui.button("add", label, boxes[0], lambda: self._ask_who(LobbySeat(GUEST)))
        if self._can_fill:
            label = _("Fill with bots") if boxes[0].width > 120 else _("Bots")
            ui.button("fill", label, boxes[-2], self._lobby.fill_with_bots)
        self.pages.draw(ui)

    def _draw_seat(self, ui: Ui, number: int, box: Box, keys: SeatKeys) -> None:
        lobby, seat = self._lobby, self._lobby.seats[number]
        ui.panel(box)
        ui.panel(box, tinted(COLORS[number], 20))
        padding = 12 if box.height == TALLEST_CARD else 4
        head, rest = rows(padded(box, 8, padding), FINGER, REST, gap=padding)
        mark, who = columns(head, 36, REST, gap=6)
        ui.canvas.mark(number, *mark.center, 14)
        if self._can_remove_seat:
            who, remove = columns(who, REST, FINGER, gap=6)
            ui.bin(f"remove {number}", remove, partial(lobby.remove_seat, seat))
        self._draw_name(ui, number, who)
        if seat.occupant.kind == "bot":
            self._draw_bot(ui, number, rest)
        elif number in keys.devices:
            self.devices.draw(ui, number, rest, keys)
        else:
            self._draw_no_device(ui, number, rest)

    def _draw_no_device(self, ui: Ui, number: int, box: Box) -> None:
        if is_at_the_screen(self._lobby.seats[number].occupant):
            ui.caption(_("Needs a room"), box, color=palette.GOLD, align="center")

    def _draw_name(self, ui: Ui, number: int, box: Box) -> None:
        """Name a seat's occupant. Someone who has given no name is asked for it."""
        seat = self._lobby.seats[number]
        occupant, name = seat.occupant, padded(box, 8, 2)
        if self._can_change_seats:
            ui.hotspot(f"who {number}", Button(box, partial(self._ask_who, seat)))
            name, arrow = columns(name, REST, 12)
            ui.triangle(arrow, 1, palette.MUTED)
            if occupant.kind == "guest" or occupant == Occupant("player", DEFAULT_NAME):
                name, question = rows(name, REST, 18)
                ui.label(_("What is your name?"), question, SMALL, align="center")
        ui.caption(self._lobby.name_of(occupant), name, color=COLORS[number], align="center")

    def _draw_bot(self, ui: Ui, number: int, box: Box) -> None:
        """Show the game's settings for bots and, if room is left, what this bot is like."""
        for row in self._bot_rows:
            choice, box = rows(box, max(36, ui.viewport.target), REST, gap=6)
            label = labelled(row.label, row.field.shown(row.value, row.section.translate))
            step = partial(self._change_setting, row)
            ui.chooser(f"{row.field.name} {number}", label, choice, step, SMALL)
        if box.height > KEY_LINE:
            bot = self._lobby.bots[self._lobby.seats[number].occupant.name]
            about = bot.translate(bot.description)
            ui.paragraph(about, padded(box, 4), SMALL, palette.MUTED, align="center")
