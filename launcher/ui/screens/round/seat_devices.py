"""The part of a seat's card about what its person plays with: a device, keys and settings."""

from functools import partial

from launcher.contract.drawing import palette
from launcher.contract.drawing.geometry import Box
from launcher.contract.keys import DPAD
from launcher.contract.translation import _
from launcher.host.lobby import Lobby
from launcher.host.mode_settings import personal_settings
from launcher.host.seat_keys import KEY_SETS, SeatKeys
from launcher.ui.destinations import ToControls
from launcher.ui.screens.dialogs.choices import Choice, behind_one_button
from launcher.ui.screens.round.key_set_controls import KeySetControls
from launcher.ui.screens.settings.setting_rows import plugin_rows
from launcher.ui.screens.settings.settings import Settings
from launcher.ui.toolkit.key_labels import device_label, key_label, keys_label, keys_on
from launcher.ui.toolkit.layout import REST, columns, rows, stacked
from launcher.ui.toolkit.screen import Navigator, offers_controls
from launcher.ui.toolkit.widgets import SMALL, Ui, title_of

KEY_LINE = 20  # the height of a line in the list of keys
ROOM_FOR_BUTTONS = 240  # under a name: a lower card has one button for all, beside the device


class SeatDevices:
    """Shows each person's device and keys, with the buttons that change them."""

    def __init__(
        self, navigator: Navigator, lobby: Lobby, takes_turns: bool, is_under_way: bool
    ) -> None:
        self._navigator, self._lobby, self._is_under_way = navigator, lobby, is_under_way
        self._turn = 0 if takes_turns else None  # any seat's turn will do, to show the keys

    def _shares_keyboard(self, number: int) -> bool:
        """Whether someone else would be at the keyboard at the same time as this seat."""
        others = [
            device for other, device in self._lobby.devices.by_seat().items() if other != number
        ]
        return self._turn is None and any(device in KEY_SETS for device in others)

    def _change_device(self, number: int, direction: int) -> None:
        lobby, devices = self._lobby, self._lobby.devices.by_seat()
        key_sets = list(KEY_SETS)
        any_set_will_do = self._navigator.viewport.touch or not self._shares_keyboard(number)
        if any_set_will_do:
            free_sets = [key_set for key_set in key_sets if key_set not in devices.values()]
            key_sets = [devices[number] if devices[number] in key_sets else free_sets[0]]
        choices = [*key_sets, *sorted(lobby.devices.pads)]
        device = choices[(choices.index(devices[number]) + direction) % len(choices)]
        lobby.devices.give(number, device)

    def _adjustments(self, number: int) -> list[Choice]:
        """Give the buttons that lead to a person's own controls and settings."""
        lobby, device, choices = self._lobby, self._lobby.devices.by_seat()[number], []
        is_on_screen = self._navigator.viewport.touch and device in KEY_SETS
        if offers_controls(self._navigator) and not is_on_screen:
            choices.append(Choice("controls", _("Controls"), partial(self.open_controls, number)))
        if personal_settings(lobby.spec, lobby.request):
            choices.append(Choice("settings", _("Settings"), partial(self._open_settings, number)))
        return choices

    def open_controls(self, number: int) -> None:
        lobby, navigator = self._lobby, self._navigator
        if self._turn is None and lobby.keys().has_key_set(number):
            navigator.open(KeySetControls(navigator, lobby, number))
        else:
            navigator.go(ToControls(lobby.spec.game, lobby.owners()[number]))

    def _open_settings(self, number: int) -> None:
        lobby = self._lobby
        settings = personal_settings(lobby.spec, lobby.request)
        own_rows = plugin_rows(settings, lobby.preferences, lobby.owners()[number])
        title = title_of(lobby.spec.game, own_rows[0].section.whose)
        note = _("Changes count from the next round.") if self._is_under_way else ""
        self._navigator.open(
            Settings(self._navigator, title, note, own_rows, lobby.create_default_files)
        )

    def draw(self, ui: Ui, number: int, box: Box, keys: SeatKeys) -> None:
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
            choices = [behind_one_button(self._navigator, choices)]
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
        if len(table) * KEY_LINE > box.height:  # one after the other, they take less room
            pairs = (f"{key} {label}".replace(" ", "\N{NO-BREAK SPACE}") for key, label in table)
            ui.paragraph(" · ".join(pairs), box, SMALL, align="center")
            return
        for (key, label), line in zip(table, stacked(box, KEY_LINE), strict=False):
            left, right = columns(line, line.width * 0.42, REST, gap=8)
            ui.label(key, left, SMALL, align="right")
            ui.label(label, right, SMALL, palette.MUTED)
