"""Makes the author's settings work in a page: a file that one names goes in, under a new path."""

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any

from launcher.contract.errors import UserError
from launcher.contract.game import Extension, Game
from launcher.contract.paths import file_name, leads_outside, unquoted
from launcher.contract.settings import Field, fields_of
from launcher.contract.translation import _
from launcher.loading.catalog import Plugin
from launcher.storage.text import read_bytes
from launcher.web.edition import ROOT
from launcher.web.packing.conversions import with_other_text, without_home
from launcher.web.packing.descriptions import folder_of, is_a_path, path_of
from launcher.web.packing.file_names import composed
from launcher.web.packing.packed_files import PackedFiles
from launcher.web.packing.page_folders import PageFolders
from launcher.web.packing.plugin_files import is_private


@dataclass
class PageSettings:
    """The settings of one game or extension, on their way into a page."""

    plugin: Plugin
    part: Game | Extension
    packed: PackedFiles
    folders: PageFolders
    add_file: Callable[[Plugin, Path], None]  # adds a file that lies with its plugin

    def add(self, values: Mapping[str, Any]) -> dict[str, Any]:
        """Return the author's values, without personal ones or any path of their machine."""
        rules = {}
        for name, field in fields_of(self.part.settings).items():
            default = self._add_default(field)
            if not field.personal:
                rules[name] = self._portable(field, values.get(name, field.default))
            elif default != field.default:
                rules[name] = default
        return rules

    def _add_default(self, field: Field) -> Any:
        """Make a setting's default work in the page, where the menu's picture uses it.

        If it is a path that changes, the plugin's code is changed too. Return the new default.
        """
        default = self._portable(field, field.default)
        pairs = [(field.default, default)]
        if isinstance(default, tuple):
            pairs = list(zip(field.default, default, strict=True))
        for old, new in pairs:
            if old != new:
                self._replace_in_code(_text_without_home(old), new)
        return default

    def _replace_in_code(self, old: str, new: str) -> None:
        """Replace a string in the page's copy of the plugin's modules."""
        files = self.packed.files
        own_path = self.folders.path_in_page(self.plugin, path_of(self.plugin))
        for name, code in files.items():
            if name.endswith(".py") and PurePosixPath(name).is_relative_to(own_path):
                files[name] = with_other_text(code, old, new)

    def _portable(self, field: Field, value: Any) -> Any:
        """Return a setting's value as the page will have it, and add any file that it names."""
        if isinstance(value, tuple):
            return tuple(self._portable(field, item) for item in value)
        if not isinstance(value, str):
            return value
        if is_a_path(field, value):
            value = self._add_named_file(field, unquoted(value))
        return _text_without_home(value)

    def _add_named_file(self, field: Field, path: str) -> str:
        """Add the file that a setting names, and return the path that leads to it in the page.

        A default keeps its path wherever it can, since the plugin's code has it.
        """
        plugin = self.plugin
        file = Path(os.path.expanduser(path))
        is_default = path in (field.default if field.kind == "tuple" else [field.default])
        beside = Path(os.path.normpath(folder_of(plugin) / file))  # `file`, if that is absolute
        is_beside = beside.is_relative_to(folder_of(plugin)) and _may_be_packed(beside)
        if is_beside and not os.path.isfile(file):  # the game looks for it in its own folder
            self.add_file(plugin, beside)
            return path
        if is_default and not _may_be_packed(file):  # such as a file that the game will write
            return path
        if is_default and not field.excerpt:
            if is_beside:
                self.add_file(plugin, beside)
            if not leads_outside(path) and not file.is_absolute():  # the page works in ROOT
                self.packed.put_copy(file.as_posix(), file, read_bytes(file))
                return path
            if is_beside:
                return f"{ROOT}/{self.folders.path_in_page(plugin, beside)}"
        return self._add_among_rules(field, file)

    def _add_among_rules(self, field: Field, file: Path) -> str:
        """Add a file, or its excerpt, under rules/ with its bare name. Return its path there."""
        folder = f"rules/{self.part.name}/{field.name}"
        name = PurePosixPath(composed(f"{folder}/{file_name(str(file))}"))
        if field.excerpt:
            name, data = name.with_suffix(".txt"), field.excerpt(str(file)).encode()
        else:
            data = read_bytes(file)
            if is_private(file):
                message = _("The setting {name} names {file}, which is private: no page holds it.")
                raise UserError(message.format(name=f"{self.part.name}.{field.name}", file=file))
        origins = self.packed.origins
        while origins.get(f"{ROOT}/{name}", file) != file:  # another file has the same name
            name = name.parent / "other" / name.name
        self.packed.put_copy(str(name), file, data)
        return f"{ROOT}/{name}"


def _text_without_home(text: str) -> str:
    return without_home(text.encode()).decode()


def _may_be_packed(file: Path) -> bool:
    return os.path.isfile(file) and not is_private(file)
