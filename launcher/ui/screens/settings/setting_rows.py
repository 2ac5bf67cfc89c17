"""The settings that a screen lists, and how each one is stepped and stored."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from msgspec import Struct

from launcher.contract.game import Extension, Game
from launcher.contract.player import short_name
from launcher.contract.settings import Field, make_settings
from launcher.contract.translation import set_language
from launcher.host.preferences import LauncherSettings, PluginPreferences, Section
from launcher.loading.catalog import Plugin
from launcher.ui.toolkit.screen import Navigator
from launcher.ui.toolkit.widgets import Callback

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

    @property
    def help(self) -> str:
        """What the setting does and, if it is personal, whose it is."""
        whose = short_name(self.section.whose) if self.field.personal else ""
        return " · ".join(filter(None, [self.section.translate(self.field.description), whose]))

    def store(self, changes: Values) -> None:
        """Save values. Raises UserError, and saves none, if they do not fit or the file is bad."""
        self.make_settings(self.section.values() | changes)
        self.section.save(changes)
        if self.after_saving:
            self.after_saving()


def plugin_rows(
    settings: Sequence[tuple[Game | Extension, str]],
    preferences: PluginPreferences,
    player: str = "",
) -> list[Row]:
    """Give a row for each of these settings, which come as an owner and a name.

    The personal ones are this player's: by default, the current one's.
    """

    def check(part: Game | Extension, values: Values) -> object:
        own_values = {name: value for name, value in values.items() if name != "enabled"}
        return make_settings(part.settings, own_values)

    sections = {part: preferences.section(part, player=player) for part, _name in settings}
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
    fields = [field for field in section.fields.values() if field.name != "player"]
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
