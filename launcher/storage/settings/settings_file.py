"""A settings file: tables of checked values, written with their explanations."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from msgspec import Struct

from launcher.contract.errors import UserError, unknown_name
from launcher.contract.player import name_key
from launcher.contract.settings import Field, as_typed
from launcher.contract.translation import _, labelled
from launcher.storage.notices import Notices
from launcher.storage.settings.personal_tables import PLAYER, player_in
from launcher.storage.settings.toml_file import (
    Address,
    change_toml,
    is_untouched,
    read_toml,
    write_defaults,
)


class SettingsTable(Struct, frozen=True):
    """What one [table] of a settings file may hold, and the comment that heads it."""

    comment: str
    fields: Mapping[str, Field]
    translate: Callable[[str], str]


class SettingsFile:
    """Reads a file again whenever it is edited, and changes values without undoing the edits."""

    def __init__(
        self, path: Path, tables: Mapping[Address, SettingsTable], notices: Notices
    ) -> None:
        self.path, self.tables, self.notices = path, tables, notices
        self._values: dict[Address, dict[str, Any]] = {}
        self._stamp: object = "not read yet"  # tells whether the file has changed since
        self._unsaved: dict[Address, dict[str, Any]] = defaultdict(dict)

    def values(self, address: Address, player: str = "") -> dict[str, Any]:
        """Give each value of a table. What a player has set for themselves comes first."""
        self._refresh()
        values = self._values[address] | self._unsaved[address]
        if player:
            values |= self._personal[name_key(player)][address]
            values |= self._unsaved[_personal_address(address, player)]
        return values

    def _refresh(self) -> None:
        """Read the file again if someone has edited it."""
        try:
            status = self.path.stat()
            stamp: object = status.st_mtime_ns, status.st_size, status.st_ino
        except OSError:
            stamp = None
        if stamp != self._stamp:
            self._stamp = stamp
            self._read()

    def create(self) -> None:
        """Write the defaults if there is no file, or if one that nobody has changed is outdated."""
        self._refresh()
        if self._outdated:
            with self._listing_mistakes():
                self._write(partial(write_defaults, self.path, self._add_tables))

    def mistakes(self) -> list[str]:
        """Give a message for each thing that is wrong in the file."""
        self._refresh()
        return self._mistakes

    def save(self, address: Address, values: Mapping[str, Any], player: str = "") -> bool:
        """Change some values, and say whether they are on the disk.

        If the disk refuses, they hold, and `retry` writes them later. If a mistake in the file
        forbids the change, nothing changes and UserError is raised.
        """
        fields = self.tables[address].fields
        own = {name: values[name] for name in values if player and fields[name].personal}
        shared = {name: values[name] for name in values if name not in own}
        changes = [(address, shared), (_personal_address(address, player), own)]
        saved = [self._save(table, new_values) for table, new_values in changes if new_values]
        return all(saved)

    def update(self, address: Address, values: Mapping[str, Any], player: str = "") -> bool:
        """Change values that must take effect even with a broken file, such as full screen.

        The mistake then becomes a notice, and they hold until the file is edited.
        """
        with self._listing_mistakes():
            return self.save(address, values, player)
        self._values[address] |= values
        return False

    def drop_mistakes(self) -> None:
        """Delete each unknown key or table, and each value that is not allowed."""
        self._refresh()
        wrong_keys = self._wrong_keys

        def remove(document: Any) -> None:
            for *table_names, key in wrong_keys:
                table = document
                for name in table_names:
                    table = table[name]
                del table[key]

        if wrong_keys:
            with self._listing_mistakes():
                self._change(remove, wrong_keys)
            self._refresh()

    def _save(self, address: Address, values: Mapping[str, Any]) -> bool:
        def change(document: Any) -> None:
            self._add_tables(document)
            table = self._editable(document, address)
            for name, value in values.items():
                table[_spelling(table, name)] = _as_toml(value)

        for name in values:
            self._unsaved[address].pop(name, None)
        self.create()
        saved = self._change(change, [(*address, name) for name in values])
        if not saved:
            self._unsaved[address] |= values
        return saved

    def retry(self) -> None:
        """Write what a full or read-only disk has refused."""
        self.notices.saved(self.path)
        self.create()
        for address, values in list(self._unsaved.items()):
            if values:
                with self._listing_mistakes():
                    self._save(address, dict(values))

    def _read(self) -> None:
        """Start from the defaults, then take each value of the file that is right."""
        self._values = {
            address: {name: field.default for name, field in table.fields.items()}
            for address, table in self.tables.items()
        }
        self._personal: dict[str, dict[Address, dict[str, Any]]] = defaultdict(
            lambda: defaultdict(dict)
        )
        self._mistakes: list[str] = []
        self._wrong_keys: list[Address] = []  # as the file spells them
        self._outdated = False
        try:
            found = read_toml(self.path)
            if is_untouched(self.path):  # the plugin's own defaults count, which may be newer
                self._outdated = bool(self.tables) and found != self._default_content()
            else:
                self._read_table((), found, ())
        except UserError as error:
            self._mistakes.append(str(error))
        self.notices.replace(self.path, self._mistakes)

    def _default_content(self) -> dict[str, Any]:
        """Give what a file of today's defaults would hold."""
        whole: dict[str, Any] = {}
        for address, values in self._values.items():
            table = whole
            for name in address:
                table = table.setdefault(name, {})
            table.update({name: _as_toml(value) for name, value in values.items()})
        return whole

    def _read_table(
        self, address: Address, found: dict[str, Any], spelt: Address, player: str = ""
    ) -> None:
        """Keep the right values of one table and of those inside it; report the rest.

        `spelt` is the table's address as the file has it. With a `player`, it is their own table.
        """
        fields = self.tables[address].fields if address in self.tables else {}
        fields = {name: field for name, field in fields.items() if field.personal or not player}
        kept = self._personal[name_key(player)] if player else self._values
        inner_tables = [other[-1] for other in self.tables if other and other[:-1] == address]
        known = {name.lower(): name for name in (*fields, *inner_tables)}
        heading = (address[0], f'"{PLAYER}{player}"', *address[1:]) if player else address
        place = f"{self.path} [{'.'.join(heading)}]" if address else self.path
        may_hold_players = len(address) == 1 and not player  # as in [tetris."player Zoé"]

        def report(key: str, mistake: object) -> None:
            self._mistakes.append(labelled(place, mistake))
            self._wrong_keys.append((*spelt, key))

        # Of two spellings of one name, the exact one comes last, and counts.
        for key, value in sorted(found.items(), key=lambda item: item[0] in known.values()):
            name = key if key in fields else known.get(key.lower(), key)
            if name in inner_tables and isinstance(value, dict):
                self._read_table((*address, name), value, (*spelt, key), player)
            elif may_hold_players and player_in(key) and isinstance(value, dict):
                self._read_table(address, value, (*spelt, key), key[len(PLAYER) :])
            elif name in fields:
                label = fields[name].label_and_name(self.tables[address].translate)
                try:
                    kept[address][name] = fields[name].check(value, label)
                except UserError as error:
                    default = as_typed(fields[name].default)
                    instead = _("The default, {default}, is used.").format(default=default)
                    report(key, f"{error} {instead}")
            elif name in inner_tables:
                advice = _("write [{name}] on a line of its own, and its settings below it.")
                advice = advice.format(name=".".join((*address, name)))
                report(key, advice)
            else:
                message = _("“{name}” is not known here: mend it or delete it.")
                report(key, unknown_name(message, key, known.values()))

    @contextmanager
    def _listing_mistakes(self) -> Iterator[None]:
        """Turn a UserError into a notice, which stays until the file changes."""
        try:
            yield
        except UserError as error:
            self._mistakes.append(str(error))

    def _change(self, change: Callable[[Any], None], changed: Iterable[Address]) -> bool:
        """Change the keys at these addresses, and say whether the disk has taken it."""
        addresses = set(map(_in_lower_case, changed))
        return self._write(partial(change_toml, self.path, change, addresses))

    def _write(self, write: Callable[[], None]) -> bool:
        try:
            write()
        except OSError as error:
            self.notices.not_saved(self.path, error.strerror or error)
            return False
        self.notices.saved(self.path)
        return True

    def _add_tables(self, document: Any) -> None:
        """Give an empty document every table, with its defaults and comments."""
        if not document:
            for address in self.tables:
                self._editable(document, address)

    def _editable(self, document: Any, address: Address) -> Any:
        """Give a table of the tomlkit document. A missing one is added, with its comments."""
        import tomlkit

        if not address:
            return document if document else self._fill(document, address)
        outer = self._editable(document, address[:-1]) if len(address) > 1 else document
        key = _spelling(outer, address[-1])
        if key not in outer:
            is_shared = address in self.tables
            outer[key] = self._fill(tomlkit.table(), address) if is_shared else tomlkit.table()
        if not isinstance(outer[key], dict):
            message = _("{file}: {name} must be a table. The file is left as it is.")
            raise UserError(message.format(file=self.path, name=key))
        return outer[key]

    def _fill(self, container: Any, address: Address) -> Any:
        """Write a table's fields into a tomlkit container, each with its comment and default."""
        import tomlkit

        table = self.tables[address]

        def comment(text: str) -> None:
            container.add(tomlkit.comment(" ".join(text.split())))

        comment(table.translate(table.comment))
        for field in table.fields.values():
            if field.label:
                container.add(tomlkit.nl())
                comment(f"{table.translate(field.description or field.label)} ({field.allowed()})")
            container.add(field.name, _as_toml(field.default))
        return container


def _spelling(table: Collection[str], name: str) -> str:
    """Give a key as the table spells it. Of several spellings, it is the one that is read."""
    if name in table:
        return name
    return {key.lower(): key for key in table}.get(name.lower(), name)


def _personal_address(address: Address, player: str) -> Address:
    """Give the address of a player's own version of a table."""
    return *address[:1], PLAYER + player, *address[1:]


def _in_lower_case(address: Address) -> Address:
    return tuple(key.lower() for key in address)


def _as_toml(value: Any) -> Any:
    return list(value) if isinstance(value, tuple) else value
