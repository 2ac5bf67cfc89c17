"""A settings screen, made from the fields of a settings type."""

import math
import os
from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby
from operator import attrgetter

from msgspec.structs import replace

from launcher.contract.drawing import palette
from launcher.contract.drawing.geometry import Box
from launcher.contract.drawing.shapes import LINE_HEIGHT
from launcher.contract.errors import UserError
from launcher.contract.settings import Field, as_on_screen
from launcher.contract.translation import DECIMAL_MARKS, Phrase, _, labelled, language
from launcher.loading.catalog import Plugin
from launcher.loading.guard import PluginFailed, guard
from launcher.ui.screens.dialogs.message import ask_before_reset
from launcher.ui.screens.dialogs.picker import Picker
from launcher.ui.screens.dialogs.text_entry import LETTERS, NUMBER_PADS, TextEntry
from launcher.ui.screens.settings.setting_rows import Row, Values, stepped
from launcher.ui.toolkit.layout import REST, Viewport, centred, columns, padded, rows
from launcher.ui.toolkit.list_screen import ListScreen
from launcher.ui.toolkit.screen import Navigator
from launcher.ui.toolkit.text_fitting import lines_needed
from launcher.ui.toolkit.widgets import SMALL, Button, Callback, Ui

MOST_HELP_LINES = 4


class Settings(ListScreen[Row]):
    """A row for each setting. A change is saved at once."""

    def __init__(
        self, navigator: Navigator, title: str, about: str, rows: list[Row], on_leaving: Callback
    ) -> None:
        super().__init__(navigator, self._shown_rows, title, Phrase("Settings"))
        self.about, self.rows, self._on_leaving = about, rows, on_leaving
        self.refusal = ""  # why the last change was not made

    def _shown_rows(self) -> list[Row]:
        return self.rows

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
        hint = row.help if field.kind == "str" else _limits(field, row.section.translate)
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

    def _note(self, viewport: Viewport) -> str:
        return self.about

    def draw_list(self, ui: Ui) -> None:
        for row, box in self.pages.lay_out(ui.viewport.body, self._row_height(ui.viewport), gap=6):
            self._draw_row(ui, row, box)
        self._draw_tools(ui, partial(ask_before_reset, self.navigator, self._reset))
        trouble = self.refusal or self._first_mistake()
        ui.footnote(trouble or self._note(ui.viewport), palette.RED if trouble else palette.MUTED)

    def _draw_tools(self, ui: Ui, reset: Callback) -> None:
        ui.tool("reset", _("Reset to defaults"), reset)

    def _row_height(self, viewport: Viewport) -> float:
        """Give the height in which each row has room for all of its help."""
        body = viewport.body
        _label, room, _control = _layout(viewport, body)
        lines = max((lines_needed(row.help, SMALL, room.width) for row in self.rows), default=1)
        help_height = math.ceil(min(lines, MOST_HELP_LINES) * SMALL * LINE_HEIGHT)
        return max(58, body.height - room.height + help_height)

    def _draw_row(self, ui: Ui, row: Row, box: Box) -> None:
        field, value, translate = row.field, row.value, row.section.translate
        name, step = f"field {field.name}", partial(self.step, row)
        while name in ui.buttons:  # a mode's setting may have the name of one of its game's
            name += "'"
        ui.hotspot(name, Button(box, partial(self.edit, row), step), palette.PANEL)
        label, about, control = _layout(ui.viewport, box)
        ui.caption(row.label, label)
        ui.paragraph(row.help, about, SMALL, palette.MUTED)
        if field.kind == "bool":
            ui.switch(control, bool(value))
            return
        if ui.viewport.is_finger_sized:
            control = centred(control, control.width, ui.viewport.target)
        else:
            control, limits = rows(centred(control, control.width, 50), 29, REST)
            text = _limits(field, translate)
            ui.label(text, padded(limits, -5), SMALL, palette.MUTED, align="center")
        if field.has_suggestions and ui.viewport.is_small:  # a text needs the room of the arrows
            control, arrow = columns(control, REST, 16)
            ui.triangle(arrow, 1, palette.MUTED)
        elif field.choices or field.offers or field.kind in ("int", "float"):
            control = ui.stepper(name, control, step)
        color = palette.TEXT if value == field.default else palette.GOLD
        ui.caption(field.shown(value, translate), padded(control, 2), color=color, align="center")


def _layout(viewport: Viewport, row: Box) -> tuple[Box, Box, Box]:
    """Give the boxes of a row's label, its help and its control."""
    inside = padded(row, 10, 3)
    if viewport.is_narrow:
        top, about = rows(inside, viewport.target, REST, gap=2)
        label, control = columns(top, REST, top.width * 0.58, gap=6)
        return label, about, control
    words, control = columns(inside, REST, 210 if viewport.is_short else 260, gap=12)
    label, about = rows(words, 20 if viewport.is_short else 28, REST)
    return label, about, control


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
