"""A settings screen, made from the fields of a settings type."""

import math
import os
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from launcher.contract import palette
from launcher.contract.errors import UserError
from launcher.contract.game import Extension, Game
from launcher.contract.settings import Field, as_typed, make_settings
from launcher.contract.shapes import Box
from launcher.contract.translation import _, language, set_language
from launcher.host.blame import PLUGIN_ERRORS, reason_of
from launcher.host.preferences import Section
from launcher.window.screens.base import Screen
from launcher.window.screens.message import reset_question
from launcher.window.screens.text_entry import LETTERS, NUMBER_PADS, TextEntry
from launcher.window.ui import MARGIN, NORMAL, SMALL, Button, Pages, Ui

if TYPE_CHECKING:
    from launcher.window.app import App

Values = dict[str, Any]


def part_settings(app: "App", part: Game | Extension) -> "Settings":
    section = app.session.preferences.section(part)
    hidden = "enabled" if isinstance(part, Game) else ""

    def check(values: Values) -> None:
        make_settings(part.settings, {key: values[key] for key in values if key != "enabled"})

    about = part.description if isinstance(part, Extension) else ""
    return Settings(app, part.title, about, section, hidden, check)


def launcher_settings(app: "App") -> "Settings":
    def apply(values: Values) -> None:
        before = language()
        set_language(values["language"])
        if language() != before:
            app.session.retell_failures()
        app.sounds.append("eat")  # to judge the volume by

    return Settings(app, "Borne", "", app.session.options, "player", apply)


def stepped(field: Field, value: Any, direction: int) -> Any:
    """The value that an arrow leads to."""
    if field.kind == "bool":
        return not value
    if field.choices:
        index = field.choices.index(value) + direction if value in field.choices else 0
        return field.choices[index % len(field.choices)]
    if field.kind not in ("int", "float"):
        return value
    low = -math.inf if field.low is None else field.low
    high = math.inf if field.high is None else field.high
    if field.kind == "int":
        stride = 10 if 100 <= high - low < math.inf else 1
        return int(min(high, max(low, value + direction * stride)))
    step = 10 ** math.floor(math.log10((high - low) / 10)) if 0 < high - low < math.inf else 0.1
    return float(min(high, max(low, round(value + direction * step, 9))))


class Settings(Screen):
    pages: Pages

    def __init__(
        self,
        app: "App",
        title: str,
        about: str,
        section: Section,
        hidden: str,
        before_saving: Callable[[Values], None],
    ) -> None:
        super().__init__(app)
        self.title, self.about, self.section = title, about, section
        self.before_saving = before_saving  # may refuse, with a UserError
        self.fields = [field for field in section.fields.values() if field.name != hidden]
        self.pages = Pages("page", 7)
        self.refusal = ""

    def store(self, changes: Values) -> None:
        self.before_saving(self.section.values() | changes)
        self.section.update(changes)
        self.refusal = ""

    def leave(self) -> None:
        self.session.settle_in()  # what has been mended leaves the list of problems

    def step(self, field: Field, direction: int) -> None:
        value = stepped(field, self.section.values()[field.name], direction)
        try:
            self.store({field.name: field.check(value)})
        except UserError as error:
            self.refusal = str(error)

    def edit(self, field: Field) -> None:
        if field.kind in ("bool", "choice"):
            self.step(field, 1)
            return

        def accept(text: str) -> None:
            value = field.parse(text)
            if field.reads and field.is_own_text(value):
                value = self._readable(field.reads, value)
            self.store({field.name: value})
            self.app.back()

        value = self.section.values()[field.name]
        typed = value if field.kind == "str" else as_typed(value).strip("[]")
        label, hint = map(self.section.translate, (field.label, field.description))
        items = field.default if field.kind == "tuple" else [field.default]
        is_numeric = items and all(type(item) in (int, float) for item in items)
        rows = NUMBER_PADS[field.kind] if is_numeric else LETTERS
        self.app.open(TextEntry(self.app, label, typed, accept, hint, rows))

    def _readable(self, reads: Callable[[str], object], path: str) -> str:
        """The whole path, which holds wherever Borne is started, if the plugin can read it."""
        path = os.path.abspath(os.path.expanduser(path))
        try:
            reads(path)
        except PLUGIN_ERRORS as error:
            raise UserError(reason_of(error)) from None
        return path

    def reset(self) -> None:
        defaults = {field.name: field.default for field in self.fields if field.name != "enabled"}
        self.app.open(reset_question(self.app, partial(self.store, defaults)))

    def draw(self, ui: Ui) -> None:
        ui.heading(f"{self.section.translate(self.title)} · {_('Settings')}", self.app.back)
        values = self.section.values()
        for row, field in enumerate(self.pages.shown(self.fields)):
            self._draw_field(ui, field, values[field.name], 494 - 65 * row)
        if self.fields:
            ui.button("reset", _("Reset to defaults"), Box(MARGIN, 48, 280, 40), self.reset)
        else:
            ui.canvas.text(_("There is nothing to set."), MARGIN, 520, NORMAL, palette.MUTED)
        self.pages.draw(ui, Box(768, 50, 160, 36))
        if self.refusal:
            ui.footnote(self.refusal, palette.RED)
        else:
            ui.footnote(self.section.translate(self.about))

    def _draw_field(self, ui: Ui, field: Field, value: Any, y: float) -> None:
        step, translate = partial(self.step, field), self.section.translate
        button = Button(Box(MARGIN, y, 896, 58), partial(self.edit, field), step)
        ui.hotspot(f"field {field.name}", button, palette.PANEL)
        ui.canvas.text(
            translate(field.label), 52, y + (40 if field.description else 29), NORMAL, width=560
        )
        ui.canvas.text(translate(field.description), 52, y + 17, SMALL, palette.MUTED, width=590)
        if field.kind == "bool":
            ui.switch(784, y + 29, value)
            return
        if field.choices or field.kind in ("int", "float"):
            ui.stepper(f"field {field.name}", Box(654, y + 24, 260, 29), step)
        color = palette.TEXT if value == field.default else palette.GOLD
        ui.canvas.text(
            field.shown(value, translate), 784, y + 39, NORMAL, color, align="center", width=192
        )
        limits = _("default: {value}").format(value=field.shown(field.default, translate))
        if field.low is not None or field.high is not None:
            low, high = ("…" if bound is None else bound for bound in (field.low, field.high))
            limits = _("from {low} to {high}").format(low=low, high=high) + " · " + limits
        ui.canvas.text(limits, 784, y + 13, SMALL, palette.MUTED, align="center", width=270)
