"""The user's choices for the launcher and for each game and extension, and where they are."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import combinations
from typing import Annotated, Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from launcher.contract.errors import UserError
from launcher.contract.game import Extension, Game
from launcher.contract.keys import FULL_SCREEN_KEY, PAUSE_KEYS, any_pad, key_name
from launcher.contract.mode import Mode
from launcher.contract.player import DEFAULT_NAME, GUEST_NAMES
from launcher.contract.settings import Field, fields_of, make_settings, setting
from launcher.contract.translation import LAUNCHER_FOLDER, _, labelled, translate
from launcher.loading.catalog import Catalog, Plugin
from launcher.loading.modes import default_mode
from launcher.storage import folders
from launcher.storage.notices import Notices
from launcher.storage.settings.settings_file import SettingsFile, SettingsTable
from launcher.storage.settings.toml_file import Address

LAUNCHER_KEYS, RESTART = "launcher-keys", "start_again"
EARLIER_TEXTS = "earlier-texts"
MOST_EARLIER_TEXTS = 20  # for each setting
RESTART_KEYS = ("R", "F5")
SMALLEST_WINDOW = (360, 360)
Width = Annotated[int, setting("", SMALLEST_WINDOW[0], 8192)]
Height = Annotated[int, setting("", SMALLEST_WINDOW[1], 8192)]


class LauncherSettings(Struct, frozen=True):
    """The launcher's own settings, which the Options screen shows."""

    language: Annotated[
        Literal["auto", "en", "fr"], setting("The language of the screens; auto follows the system")
    ] = "auto"
    sound: Annotated[bool, setting("Whether sounds are played")] = True
    volume: Annotated[int, setting("How loud they are", 0, 100)] = 60
    music_volume: Annotated[int, setting("How loud a game's music is", 0, 100)] = 40
    animations: Annotated[bool, setting("Smooth motion and effects, in games that have them")] = (
        True
    )
    full_screen: Annotated[bool, setting("Fill the screen")] = False
    window: Annotated[
        tuple[Width, Height], setting("Width and height at start, from 360, 360 upwards")
    ] = (960, 640)
    player: Annotated[str, setting("Who plays at start")] = DEFAULT_NAME


class Section:
    """One table of one file, as the settings screens and commands see it."""

    def __init__(
        self, file: SettingsFile, address: Address, player: Callable[[], str] = lambda: ""
    ) -> None:
        self.file, self.address, self._player = file, address, player
        self.fields = file.tables[address].fields
        self.translate = file.tables[address].translate

    @property
    def player(self) -> str:
        """The player's name. It is asked for each time, since another window may rename them."""
        return self._player()

    @property
    def whose(self) -> str:
        """The player's name, as a screen shows it."""
        return _("Guest") if self.player in GUEST_NAMES else self.player

    def values(self) -> dict[str, Any]:
        # The player's name may cost a read of the database, so it is asked for only if it counts.
        has_personal_fields = any(field.personal for field in self.fields.values())
        return self.file.values(self.address, self.player if has_personal_fields else "")

    def save(self, values: Mapping[str, Any]) -> bool:
        """Change what the user has asked for. Raises UserError if a broken file forbids it."""
        return self.file.save(self.address, values, self.player)

    def update(self, values: Mapping[str, Any]) -> bool:
        """Change what must take effect even with a broken file. A notice tells of that."""
        return self.file.update(self.address, values, self.player)

    def earlier_texts(self, name: str) -> tuple[str, ...]:
        """Give the user's own earlier texts for a setting with suggestions, oldest first."""
        return tuple(self.file.values((*self.address, EARLIER_TEXTS), self.player)[name])

    def remember_text(self, name: str, text: str) -> None:
        texts = (*self.earlier_texts(name), text)[-MOST_EARLIER_TEXTS:]
        self.file.save((*self.address, EARLIER_TEXTS), {name: texts}, self.player)


def launcher_section(notices: Notices) -> Section:
    own_words = partial(translate, folder=LAUNCHER_FOLDER)
    table = SettingsTable("Borne", fields_of(LauncherSettings), own_words)
    return Section(SettingsFile(folders.launcher_settings(), {(): table}, notices), ())


