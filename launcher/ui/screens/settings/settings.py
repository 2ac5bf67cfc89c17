"""A settings screen, made from the fields of a settings type."""

import math
import os
from collections.abc import Callable, Sequence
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
from launcher.contract.settings import Field, as_on_screen, make_settings
from launcher.contract.translation import DECIMAL_MARKS, _, labelled, language, set_language
from launcher.host.preferences import LauncherSettings, PluginPreferences, Section
from launcher.loading.catalog import Plugin
from launcher.loading.guard import PluginFailed, guard
from launcher.ui.screens.dialogs.message import ask_before_reset
from launcher.ui.screens.dialogs.picker import Picker
from launcher.ui.screens.dialogs.text_entry import LETTERS, NUMBER_PADS, TextEntry
from launcher.ui.toolkit.layout import REST, columns, padded, rows, stacked
from launcher.ui.toolkit.screen import Navigator, Screen
from launcher.ui.toolkit.widgets import SMALL, Button, Callback, Pages, Ui

Values = dict[str, Any]


class Row(Struct, frozen=True):
    """One setting on the screen, and the section of the file that holds it."""

    section: Section
    field: Field
    # Makes the settings of the whole section's values, or raises UserError.
    make_settings: Callable[[Values], object]
    after_saving: Callback | None = None
    plugins: Sequence[Plugin] = ()  # whose code suggests values for it, or reads its file

    @property
    def value(self) -> Any:
        return self.section.values()[self.field.name]

    @property
    def label(self) -> str:
        return self.section.translate(self.field.label)

    def store(self, changes: Values) -> None:
        """Save values. Raises UserError, and saves none, if they do not fit or the file is bad."""
        self.make_settings(self.section.values() | changes)
        self.section.save(changes)
        if self.after_saving:
            self.after_saving()


def plugin_rows(
    settings: Sequence[tuple[Game | Extension, str]], preferences: PluginPreferences
) -> list[Row]:
    """Give a row for each of these settings, which come as an owner and a name."""

    def check(part: Game | Extension, values: Values) -> object:
        own_values = {name: value for name, value in values.items() if name != "enabled"}
        return make_settings(part.settings, own_values)

    sections = {part: preferences.section(part) for part, _name in settings}
    rows = []
    for part, name in settings:
        section, plugin = sections[part], preferences.catalog.plugin_of(part)
        rows.append(Row(section, section.fields[name], partial(check, part), plugins=[plugin]))
    return rows


def launcher_rows(navigator: Navigator, section: Section) -> list[Row]:
    """Give the rows of the launcher's own options."""

    def apply() -> None:
        set_language(section.values()["language"])
        navigator.sound("eat")  # to judge the volume by

    check = partial(make_settings, LauncherSettings)
    hidden = ["player"] if navigator.viewport.kind == "window" else ["player", "window"]
    fields = [field for field in section.fields.values() if field.name not in hidden]
    return [Row(section, field, check, apply) for field in fields]


def stepped(field: Field, value: Any, direction: int) -> Any:
    """Give the value that an arrow leads to: the next choice, or a number one step away."""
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
    step = 0.1
    if 0 < high - low < math.inf:  # a power of ten that crosses the range in 10 to 100 steps
        step = 10 ** math.floor(math.log10((high - low) / 10))
    return float(min(high, max(low, round(value + direction * step, 9))))


