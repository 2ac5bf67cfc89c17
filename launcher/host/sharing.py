"""Files that leave the machine. A record loses its paths, which may hold the user's name."""

import itertools
import os
import re
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from launcher.contract.files import write_file
from launcher.contract.paths import file_name, leads_outside
from launcher.contract.record import Record, Rules
from launcher.contract.settings import fields_of
from launcher.contract.translation import _
from launcher.loading.catalog import Catalog
from launcher.storage import folders

LONGEST_STEM = 180  # bytes. The end is kept, where a player's name is.


def without_paths(record: Record, catalog: Catalog) -> Record:
    """Cut each path in a record down to the file's name. A replay reads no file."""
    parts = [record.game, *record.extensions]
    by_seat = [replace(record.game, settings=settings) for settings in record.seat_settings]
    paths = {path for rules in parts + by_seat for path in _paths_in(rules, catalog)}
    home = os.path.join(os.path.expanduser("~"), "")

    def cut(value: Any) -> Any:
        if isinstance(value, dict):
            return {cut(key): cut(item) for key, item in value.items()}
        if isinstance(value, list):
            return [cut(item) for item in value]
        is_in_home = isinstance(value, str) and len(home) > 1 and value.startswith(home)
        return file_name(value) if is_in_home or value in paths else value

    game, *extensions = [replace(rules, settings=cut(rules.settings)) for rules in parts]
    return replace(
        record,
        game=game,
        extensions=extensions,
        setup=cut(record.setup),
        seat_settings=tuple(map(cut, record.seat_settings)),
    )


def file_stem(text: str) -> str:
    """Turn any text into a file name, without a suffix, that every system takes."""
    plain = re.sub(r"[^\w-]+", " ", text)
    short = plain.encode()[-LONGEST_STEM:].decode(errors="ignore")
    return short.strip(" -") or "borne"


def dated_stem(title: str) -> str:
    """Name a file or a folder after a title and the present minute."""
    return f"{file_stem(title)} {time.strftime('%Y-%m-%d %H.%M')}"


def write_to_documents(name: str, data: bytes) -> str:
    """Write a new JSON file among the user's documents. Gives what to tell the player."""
    return write_new_file(folders.exports(), file_stem(name), ".json", data)


def write_new_file(folder: Path, stem: str, suffix: str, data: bytes) -> str:
    """Write a file whose name ends with a free number. Gives what to tell the user."""
    files = (folder / f"{stem}-{number}{suffix}" for number in itertools.count(1))
    file = next(file for file in files if not os.path.lexists(file))
    with suppress(OSError):  # writing the file says why
        folder.mkdir(parents=True, exist_ok=True)
    write_file(file, data)
    return _("Written: {file}").format(file=file)


def _paths_in(rules: Rules, catalog: Catalog) -> list[str]:
    """Find the paths among a game's or an extension's settings.

    A text such as "levels/easy.txt" only counts if its setting reads a file: the model may need it.
    """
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
