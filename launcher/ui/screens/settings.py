"""A settings screen, made from the fields of a settings type."""

import math
import os
from collections.abc import Callable
from functools import partial
from typing import Any

from launcher.contract.drawing import palette
from launcher.contract.drawing.geometry import Box
from launcher.contract.errors import UserError
from launcher.contract.game import Extension, Game
from launcher.contract.settings import Field, as_typed, make_settings
from launcher.contract.translation import _, set_language
from launcher.host.preferences import Section
from launcher.loading.blame import PLUGIN_ERRORS, reason_of
from launcher.ui.layout import BODY, REST, TOOLBAR, columns, padded, rows, stacked
from launcher.ui.pages import Pages
from launcher.ui.screen import Navigator, Screen
from launcher.ui.screens.message import ask_before_reset
from launcher.ui.screens.text_entry import LETTERS, NUMBER_PADS, TextEntry
from launcher.ui.widgets import SMALL, Button, Press, Ui

Values = dict[str, Any]


def part_settings(
    navigator: Navigator, part: Game | Extension, section: Section, on_leaving: Press
) -> "Settings":
    def check(values: Values) -> None:
        make_settings(part.settings, {key: values[key] for key in values if key != "enabled"})

    hidden, about = ("enabled", "") if isinstance(part, Game) else ("", part.description)
    return Settings(navigator, part.title, about, section, hidden, check, on_leaving)


def launcher_settings(navigator: Navigator, section: Section, on_leaving: Press) -> "Settings":
    def apply(values: Values) -> None:
        set_language(values["language"])
        navigator.sound("eat")  # to judge the volume by

    return Settings(navigator, "Borne", "", section, "player", apply, on_leaving)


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
    pages: Pages[Field]

    def __init__(
        self,
        navigator: Navigator,
        title: str,
        about: str,
        section: Section,
        hidden: str,
        before_saving: Callable[[Values], None],
        on_leaving: Press,
    ) -> None:
        super().__init__(navigator)
        self.title, self.about, self.section = title, about, section
        self.before_saving = before_saving  # may refuse, with a UserError
        self.fields = [field for field in section.fields.values() if field.name != hidden]
        self.pages = Pages(lambda: self.fields, 7)
        self._on_leaving = on_leaving
        self.refusal = ""

    def store(self, changes: Values) -> None:
        self.before_saving(self.section.values() | changes)
        self.section.update(changes)
        self.refusal = ""

    def leave(self) -> None:
        self._on_leaving()  # what has been mended leaves the list of problems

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
            self.navigator.back()

        value = self.section.values()[field.name]
        typed = value if field.kind == "str" else as_typed(value).strip("[]")
        label, hint = map(self.section.translate, (field.label, field.description))
        items = field.default if field.kind == "tuple" else [field.default]
        is_numeric = items and all(type(item) in (int, float) for item in items)
        keys = NUMBER_PADS[field.kind] if is_numeric else LETTERS
        self.navigator.open(TextEntry(self.navigator, label, typed, accept, hint, keys))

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
        ask_before_reset(self.navigator, partial(self.store, defaults))

    def draw(self, ui: Ui) -> None:
        ui.heading(f"{self.section.translate(self.title)} · {_('Settings')}", self.navigator.back)
        values = self.section.values()
        for field, row in zip(self.pages.shown(), stacked(BODY, 58, gap=7), strict=False):
            self._draw_field(ui, field, values[field.name], row)
        if self.fields:
            ui.button("reset", _("Reset to defaults"), columns(TOOLBAR, 280)[0], self.reset)
        else:
            ui.nothing_here(_("There is nothing to set."))
        self.pages.draw(ui)
        if self.refusal:
            ui.footnote(self.refusal, palette.RED)
        else:
            ui.footnote(self.section.translate(self.about))

    def _draw_field(self, ui: Ui, field: Field, value: object, row: Box) -> None:
        step, translate = partial(self.step, field), self.section.translate
        button = Button(row, partial(self.edit, field), step)
        ui.hotspot(f"field {field.name}", button, palette.PANEL)
        _margin, about, setting, _margin = columns(row, 12, REST, 260, 6, gap=8)
        label, description = rows(padded(about, 0, 6), REST, REST)
        ui.label(translate(field.label), label if field.description else about)
        ui.label(translate(field.description), description, SMALL, palette.MUTED)
        if field.kind == "bool":
            ui.switch(setting, bool(value))
            return
        current, limits = rows(padded(setting, 0, 4), 29, REST)
        if field.choices or field.kind in ("int", "float"):
            ui.stepper(f"field {field.name}", current, step)
        color = palette.TEXT if value == field.default else palette.GOLD
        ui.label(field.shown(value, translate), padded(current, 34), color=color, align="center")
        ui.label(self._limits(field), padded(limits, -5), SMALL, palette.MUTED, align="center")

    def _limits(self, field: Field) -> str:
        shown = field.shown(field.default, self.section.translate)
        default = _("default: {value}").format(value=shown)
        if field.low is None and field.high is None:
            return default
        low, high = ("…" if bound is None else bound for bound in (field.low, field.high))
        return _("from {low} to {high}").format(low=low, high=high) + " · " + default