class PluginPreferences:
    """The user's settings and keys for each plugin. Its file is read when first needed."""

    def __init__(
        self,
        catalog: Catalog,
        notices: Notices,
        player: Callable[[], str],
        defaults: Mapping[str, Mapping[str, Any]],
    ) -> None:
        """`defaults` are values, by game or extension, that replace the plugins' own defaults.

        Among a game's, LAUNCHER_KEYS gives the keys that start a round again.
        """
        self.catalog, self.notices = catalog, notices
        self._player, self._defaults = player, defaults
        self._files: dict[str, SettingsFile] = {}

    def start_afresh(self) -> None:
        """Put each setting that all players share back to its default."""
        for part in self.catalog.parts.values():
            section = self.section(part)
            values = section.values()
            section.update(
                {
                    name: field.default
                    for name, field in section.fields.items()
                    if not field.personal and values[name] != field.default
                }
            )

    def drop_mistakes(self) -> None:
        """Delete what the plugins no longer know or allow, where nobody can edit the files."""
        for file in self.files():
            file.drop_mistakes()

    def file(self, plugin: Plugin) -> SettingsFile:
        if plugin.name not in self._files:
            tables: dict[Address, SettingsTable] = {}
            for part in plugin.parts:
                has_switch = not self.catalog.owner_of(part)
                tables |= _tables(part, has_switch, self._defaults.get(part.name, {}))
            path = folders.plugin_settings() / f"{plugin.name}.toml"
            self._files[plugin.name] = SettingsFile(path, tables, self.notices)
        return self._files[plugin.name]

    def files(self) -> list[SettingsFile]:
        return [self.file(plugin) for plugin in self.catalog.plugins.values()]

    def check(self) -> None:
        """Read everything, so that each mistake becomes a notice."""
        for part in self.catalog.parts.values():
            self.settings(part)
            self.controls(part)

    def default_mode(self, game: Game) -> Mode | None:
        return default_mode(self.catalog, game, self.settings(game))

    def section(self, part: Game | Extension, *inner: str, player: str = "") -> Section:
        """Give a table of a part's file, as a player sees it: by default, the current one."""
        file = self.file(self.catalog.plugin_of(part))
        return Section(file, (part.name, *inner), (lambda: player) if player else self._player)

    def enabled(self, part: Game | Extension) -> bool:
        return bool(self.section(part).values().get("enabled"))

    def settings(self, part: Game | Extension, player: str = "") -> dict[str, Any]:
        """Give a player's values for a part: by default, the current player's."""
        section = self.section(part, player=player)
        values = section.values()
        values.pop("enabled", None)
        mistakes = []
        try:
            make_settings(part.settings, values)
        except UserError as error:  # each value is right, but they do not go together
            mistakes, values = [labelled(f"{section.file.path} [{part.name}]", error)], {}
        self.notices.replace(("settings", part.name), mistakes)
        return values

    def controls(self, part: Game | Extension, player: str = "") -> dict[str, tuple[str, ...]]:
        """Give a player's keys for each action of a part. Keys that clash become a notice."""
        if not part.controls:
            return {}
        section = self.section(part, "controls", player=player)
        place = f"{section.file.path} [{part.name}.controls]"
        self.notices.replace(place, [labelled(place, clash) for clash in _clashes(part, section)])
        return _keys_in(section)


def _keys_in(section: Section) -> dict[str, tuple[str, ...]]:
    """Give the keys of each action.

    An update may add a default key that the user has already given to another action. It is then
    dropped, unless it is the action's only key.
    """
    controls = section.values()
    changed = [
        action for action, keys in controls.items() if keys != section.fields[action].default
    ]
    chosen = {key for action in changed for key in controls[action]}
    for action, keys in controls.items():
        if action not in changed:
            meant = {key for other in changed for key in section.fields[other].default}
            controls[action] = tuple(key for key in keys if key not in chosen - meant) or keys
    return controls


def _clashes(part: Game | Extension, section: Section) -> Iterator[str]:
    """Give a message for each key in the file that already does something else."""
    controls = _keys_in(section)
    reserved = {*PAUSE_KEYS, FULL_SCREEN_KEY, *map(key_name, getattr(part, "pause_keys", ()))}
    used = {any_pad(key) for keys in controls.values() for key in keys}
    for key in sorted(reserved & used):
        yield _("The launcher keeps {key} for itself.").format(key=key)
    for first, second in combinations(controls, 2):
        shared_by_default = set(section.fields[first].default) & set(section.fields[second].default)
        for key in sorted(set(controls[first]) & set(controls[second]) - shared_by_default):
            message = _("{key} is used for both {one} and {other}.")
            yield message.format(key=key, one=first, other=second)


def _tables(
    part: Game | Extension, has_switch: bool, defaults: Mapping[str, Any]
) -> dict[Address, SettingsTable]:
    """Describe the tables that a game or an extension has in its plugin's settings file."""
    enabled = Field("enabled", "bool", bool, isinstance(part, Game), "Switched on")
    fields = ({"enabled": enabled} if has_switch else {}) | fields_of(part.settings)
    for name in fields.keys() & defaults.keys():
        fields[name] = replace(fields[name], default=fields[name].check(defaults[name]))
    tables: dict[Address, SettingsTable] = {
        (part.name,): SettingsTable(part.title, fields, part.translate)
    }
    earlier = {
        name: Field(name, "tuple", tuple[str, ...], (), personal=field.personal)
        for name, field in fields.items()
        if field.has_suggestions
    }
    if earlier:
        comment = "What you have typed before. The settings screen offers it again."
        tables[part.name, EARLIER_TEXTS] = SettingsTable(comment, earlier, part.translate)
    actions = {
        action: Field(action, "keys", tuple[str, ...], tuple(map(key_name, keys)), personal=True)
        for action, keys in part.controls.items()
    }
    if actions:
        comment = "The keys and pad buttons of each action"
        tables[part.name, "controls"] = SettingsTable(comment, actions, part.translate)
    if isinstance(part, Game):
        restart_keys = tuple(defaults.get(LAUNCHER_KEYS, RESTART_KEYS))
        restart = Field(RESTART, "keys", tuple[str, ...], restart_keys, personal=True)
        comment = "The launcher's keys in this game. Those that the game uses are left to it."
        tables[part.name, LAUNCHER_KEYS] = SettingsTable(
            comment, {RESTART: restart}, part.translate
        )
    return tables
