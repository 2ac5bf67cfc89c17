"""Takes the paths out of a record that leaves the machine: they may hold the user's name."""

import os
from typing import Any

from msgspec.structs import replace

from launcher.contract.paths import file_name, leads_outside
from launcher.contract.record import Record, Rules
from launcher.contract.settings import fields_of
from launcher.loading.catalog import Catalog


def without_paths(record: Record, catalog: Catalog) -> Record:
    """A replay reads no file, so a file's name is enough."""
    parts = [record.game, *record.extensions]
    paths = {path for rules in parts for path in _paths_in(rules, catalog)}
    home = os.path.join(os.path.expanduser("~"), "")

    def cut(value: Any) -> Any:
        if isinstance(value, dict):
            return {cut(key): cut(item) for key, item in value.items()}
        if isinstance(value, list):
            return [cut(item) for item in value]
        is_in_home = isinstance(value, str) and len(home) > 1 and value.startswith(home)
        return file_name(value) if is_in_home or value in paths else value

    game, *extensions = [replace(rules, settings=cut(rules.settings)) for rules in parts]
    return replace(record, game=game, extensions=extensions, setup=cut(record.setup))


def _paths_in(rules: Rules, catalog: Catalog) -> list[str]:
    """Of a text that is not said to be a path, "levels/easy.txt" stays: the model may need it."""
    part = catalog.parts.get(rules.name)
    fields = fields_of(part.settings) if part else {}
    paths = []
    for name, value in rules.settings.items():
        field = fields.get(name)
        for text in value if isinstance(value, list) else [value]:
            is_own = isinstance(text, str) and not (field and text in field.choices)
            if is_own and ((field and field.reads) or leads_outside(text)):
                paths.append(text)
    return paths
