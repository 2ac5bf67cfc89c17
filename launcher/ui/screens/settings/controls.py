"""Giving an action another key or pad button, by pressing it, or taking one away."""

from collections.abc import Sequence
from functools import partial

from launcher.contract.drawing import palette
from launcher.contract.drawing.geometry import Box
from launcher.contract.errors import UserError
from launcher.contract.game import Extension, Game
from launcher.contract.keys import PAUSE_KEYS, WHEEL, any_pad, is_pad, key_name, same_key
from launcher.contract.translation import _
from launcher.host.bindings import Binding, bindings_of, pause_keys, restart_binding
from launcher.host.preferences import PluginPreferences, Section
from launcher.ui.screens.dialogs.message import Message, ask_before_reset
from launcher.ui.toolkit.key_labels import action_label, key_label, keys_label
from launcher.ui.toolkit.layout import REST, centred, columns, padded, rows, stacked
from launcher.ui.toolkit.screen import InputCooldown, Navigator, Screen
from launcher.ui.toolkit.widgets import SMALL, Button, Callback, Pages, Ui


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
        self.pages = Pages(lambda: self.bindings, 9)
        self.listening: Binding | None = None  # the action that the next key is for
        self.adding = False  # the new key joins the others, and does not replace them
        self.clash = ""  # a key that another action has: pressed again, it changes hands
        self.advice = ""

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
        if self.listening is None:
            return super().key_down(key)
        if any_pad(key) in PAUSE_KEYS:
            self.listen(None)
        else:
            self._try_key(self.listening, key)
        return True

    def scroll(self, direction: int) -> None:
        if self.listening:
            self._try_key(self.listening, WHEEL[direction])
        else:
            super().scroll(direction)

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
            self._change(binding, partial(self._bind, binding, key, rivals))
            self.listen(None)

    def _change(self, binding: Binding, change: Callback) -> None:
        """Make a change, or say why its file does not allow it."""
        try:
            change()
        except UserError as error:
            self.navigator.open(Message(self.navigator, action_label(binding), str(error)))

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
        keys = self._section(binding.part, binding.table).values()[binding.action]

        def remove(key: str) -> None:
            self.navigator.back()
            kept = [old_key for old_key in keys if old_key != key]
            self._change(binding, partial(self._store, binding, kept))

        body = _("Which key do you want to take away?") if keys else _("It has no key.")
        choices = {key_label(key): partial(remove, key) for key in keys}
        title, cooldown = action_label(binding), InputCooldown.for_double_click()
        self.navigator.open(Message(self.navigator, title, body, choices, _("Cancel"), cooldown))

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
        whose = _("Controls of {name}").format(name=self._section(self.game).player)
        ui.heading(f"{self.game.translate(self.game.title)} · {whose}", self.navigator.back)
        for binding, row in zip(
            self.pages.shown(), stacked(ui.viewport.body, 43, gap=7), strict=False
        ):
            self._draw_binding(ui, binding, row)
        reset = partial(ask_before_reset, self.navigator, self._reset)
        ui.button("reset", _("Reset to defaults"), columns(ui.viewport.toolbar, 280)[0], reset)
        self.pages.draw(ui)
        ui.footnote(_("Choose an action to change its key. + adds a key, and − takes one away."))

    def _draw_binding(self, ui: Ui, binding: Binding, row: Box) -> None:
        change, add, remove = columns(row, REST, row.height, row.height, gap=6)
        label, keys, pad = columns(padded(change, 18), 305, REST, 185, gap=12)
        part, action = binding.part, binding.action
        owner = "" if part is self.game else part.translate(part.title) + " · "
        ui.hotspot(f"action {action}", Button(change, partial(self.listen, binding)), palette.PANEL)
        ui.label(owner + action_label(binding), label)
        ui.label(keys_label(binding.keys, most=6), keys, color=palette.GOLD)
        ui.label(keys_label(binding.keys, pad=True), pad, SMALL, palette.MUTED, align="right")
        ui.button(f"add {action}", "+", add, partial(self.listen, binding, adding=True))
        ui.button(f"remove {action}", "−", remove, partial(self._offer_removal, binding))

    def _draw_question(self, ui: Ui, binding: Binding) -> None:
        panel = centred(ui.viewport.whole, 700, 240)
        question, advice, button = rows(padded(panel, 30, 28), 44, REST, 44, gap=16)
        text = _("Press a key or a pad button for “{action}”.").format(action=action_label(binding))
        ui.panel(panel)
        ui.label(text, question, align="center")
        ui.label(self.advice, advice, color=palette.GOLD, align="center", lines=2)
        cancel = partial(self.listen, None)
        ui.button("cancel", _("Cancel (Esc, Start)"), centred(button, 260, 44), cancel)
