"""Before a round: who takes each seat, and with which keys or pad."""

from functools import partial

from launcher.contract.drawing import palette
from launcher.contract.drawing.geometry import Box
from launcher.contract.errors import UserError
from launcher.contract.keys import DPAD, is_pad
from launcher.contract.player import DEFAULT_NAME
from launcher.contract.record import GUEST, Occupant
from launcher.contract.seat import COLORS, MOST_PEOPLE_AT_A_WINDOW
from launcher.contract.translation import _, labelled
from launcher.host.lobby import Lobby
from launcher.host.lobby_seat import LobbySeat
from launcher.host.mode_settings import bot_settings, personal_settings
from launcher.host.seat_keys import KEY_SETS, SeatKeys
from launcher.rounds.spec import is_at_the_screen
from launcher.ui.destinations import ToControls, ToNextRound
from launcher.ui.screens.dialogs.choices import Choice, behind_one_button
from launcher.ui.screens.dialogs.message import tell
from launcher.ui.screens.dialogs.picker import Picker
from launcher.ui.screens.dialogs.text_entry import TextEntry
from launcher.ui.screens.round.key_set_controls import KeySetControls
from launcher.ui.screens.settings.setting_rows import Row, plugin_rows, stepped
from launcher.ui.screens.settings.settings import Settings
from launcher.ui.toolkit.key_labels import device_label, key_label, keys_label, keys_on
from launcher.ui.toolkit.layout import (
    FINGER,
    REST,
    Viewport,
    centred,
    columns,
    padded,
    rows,
    stacked,
)
from launcher.ui.toolkit.screen import Navigator, Screen, offers_controls
from launcher.ui.toolkit.widgets import PAGER_WIDTH, SMALL, Button, Pages, Ui, tinted

WIDEST_CARD, TALLEST_CARD, TOUCH_CARD_HEIGHT, GAP = 400, 340, 100, 8
LINE_HEIGHT = 20
ROOM_FOR_BUTTONS = 240  # under a name: a lower card has one button for all, beside the device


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
        self._turn = 0 if takes_turns else None  # any seat's turn will do, to show the keys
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
            seat_by_device = {
                device: seat for seat, device in self._lobby.devices.by_seat().items()
            }
            self.pages.show_item(seat_by_device[pad])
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

    def _shares_keyboard(self, number: int) -> bool:
        """Whether someone else would be at the keyboard at the same time as this seat."""
        others = [
            device for other, device in self._lobby.devices.by_seat().items() if other != number
        ]
        return self._turn is None and any(device in KEY_SETS for device in others)

    def _change_device(self, number: int, direction: int) -> None:
        lobby, devices = self._lobby, self._lobby.devices.by_seat()
        key_sets = list(KEY_SETS)
        if self.navigator.viewport.touch or not self._shares_keyboard(number):  # any set will do
            free_sets = [key_set for key_set in key_sets if key_set not in devices.values()]
            key_sets = [devices[number] if devices[number] in key_sets else free_sets[0]]
        choices = [*key_sets, *sorted(lobby.devices.pads)]
        device = choices[(choices.index(devices[number]) + direction) % len(choices)]
        lobby.devices.give(number, device)

    def _adjustments(self, number: int) -> list[Choice]:
        """Give the buttons that lead to a person's own controls and settings."""
        lobby, choices = self._lobby, []
        is_on_screen = self.navigator.viewport.touch and lobby.devices.by_seat()[number] in KEY_SETS
        if offers_controls(self.navigator) and not is_on_screen:
            choices.append(Choice("controls", _("Controls"), partial(self._open_controls, number)))
        if personal_settings(lobby.spec, lobby.request):
            choices.append(Choice("settings", _("Settings"), partial(self._open_settings, number)))
        return choices

    def _open_controls(self, number: int) -> None:
        lobby, navigator = self._lobby, self.navigator
        if self._turn is None and lobby.keys().has_key_set(number):
            navigator.open(KeySetControls(navigator, lobby, number))
        else:
            navigator.go(ToControls(lobby.spec.game, lobby.owners()[number]))

    def _open_settings(self, number: int) -> None:
        lobby, game = self._lobby, self._lobby.spec.game
        settings = personal_settings(lobby.spec, lobby.request)
        own_rows = plugin_rows(settings, lobby.preferences, lobby.owners()[number])
        title = f"{game.translate(game.title)} · {own_rows[0].section.whose}"
        note = "" if self._can_change_seats else _("Changes count from the next round.")
        self.navigator.open(
            Settings(self.navigator, title, note, own_rows, lobby.create_default_files)
        )

    def _change_setting(self, row: Row, direction: int) -> None:
        try:
            row.store({row.field.name: stepped(row.field, row.value, direction)})
        except UserError as error:
            tell(self.navigator, self._lobby.spec.game, str(error))

    def draw(self, ui: Ui) -> None:
        lobby, spec = self._lobby, self._lobby.spec
        titles = [titled.translate(titled.title) for titled in (spec.game, spec.mode) if titled]
        self._draw_heading(ui, " · ".join([*titles, _("Who is playing?")]))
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
            self._draw_device(ui, number, rest, keys)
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
        if box.height > LINE_HEIGHT:
            bot = self._lobby.bots[self._lobby.seats[number].occupant.name]
            about = bot.translate(bot.description)
            ui.paragraph(about, padded(box, 4), SMALL, palette.MUTED, align="center")

    def _draw_device(self, ui: Ui, number: int, box: Box, keys: SeatKeys) -> None:
        """Show what a person plays with and, unless it is a touch screen, their keys."""
        device, touch = keys.devices[number], ui.viewport.touch
        choice, table = self._draw_adjustments(ui, number, box)
        label = device_label(device, self._shares_keyboard(number))
        if touch and device in KEY_SETS:
            label = _("On this screen")
        if touch and not self._lobby.devices.pads:
            ui.label(label, choice, SMALL, palette.MUTED, align="center")
            return
        ui.chooser(f"device {number}", label, choice, partial(self._change_device, number), SMALL)
        if not touch:
            self._draw_keys(ui, number, table, keys)

    def _draw_adjustments(self, ui: Ui, number: int, box: Box) -> list[Box]:
        """Draw a person's buttons. Gives the room that is left for their device and their keys."""
        height, choices = max(36, ui.viewport.target), self._adjustments(number)
        device, table = rows(box, height, REST, gap=6)
        places = []
        if choices and box.height >= ROOM_FOR_BUTTONS:
            table, line = rows(table, REST, height, gap=6)
            places = columns(line, *[REST] * len(choices), gap=6)
        elif choices:
            choices = [behind_one_button(self.navigator, choices)]
            device, *places = columns(device, REST, 104, gap=6)
        for choice, place in zip(choices, places, strict=True):
            ui.button(f"{choice.name} {number}", choice.label, place, choice.press, size=SMALL)
        return [device, table]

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
        table = [
            (keys_label(keys_on(ui.viewport.keyboard, names), is_on_pad, most), label)
            for names, label in lines
        ]
        if len(table) * LINE_HEIGHT > box.height:  # one after the other, they take less room
            pairs = (f"{key} {label}".replace(" ", "\N{NO-BREAK SPACE}") for key, label in table)
            ui.paragraph(" · ".join(pairs), box, SMALL, align="center")
            return
        for (key, label), line in zip(table, stacked(box, LINE_HEIGHT), strict=False):
            left, right = columns(line, line.width * 0.42, REST, gap=8)
            ui.label(key, left, SMALL, align="right")
            ui.label(label, right, SMALL, palette.MUTED)
