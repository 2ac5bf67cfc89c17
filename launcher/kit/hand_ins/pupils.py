"""Tells whose files are whose, by the rules of docs/hand-ins.md."""

import os
import re
import unicodedata
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from tempfile import mkdtemp

from launcher.contract.errors import UserError
from launcher.contract.translation import _
from launcher.kit.hand_ins.sources import is_loadable, is_script, is_test, is_work, used_by
from launcher.loading.catalog import Catalog
from launcher.loading.scripts import MAIN
from launcher.storage.unpacker import (
    MOST_ZIPS_DEEP,
    PUPILS_IN_A_CLASS,
    Unpacker,
    entries_of,
    is_zip,
    name_of,
)

MOODLE = re.compile(r"(?P<key>(?P<pupil>.+)_\d+)_assignsubmission_[a-z]+_?(?P<file>.*)")
SIGNS_OF_ONE_PLUGIN = ("__init__.py", "pyproject.toml")
Files = dict[str, Path]  # by their name in the hand-in; "" stands for all of it


def pupils_in(
    path: Path, scratch: Path, catalog: Catalog, tell: Callable[[str], object]
) -> dict[str, Files]:
    """Give each pupil's files, sorted by label.

    `tell` gets a sentence for each of a class's files that is no hand-in of its own.
    """
    entries = _class_in(path, scratch, catalog, MOST_ZIPS_DEEP) or [path]
    used = _used_by_loose_plugins(entries, catalog)
    # A key tells pupils apart. A label is shorter, and two pupils may have the same.
    labels: dict[str, str] = {}
    files: dict[str, Files] = {}
    for entry in entries:
        key = name = name_of(entry)
        if users := ", ".join(name_of(plugin) for plugin in used if entry in used[plugin]):
            tell(_("{file} is part of: {hand_ins}").format(file=name, hand_ins=users))
            continue
        if entry != path and is_test(entry):
            tell(_("{file} is not used: by its name, it is a test.").format(file=name))
            continue
        if moodle := MOODLE.fullmatch(name):
            key, labels[moodle["key"]] = moodle["key"], moodle["pupil"]
            name = moodle["file"] or ("" if key not in files else name)
        else:
            labels[key] = name if entry.is_dir() else Path(name.removesuffix(".txt")).stem
            if entry == path and name == MAIN and is_script(entry, catalog):
                labels[key] = name_of(entry.parent)
            name = "" if entry.is_dir() or is_zip(entry) else name
        brought = {name_of(file): file for file in used.get(entry, [])}
        files.setdefault(key, {}).update({name: entry} | brought)
    counts = Counter(labels.values())
    found = {labels[key] if counts[labels[key]] == 1 else key: files[key] for key in files}
    in_order = sorted(found, key=lambda label: unicodedata.normalize("NFD", label.lower()))
    return {label: found[label] for label in in_order}


def _class_in(path: Path, scratch: Path, catalog: Catalog, zips: int) -> list[Path]:
    """List the files and folders of a class, or nothing if `path` is a single hand-in.

    `zips` is how many zips inside one another may still be opened.
    """
    folder = path
    if is_zip(path) and zips:
        folder, zips = Path(mkdtemp(dir=scratch)), zips - 1
        Unpacker(PUPILS_IN_A_CLASS).unzip(path, folder)
    if not folder.is_dir() or any(os.path.exists(folder / name) for name in SIGNS_OF_ONE_PLUGIN):
        return []
    entries = entries_of(folder)
    used = {file for files in _used_by_loose_plugins(entries, catalog).values() for file in files}
    works = [entry for entry in entries if entry not in used and is_work(entry, catalog)]
    is_from_moodle = any(MOODLE.fullmatch(entry.name) for entry in entries)
    if is_from_moodle or len(works) > 1 or any(work.is_symlink() for work in works):
        return entries
    if not works or is_loadable(works[0], catalog):
        return []
    # The only work is a folder or a zip, which may wrap the whole class.
    with suppress(UserError, OSError):  # copying it will fail too, and say why on its own line
        if len(inner := _class_in(works[0], scratch, catalog, zips)) > 1:
            return inner + [entry for entry in entries if entry != works[0]]
    return [] if is_zip(path) else entries


def _used_by_loose_plugins(entries: list[Path], catalog: Catalog) -> dict[Path, list[Path]]:
    """Give what each plugin or script of one file uses beside it."""
    files = [file for file in entries if file.is_file() and is_loadable(file, catalog)]
    used = {file: used_by(file, catalog) for file in files}
    # A script's module may look like a script. Of two that import each other, main.py is the work.
    for file in sorted(files, key=lambda file: file.name == MAIN):
        if any(file in used[other] for other in used):
            del used[file]
    return used
