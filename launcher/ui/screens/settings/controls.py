"""Giving an action another key or pad button, by pressing it, or taking one away."""

from collections.abc import Sequence
from functools import partial

from launcher.contract.drawing import palette
from launcher.contract.drawing.geometry import Box
from launcher.contract.drawing.shapes import Align
from launcher.contract.errors import UserError
from launcher.contract.game import Extension, Game
from launcher.contract.keys import PAUSE_KEYS, WHEEL, any_pad, is_pad, key_name, same_key
from launcher.contract.translation import _
from launcher.host.bindings import Binding, bindings_of, pause_keys, restart_binding
from launcher.host.preferences import PluginPreferences, Section
from launcher.ui.screens.dialogs.message import Message, ask_before_reset, showing_refusal
from launcher.ui.toolkit.key_labels import action_label, key_label, keys_label, keys_on
from launcher.ui.toolkit.layout import (
    REST,
    Viewport,
    centred,
    columns,
    padded,
    rows,
    weighted_columns,
)
from launcher.ui.toolkit.pages import Pages
from launcher.ui.toolkit.screen import InputCooldown, Navigator, Screen
from launcher.ui.toolkit.widgets import SMALL, Button, Ui, title_of


class Controls(Screen):
    """A row for each action of a game and of its extensions, with one player's keys."""

    pages: Pages[Binding]

    def __init__(
        self,
        navigator: Navigator,
        game: Game,
        extensions: list[Extension],
        preferences: PluginPreferences,
        player: str,
    ) -> None:
        """Without a `player`, the keys are those of the current one."""
        super().__init__(navigator)
        self.game, self._preferences, self._player = game, preferences, player
        self.parts: list[Game | Extension] = [game, *extensions]
        self.pages = Pages(lambda: self.bindings)
        self.listening: Binding | None = None  # the action that the next key is for
        self.adding = False  # the new key joins the others, and does not replace them
        self.clash = ""  # a key that another action has: pressed again, it changes hands
        self.advice = ""
        self._has_keyboard = False  # whether a key has been pressed on a touch screen

    @property
    def _is_for_pad(self) -> bool:
        """Whether only a pad's buttons are shown: a touch screen seldom has a keyboard."""
        return self.navigator.viewport.touch and not self._has_keyboard

    @property
    def bindings(self) -> list[Binding]:
        actions = bindings_of(self.parts, self._preferences, self._player)
        return [*actions, restart_binding(self.game, actions, self._preferences, self._player)]

    def _section(self, part: Game | Extension, *tables: str) -> Section:
        return self._preferences.section(part, *tables, player=self._player)

    def listen(self, binding: Binding | None, adding: bool = False) -> None:
        """Wait for a key for this action or, with None, stop waiting."""
        self.listening, self.adding, self.clash, self.advice = binding, adding, "", ""

    def choose_key(self, names: Sequence[str]) -> str:
        """Prefer a name that is in use; or else a letter or a digit, which all layouts have."""
        if self.listening is None:
            return names[0]
        for name in names:
            if any(binding.uses(name) for binding in self.bindings):
                return name
        return min(names, key=len)

    def key_down(self, key: str) -> bool:
        if self.navigator.viewport.touch and not is_pad(key) and key not in PAUSE_KEYS:
            self._has_keyboard = True
        if self.listening is None:
            return super().key_down(key)
        if any_pad(key) in PAUSE_KEYS:
            self.listen(None)
        else:
            self._try_key(self.listening, key)
        return True

    def scroll(self, direction: int) -> None:
        if self.listening is None:
            super().scroll(direction)
        elif not self.navigator.viewport.touch:  # there it is a swipe, and no wheel
            self._try_key(self.listening, WHEEL[direction])

    def _try_key(self, binding: Binding, key: str) -> None:
        """Give an action the key that was pressed, or say what stands in the way."""
        if all(old_key == any_pad(old_key) for old_key in binding.keys):
            key = any_pad(key)  # only a game for several pads tells them apart
        try:
            key_name(key)
        except UserError:
            self.advice = _("This key cannot be used. Try another.")
            return
        rivals = [
            other for other in self.bindings if other.action != binding.action and other.uses(key)
        ]
        if any(same_key(key, other) for other in pause_keys(self.game)):
            self.advice = _("{key} pauses the game. Try another.").format(key=key_label(key))
        elif rivals and key != self.clash:
            advice = _("{key} is used for “{action}”. Press it again to swap, or try another.")
            if self.adding:
                advice = _("{key} is used for “{action}”. Press it again to take it from there.")
            self.clash = key
            self.advice = advice.format(key=key_label(key), action=action_label(rivals[0]))
        else:
            with showing_refusal(self.navigator, action_label(binding)):
                self._bind(binding, key, rivals)
            self.listen(None)

    def _bind(self, binding: Binding, key: str, rivals: list[Binding]) -> None:
        """Give an action a key. The rivals, which had it, get the key that it replaces."""
        others = [old_key for old_key in binding.keys if old_key != key]
        on_same_device = [old_key for old_key in others if is_pad(old_key) == is_pad(key)]
        freed = [] if self.adding else on_same_device
        kept = [old_key for old_key in others if old_key not in freed]
        self._store(binding, [*kept, key] if self.adding else [key, *kept])
        for rival in rivals:
            rival_keeps = [old_key for old_key in rival.keys if not same_key(old_key, key)]
            self._store(rival, freed[:1] + rival_keeps)

    def _offer_removal(self, binding: Binding) -> None:
        """Ask which key of the file to take away. One that the launcher adds would come back."""
        keys = self._stored(binding)

        def remove(key: str) -> None:
            self.navigator.back()
            with showing_refusal(self.navigator, action_label(binding)):
                self._store(binding, [old_key for old_key in keys if old_key != key])

        body = _("Which key do you want to take away?") if keys else _("It has no key.")
        shown = [key for key in keys if is_pad(key) or not self._is_for_pad]
        if self._is_for_pad:
            body = _("Which button do you want to take away?") if shown else _("It has no button.")
        choices = {key_label(key): partial(remove, key) for key in shown}
        title, cooldown = action_label(binding), InputCooldown.for_double_click()
        self.navigator.open(Message(self.navigator, title, body, choices, _("Cancel"), cooldown))

    def _stored(self, binding: Binding) -> tuple[str, ...]:
        return tuple(self._section(binding.part, binding.table).values()[binding.action])

    def _store(self, binding: Binding, keys: list[str]) -> None:
        section = self._section(binding.part, binding.table)
        section.save({binding.action: tuple(keys)})

    def _reset(self) -> None:
        tables = [(binding.part, binding.table) for binding in self.bindings]
        for part, table in dict.fromkeys(tables):
            section = self._section(part, table)
            section.save({name: field.default for name, field in section.fields.items()})

    def draw(self, ui: Ui) -> None:
        if self.listening:
            self._draw_question(ui, self.listening)
            return
        whose = _("Controls of {name}").format(name=self._section(self.game).whose)
        ui.heading(title_of(self.game, whose), self.navigator.back)
        height = max(43, ui.viewport.target)
        if ui.viewport.is_narrow:
            height = 56 if self._is_for_pad else 72
        for binding, row in self.pages.lay_out(ui.viewport.body, height, gap=7):
            self._draw_binding(ui, binding, row)
        reset = partial(ask_before_reset, self.navigator, self._reset)
        ui.tool("reset", _("Reset to defaults"), reset)
        self.pages.draw(ui)
        if self._is_for_pad:
            ui.footnote(_("Choose an action to change its button on a pad."))
        else:
            ui.footnote(
                _("Choose an action to change its key. + adds a key, and − takes one away.")
            )

    def _draw_binding(self, ui: Ui, binding: Binding, row: Box) -> None:
        side = max(43, ui.viewport.target)
        change, add, remove = columns(row, REST, side, side, gap=6)
        label, all_keys, keys, pad = _cells(ui.viewport, change)
        action, extension = binding.action, None if binding.part is self.game else binding.part
        ui.hotspot(f"action {action}", Button(change, partial(self.listen, binding)), palette.PANEL)
        ui.caption(title_of(extension, action_label(binding)), label)
        buttons = keys_label(binding.keys, pad=True)
        if self._is_for_pad:
            ui.caption(buttons, all_keys, color=palette.GOLD)
        else:
            names = keys_label(_keys_to_show(binding, ui.viewport), most=6)
            ui.caption(names, keys, color=palette.GOLD)
            align: Align = "left" if ui.viewport.is_narrow else "right"
            ui.caption(buttons, pad, SMALL, palette.MUTED, align=align)
        ui.button(f"add {action}", "+", add, partial(self.listen, binding, adding=True))
        ui.button(f"remove {action}", "−", remove, partial(self._offer_removal, binding))

    def _draw_question(self, ui: Ui, binding: Binding) -> None:
        room = padded(ui.viewport.whole, ui.viewport.margin)
        panel = centred(room, min(700, room.width), 260)
        question, advice, button = rows(padded(panel, 20, 24), 72, REST, 44, gap=10)
        text, cancel = _("Press a key or a pad button for “{action}”."), _("Cancel (Esc, Start)")
        if self._is_for_pad:
            text, cancel = _("Press a pad button for “{action}”."), _("Cancel")
        ui.panel(panel)
        ui.paragraph(text.format(action=action_label(binding)), question, align="center")
        ui.paragraph(self.advice, advice, color=palette.GOLD, align="center")
        ui.button("cancel", cancel, centred(button, 260, 44), partial(self.listen, None))


def _cells(viewport: Viewport, row: Box) -> list[Box]:
    """Cut a row into the action's label and its keys, then those into a keyboard's and a pad's."""
    if viewport.is_narrow:
        label, keys = rows(padded(row, 10, 4), 24, REST)
        return [label, keys, *rows(keys, REST, REST)]
    label, keys = weighted_columns(padded(row, 14), [2, 3], gap=12)
    return [label, keys, *weighted_columns(keys, [4, 3], gap=8)]


def _keys_to_show(binding: Binding, viewport: Viewport) -> list[str]:
    """Leave out the game's keys for another keyboard. A key that the player has added stays."""
    declared = [*map(key_name, binding.part.controls.get(binding.action, ()))]
    elsewhere = set(declared) - set(keys_on(viewport.keyboard, declared))
    is_unchanged = set(declared) <= set(binding.keys)
    return [key for key in binding.keys if not (is_unchanged and key in elsewhere)]