class Settings(Screen):
    """A row for each setting. A change is saved at once."""

    pages: Pages[Row]

    def __init__(
        self, navigator: Navigator, title: str, about: str, rows: list[Row], on_leaving: Callback
    ) -> None:
        super().__init__(navigator)
        self.title, self.about, self.rows, self._on_leaving = title, about, rows, on_leaving
        self.pages = Pages(lambda: rows, 7)
        self.refusal = ""  # why the last change was not made

    def leave(self) -> None:
        self._on_leaving()  # what has been mended leaves the list of problems

    def _set(self, row: Row, value: object) -> None:
        try:
            self._store([row], {row.field.name: row.field.check(value, row.label, as_on_screen)})
        except UserError as error:
            self.refusal = str(error)

    def _store(self, rows: list[Row], changes: Values) -> None:
        """Change these rows of one section. A text that nothing else offers is remembered first."""
        for row in rows:
            is_replaced = row.field.has_suggestions and changes[row.field.name] != row.value
            if is_replaced and row.value not in self._known_texts(row):
                row.section.remember_text(row.field.name, row.value)
        rows[0].store(changes)
        self.refusal = ""

    def _suggestions(self, row: Row) -> dict[str, str]:
        """Give the values that the plugin offers for a text, with their labels."""
        field, translate = row.field, row.section.translate
        labels = {value: field.shown(value, translate) for value in field.choices}
        if field.offers is None:
            return labels
        try:
            with guard(row.plugins, blame_all=True):
                offers = field.offers(row.make_settings(row.section.values()))
                if offers is not None:
                    labels = {str(value): str(offers[value]) for value in offers}
        except PluginFailed as error:
            self.refusal = error.failure.reason
        return labels

    def _known_texts(self, row: Row) -> list[str]:
        earlier = row.section.earlier_texts(row.field.name)
        return [*self._suggestions(row), row.field.default, *earlier]

    def _offered(self, row: Row) -> dict[str, str]:
        """Give the values that a text may be picked from, with their labels.

        After the plugin's come the default, the user's earlier texts and the present one, so that
        there is a way back from each. A file that is not there is left out until it is.
        """
        field, offered = row.field, self._suggestions(row)
        earlier = row.section.earlier_texts(field.name)
        usable = [text for text in earlier if text == row.value or not _is_missing(field, text)]
        for text in (field.default, *usable, row.value):
            offered.setdefault(text, field.shown(text, row.section.translate))
        return offered

    def step(self, row: Row, direction: int) -> None:
        field = row.field
        if field.has_suggestions:
            field = replace(field, choices=tuple(self._offered(row)))
        self._set(row, stepped(field, row.value, direction))

    def edit(self, row: Row) -> None:
        """Do what Enter does on a row: take the next value, pick from a list, or type."""

        def pick(value: str) -> None:
            self._set(row, value)
            self.navigator.back()

        if row.field.kind in ("bool", "choice"):
            self.step(row, 1)
        elif row.field.has_suggestions:
            offered = self._offered(row)
            type_another = partial(self.navigator.replace, self._text_entry(row))
            self.navigator.open(
                Picker(self.navigator, row.label, offered, row.value, pick, type_another)
            )
        else:
            self.navigator.open(self._text_entry(row))

    def _text_entry(self, row: Row) -> TextEntry:
        field = row.field

        def accept(text: str) -> None:
            value = field.parse(text, row.label)
            if field.reads and field.is_own_text(value):
                value = _readable_path(field.reads, value, row.plugins)
            self._store([row], {field.name: value})
            self.navigator.back()

        typed = row.value if field.kind == "str" else as_on_screen(row.value)
        hint = row.section.translate(field.description)
        return TextEntry(self.navigator, row.label, typed, accept, hint, _keys_for(field))

    def _reset(self) -> None:
        for _section, group in groupby(self.rows, attrgetter("section")):
            settings = [row for row in group if row.field.name != "enabled"]
            if settings:
                self._store(settings, {row.field.name: row.field.default for row in settings})

    def _first_mistake(self) -> str:
        """Give the first reason why these values are not those of the files, or are not in use."""
        one_row_by_section = {row.section: row for row in self.rows}
        for row in one_row_by_section.values():
            if mistakes := row.section.file.mistakes():
                return mistakes[0]
            try:
                row.make_settings(row.section.values())
            except UserError as error:
                return labelled(_("The defaults are used"), error)
        return ""

    def draw(self, ui: Ui) -> None:
        ui.heading(f"{self.title} · {_('Settings')}", self.navigator.back)
        for row, box in zip(self.pages.shown(), stacked(ui.viewport.body, 58, gap=7), strict=False):
            self._draw_row(ui, row, box)
        if self.rows:
            reset = partial(ask_before_reset, self.navigator, self._reset)
            ui.button("reset", _("Reset to defaults"), columns(ui.viewport.toolbar, 280)[0], reset)
        else:
            ui.nothing_here(_("There is nothing to set."))
        self.pages.draw(ui)
        trouble = self.refusal or self._first_mistake()
        ui.footnote(trouble or self.about, palette.RED if trouble else palette.MUTED)

    def _draw_row(self, ui: Ui, row: Row, box: Box) -> None:
        field, value, translate = row.field, row.value, row.section.translate
        name, step = f"field {field.name}", partial(self.step, row)
        while name in ui.buttons:  # a mode's setting may have the name of one of its game's
            name += "'"
        ui.hotspot(name, Button(box, partial(self.edit, row), step), palette.PANEL)
        _margin, about, setting, _margin = columns(box, 12, REST, 260, 6, gap=8)
        label, description = rows(padded(about, 0, 6), REST, REST)
        whose = f" · {row.section.player}" if field.personal else ""
        ui.label(row.label + whose, label if field.description else about)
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


def _keys_for(field: Field) -> Sequence[str]:
    """Give the keys that are drawn for typing a field's value."""
    items = field.default if field.kind == "tuple" else [field.default]
    if not items or any(type(item) not in (int, float) for item in items):
        return LETTERS
    *keys, last_row = NUMBER_PADS[field.kind]
    if field.kind == "float":
        last_row = last_row.replace(".", DECIMAL_MARKS[language()])
    elif field.kind == "tuple":
        last_row += ";"  # it separates numbers that have a decimal comma
    return *keys, last_row


def _is_missing(field: Field, text: str) -> bool:
    """Whether the text names a file that is not there."""
    return bool(field.reads) and not os.path.exists(os.path.expanduser(text))


def _readable_path(reads: Callable[[str], object], path: str, plugins: Sequence[Plugin]) -> str:
    """Check that the plugin can read a file. Gives its whole path, which holds from any folder."""
    path = os.path.abspath(os.path.expanduser(path))
    try:
        with guard(plugins, blame_all=True):
            reads(path)
    except PluginFailed as error:
        raise UserError(error.failure.reason) from None
    return path


def _limits(field: Field, translate: Callable[[str], str]) -> str:
    """Say what a field's range and default are."""
    default = _("default: {value}").format(value=field.shown(field.default, translate))
    if field.low is None and field.high is None:
        return default
    low, high = ("…" if bound is None else as_on_screen(bound) for bound in (field.low, field.high))
    return _("from {low} to {high}").format(low=low, high=high) + " · " + default
