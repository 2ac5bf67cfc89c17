"""Giving an action another key or pad button, by pressing it, or taking one away."""

from functools import partial
from typing import TYPE_CHECKING

from launcher.contract import palette
from launcher.contract.errors import UserError
from launcher.contract.game import Extension, Game
from launcher.contract.keys import PAUSE_KEYS, any_pad, is_pad, key_name, same_key
from launcher.contract.shapes import Box
from launcher.contract.translation import _
from launcher.host.bindings import Binding, bindings_of, pause_keys
from launcher.window.hush import Hush
from launcher.window.key_labels import key_label, keys_label
from launcher.window.screens.base import Screen
from launcher.window.screens.message import Message, reset_question
from launcher.window.ui import MARGIN, NORMAL, SMALL, Button, Pages, Ui

if TYPE_CHECKING:
    from launcher.window.app import App


class Controls(Screen):
    pages: Pages

    def __init__(self, app: "App", game: Game) -> None:
        super().__init__(app)
        self.game = game
        self.parts: list[Game | Extension] = [game, *self.session.catalog.extensions_of(game)]
        self.pages = Pages("page", 8)
        self.listening: Binding | None = None
        self.adding = False  # the new key joins the others, and does not replace them
        self.clash = ""  # a key that another action has: pressed again, it changes hands
        self.advice = ""

    @property
    def bindings(self) -> list[Binding]:
        return bindings_of(self.parts, self.session.preferences)

    def listen(self, binding: Binding | None, adding: bool = False) -> None:
        self.listening, self.adding, self.clash, self.advice = binding, adding, "", ""

    def choose_key(self, names: list[str]) -> str:
        """One that is in use; or else a letter or a digit, which other layouts have too."""
        if self.listening is None:
            return names[0]
        in_use = [name for name in names if any(one.uses(name) for one in self.bindings)]
        return next(iter(in_use), min(names, key=len))

    def key_down(self, key: str) -> bool:
        if self.listening is None:
            return super().key_down(key)
        if any_pad(key) in PAUSE_KEYS:
            self.listen(None)
        else:
            self._offer(self.listening, key)
        return True

    def _offer(self, binding: Binding, key: str) -> None:
        if all(own == any_pad(own) for own in binding.keys):
            key = any_pad(key)  # only a game for several pads tells them apart
        try:
            key_name(key)
        except UserError:
            self.advice = _("This key cannot be used. Try another.")
            return
        rivals = [one for one in self.bindings if one.action != binding.action and one.uses(key)]
        if any(same_key(key, other) for other in pause_keys(self.game)):
            self.advice = _("{key} pauses the game. Try another.").format(key=key_label(key))
        elif rivals and key != self.clash:
            advice = _("{key} is used for “{action}”. Press it again to swap, or try another.")
            if self.adding:
                advice = _("{key} is used for “{action}”. Press it again to take it from there.")
            self.clash = key
            self.advice = advice.format(key=key_label(key), action=rivals[0].label)
        else:
            self._bind(binding, key, rivals)
            self.listen(None)

    def _bind(self, binding: Binding, key: str, rivals: list[Binding]) -> None:
        others = [own for own in binding.keys if own != key]
        freed = [] if self.adding else [own for own in others if is_pad(own) == is_pad(key)]
        for rival in rivals:
            self._store(rival, freed[:1] + [own for own in rival.keys if not same_key(own, key)])
        kept = [own for own in others if own not in freed]
        self._store(binding, [*kept, key] if self.adding else [key, *kept])

    def _offer_removal(self, binding: Binding) -> None:
        """Of the keys in the file: a pad button that the launcher adds would only come back."""
        keys = self.session.preferences.controls(binding.part)[binding.action]

        def remove(key: str) -> None:
            self._store(binding, [own for own in keys if own != key])
            self.app.back()

        body = _("Which key do you want to take away?") if keys else _("It has no key.")
        choices = {key_label(key): partial(remove, key) for key in keys}
        self.app.open(Message(self.app, binding.label, body, choices, _("Cancel")))
        self.app.screen.hush = Hush.of_double_click()

    def _store(self, binding: Binding, keys: list[str]) -> None:
        section = self.session.preferences.section(binding.part, "controls")
        section.update({binding.action: tuple(keys)})

    def reset(self) -> None:
        self.app.open(reset_question(self.app, self._reset))

    def _reset(self) -> None:
        for part in self.parts:
            if part.controls:
                section = self.session.preferences.section(part, "controls")
                section.update({name: field.default for name, field in section.fields.items()})

    def draw(self, ui: Ui) -> None:
        if self.listening:
            self._draw_question(ui, self.listening)
            return
        ui.heading(f"{self.game.translate(self.game.title)} · {_('Controls')}", self.app.back)
        for row, binding in enumerate(self.pages.shown(self.bindings)):
            y = 502 - 56 * row
            button = Button(Box(MARGIN, y, 790, 47), partial(self.listen, binding))
            ui.hotspot(f"action {binding.action}", button, palette.PANEL)
            owner = (
                ""
                if binding.part is self.game
                else binding.part.translate(binding.part.title) + " · "
            )
            ui.canvas.text(owner + binding.label, 52, y + 23, NORMAL, width=300)
            ui.canvas.text(
                keys_label(binding.keys, most=6), 370, y + 23, NORMAL, palette.GOLD, width=240
            )
            pad = keys_label(binding.keys, pad=True)
            ui.canvas.text(pad, 806, y + 23, SMALL, palette.MUTED, align="right", width=185)
            add = partial(self.listen, binding, adding=True)
            ui.button(f"add {binding.action}", "+", Box(828, y, 47, 47), add)
            remove = partial(self._offer_removal, binding)
            ui.button(f"remove {binding.action}", "−", Box(881, y, 47, 47), remove)
        ui.button("reset", _("Reset to defaults"), Box(MARGIN, 48, 280, 40), self.reset)
        self.pages.draw(ui, Box(768, 50, 160, 36))
        ui.footnote(_("Choose an action to change its key. + adds a key, and − takes one away."))

    def _draw_question(self, ui: Ui, binding: Binding) -> None:
        ui.panel(Box(130, 200, 700, 240))
        question = _("Press a key or a pad button for “{action}”.").format(action=binding.label)
        ui.canvas.text(question, 480, 390, NORMAL, align="center", width=640)
        ui.canvas.text(
            self.advice, 480, 340, NORMAL, palette.GOLD, align="center", width=640, lines=2
        )
        # It borrows the name of the button that led here, so that the focus is there afterwards.
        name = f"{'add' if self.adding else 'action'} {binding.action}"
        cancel = partial(self.listen, None)
        ui.button(name, _("Cancel (Esc, Start)"), Box(350, 228, 260, 44), cancel)
