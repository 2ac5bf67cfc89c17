"""A settings screen, made from the fields of a settings type."""

import math
import os
from collections.abc import Callable, Collection
from functools import partial
from itertools import groupby
from operator import attrgetter
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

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
from launcher.ui.screens.picker import Picker
from launcher.ui.screens.text_entry import LETTERS, NUMBER_PADS, TextEntry
from launcher.ui.widgets import SMALL, Button, Press, Ui

Values = dict[str, Any]


class Row(Struct, frozen=True):
    section: Section
    field: Field
    before_saving: Callable[[Values], object]  # gets the whole section, and may raise UserError

    @property
    def value(self) -> Any:
        return self.section.values()[self.field.name]

    def store(self, changes: Values) -> None:
        self.before_saving(self.section.values() | changes)
        self.section.update(changes)


def part_rows(part: Game | Extension, section: Section, hidden: Collection[str]) -> list[Row]:
    """`hidden` has keys such as "snake.speed"."""

    def check(values: Values) -> object:
        return make_settings(
            part.settings, {key: values[key] for key in values if key != "enabled"}
        )

    fields = section.fields.values()
    return [Row(section, one, check) for one in fields if f"{part.name}.{one.name}" not in hidden]


def launcher_rows(navigator: Navigator, section: Section) -> list[Row]:
    def apply(values: Values) -> None:
        set_language(values["language"])
        navigator.sound("eat")  # to judge the volume by

    hidden = ["player"] if navigator.has_a_window else ["player", "window"]
    return [Row(section, one, apply) for one in section.fields.values() if one.name not in hidden]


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
    pages: Pages[Row]

    def __init__(
        self, navigator: Navigator, title: str, about: str, rows: list[Row], on_leaving: Press
    ) -> None:
        super().__init__(navigator)
        self.title, self.about, self.rows, self._on_leaving = title, about, rows, on_leaving
        self.pages = Pages(lambda: rows, 7)
        self.refusal = ""

    def leave(self) -> None:
        self._on_leaving()  # what has been mended leaves the list of problems

    def _set(self, row: Row, value: object) -> None:
        try:
            row.store({row.field.name: row.field.check(value)})
            self.refusal = ""
        except UserError as error:
            self.refusal = str(error)

    def _offered(self, row: Row) -> dict[str, str]:
        """The values that a text may be picked from, with their labels."""
        field, translate = row.field, row.section.translate
        labels = {value: field.shown(value, translate) for value in field.choices}
        try:
            more = field.offers(row.before_saving(row.section.values())) if field.offers else None
            return labels if more is None else {str(value): str(more[value]) for value in more}
        except PLUGIN_ERRORS as error:
            self.refusal = reason_of(error)
            return labels

    def step(self, row: Row, direction: int) -> None:
        field = row.field
        if field.offers:
            field = replace(field, choices=tuple(self._offered(row)))
        self._set(row, stepped(field, row.value, direction))

    def edit(self, row: Row) -> None:
        def pick(value: str) -> None:
            self._set(row, value)
            self.navigator.back()

        if row.field.kind in ("bool", "choice"):
            self.step(row, 1)
        elif offered := self._offered(row):
            title = row.section.translate(row.field.label)
            type_another = partial(self.navigator.replace, self._entry(row))
            self.navigator.open(
                Picker(self.navigator, title, offered, row.value, pick, type_another)
            )
        else:
            self.navigator.open(self._entry(row))

    def _entry(self, row: Row) -> TextEntry:
        field = row.field

        def accept(text: str) -> None:
            value = field.parse(text)
            if field.reads and field.is_own_text(value):
                value = _readable(field.reads, value)
            row.store({field.name: value})
            self.refusal = ""
            self.navigator.back()

        typed = row.value if field.kind == "str" else as_typed(row.value).strip("[]")
        label, hint = map(row.section.translate, (field.label, field.description))
        items = field.default if field.kind == "tuple" else [field.default]
        is_numeric = items and all(type(item) in (int, float) for item in items)
        keys = NUMBER_PADS[field.kind] if is_numeric else LETTERS
        return TextEntry(self.navigator, label, typed, accept, hint, keys)

    def _reset(self) -> None:
        for _section, group in groupby(self.rows, attrgetter("section")):
            own = [row for row in group if row.field.name != "enabled"]
            if own:
                own[0].store({row.field.name: row.field.default for row in own})
        self.refusal = ""

    def draw(self, ui: Ui) -> None:
        ui.heading(f"{self.title} · {_('Settings')}", self.navigator.back)
        for row, box in zip(self.pages.shown(), stacked(BODY, 58, gap=7), strict=False):
            self._draw_row(ui, row, box)
        if self.rows:
            reset = partial(ask_before_reset, self.navigator, self._reset)
            ui.button("reset", _("Reset to defaults"), columns(TOOLBAR, 280)[0], reset)
        else:
            ui.nothing_here(_("There is nothing to set."))
        self.pages.draw(ui)
        ui.footnote(self.refusal or self.about, palette.RED if self.refusal else palette.MUTED)

    def _draw_row(self, ui: Ui, row: Row, box: Box) -> None:
        field, value, translate = row.field, row.value, row.section.translate
        name, step = f"field {field.name}", partial(self.step, row)
        while name in ui.buttons:  # a mode's setting may have the name of one of its game's
            name += "'"
        ui.hotspot(name, Button(box, partial(self.edit, row), step), palette.PANEL)
        _margin, about, setting, _margin = columns(box, 12, REST, 260, 6, gap=8)
        label, description = rows(padded(about, 0, 6), REST, REST)
        whose = f" · {row.section.player}" if field.personal else ""
        ui.label(translate(field.label) + whose, label if field.description else about)
        ui.label(translate(field.description), description, SMALL, palette.MUTED)
        if field.kind == "bool":
            ui.switch(setting, bool(value))
            return
        current, limits = rows(padded(setting, 0, 4), 29, REST)
        if field.choices or field.offers or field.kind in ("int", "float"):
            ui.stepper(name, current, step)
        color = palette.TEXT if value == field.default else palette.GOLD
        ui.label(field.shown(value, translate), padded(current, 34), color=color, align="center")
        ui.label(
            _limits(field, translate), padded(limits, -5), SMALL, palette.MUTED, align="center"
        )


def _readable(reads: Callable[[str], object], path: str) -> str:
    """The whole path, which holds wherever Borne is started, if the plugin can read it."""
    path = os.path.abspath(os.path.expanduser(path))
    try:
        reads(path)
    except PLUGIN_ERRORS as error:
        raise UserError(reason_of(error)) from None
    return path


def _limits(field: Field, translate: Callable[[str], str]) -> str:
    default = _("default: {value}").format(value=field.shown(field.default, translate))
    if field.low is None and field.high is None:
        return default
    low, high = ("…" if bound is None else bound for bound in (field.low, field.high))
    return _("from {low} to {high}").format(low=low, high=high) + " · " + default
