"""A settings file: tables of checked values, written with their explanations."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from msgspec import Struct

from launcher.contract.errors import UserError, unknown
from launcher.contract.settings import Field, as_typed
from launcher.contract.translation import _
from launcher.storage.notices import Notices
from launcher.storage.settings.toml_file import (
    Address,
    change_toml,
    is_untouched,
    read_toml,
    write_defaults,
)


class Table(Struct, frozen=True):
    comment: str
    fields: Mapping[str, Field]
    translate: Callable[[str], str]


class SettingsFile:
    def __init__(self, path: Path, tables: Mapping[Address, Table], notices: Notices) -> None:
        self.path, self.tables, self.notices = path, tables, notices
        self._values: dict[Address, dict[str, Any]] = {}
        self._stamp: object = "not read yet"
        self._unsaved: dict[Address, dict[str, Any]] = {address: {} for address in tables}

    def values(self, address: Address) -> dict[str, Any]:
        """Every field of a table."""
        self._refresh()
        return self._values[address] | self._unsaved[address]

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
            self._write(partial(write_defaults, self.path, self._add_tables))

    def update(self, address: Address, values: Mapping[str, Any]) -> bool:
        """Whether the values were saved. If not, they still hold until the launcher closes."""

        def change(document: Any) -> None:
            self._add_tables(document)
            table = self._editable(document, address)
            spelt = {key.lower(): key for key in table}
            for name, value in values.items():
                table[name if name in table else spelt.get(name.lower(), name)] = _plain(value)

        self._unsaved[address] |= values
        self.create()
        changed = {tuple(key.lower() for key in (*address, name)) for name in values}
        saved = self._write(partial(change_toml, self.path, change, changed))
        if saved:
            for name in values:
                del self._unsaved[address][name]
        return saved

    def retry(self) -> None:
        """Write what a full or read-only disk has refused."""
        self.notices.saved(self.path)
        self.create()
        for address, values in self._unsaved.items():
            if values:
                self.update(address, dict(values))

    def _read(self) -> None:
        self._values = {
            address: {name: field.default for name, field in table.fields.items()}
            for address, table in self.tables.items()
        }
        self._mistakes: list[str] = []
        self._outdated = False
        try:
            found = read_toml(self.path)
            if is_untouched(self.path):  # the plugin's own defaults count, which may be newer
                self._outdated = bool(self.tables) and found != self._as_written()
            else:
                self._take((), found)
        except UserError as error:
            self._mistakes.append(str(error))
        self.notices.replace(self.path, self._mistakes)

    def _as_written(self) -> dict[str, Any]:
        """What a file of today's defaults holds."""
        whole: dict[str, Any] = {}
        for address, values in self._values.items():
            table = whole
            for name in address:
                table = table.setdefault(name, {})
            table.update({name: _plain(value) for name, value in values.items()})
        return whole

    def _take(self, address: Address, found: dict[str, Any]) -> None:
        """Keep the right values of one table and of those inside it; report the rest."""
        fields = self.tables[address].fields if address in self.tables else {}
        inner = [other[-1] for other in self.tables if other and other[:-1] == address]
        known = {name.lower(): name for name in (*fields, *inner)}
        place = f"{self.path} [{'.'.join(address)}]" if address else self.path
        for key, value in found.items():
            name = key if key in fields else known.get(key.lower(), key)
            if name in inner and isinstance(value, dict):
                self._take((*address, name), value)
            elif name in fields:
                try:
                    self._values[address][name] = fields[name].check(value)
                except UserError as error:
                    default = as_typed(fields[name].default)
                    instead = _("The default, {default}, is used.").format(default=default)
                    self._mistakes.append(f"{place}: {error} {instead}")
            elif name in inner:
                advice = _("write [{name}] on a line of its own, and its settings below it.")
                self._mistakes.append(f"{place}: {advice.format(name='.'.join((*address, name)))}")
            else:
                mistake = unknown(
                    _("“{name}” is not known here: mend it or delete it."), key, known.values()
                )
                self._mistakes.append(f"{place}: {mistake}")

    def _write(self, write: Callable[[], None]) -> bool:
        try:
            write()
        except UserError as error:
            self._mistakes.append(str(error))  # listed until the file changes
            return False
        except OSError as error:
            self.notices.not_saved(self.path, error.strerror or error)
            return False
        self.notices.saved(self.path)
        return True

    def _add_tables(self, document: Any) -> None:
        if not document:
            for address in self.tables:
                self._editable(document, address)

    def _editable(self, document: Any, address: Address) -> Any:
        """A table of the tomlkit document, added with its comments if it is missing."""
        import tomlkit

        if not address:
            return document if document else self._fill(document, address)
        outer = self._editable(document, address[:-1]) if address[:-1] else document
        key = next((key for key in outer if key.lower() == address[-1].lower()), address[-1])
        if key not in outer:
            outer[key] = self._fill(tomlkit.table(), address)
        if not isinstance(outer[key], dict):
            message = _("{file}: {name} must be a table. The file is left as it is.")
            raise UserError(message.format(file=self.path, name=key))
        return outer[key]

    def _fill(self, container: Any, address: Address) -> Any:
        import tomlkit

        table = self.tables[address]

        def comment(text: str) -> None:
            container.add(tomlkit.comment(" ".join(text.split())))

        comment(table.translate(table.comment))
        for field in table.fields.values():
            if field.kind != "keys":
                container.add(tomlkit.nl())
                comment(f"{table.translate(field.description or field.label)} ({field.allowed()})")
            container.add(field.name, _plain(field.default))
        return container


def _plain(value: Any) -> Any:
    return list(value) if isinstance(value, tuple) else value
