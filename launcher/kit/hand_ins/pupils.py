"""Tells whose files are whose, in what a teacher has collected."""

import os
import re
import unicodedata
from collections import Counter
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from tempfile import mkdtemp

from launcher.contract.errors import UserError
from launcher.kit.hand_ins.unpacking import MOST_ZIPS_DEEP, Unpacker, entries_of, is_zip, name_of
from launcher.loading.importing import ARCHIVES, NOT_PLUGINS, names_a_hook
from launcher.web.packing.plugin_files import PluginFiles

MOODLE = re.compile(r"(?P<key>(?P<pupil>.+)_\d+)_assignsubmission_[a-z]+_?(?P<file>.*)")
MEDIA = (".png", ".jpg", ".jpeg", ".gif", ".wav", ".ogg", ".mp3", ".po")
DOCUMENTS = (".pdf", ".doc", ".docx", ".odt", ".rtf", ".pages")
# A document with such a name comes with a plugin. Any other may be all that a pupil has handed in.
REPORT = "rapport|report|compte.?rendu|read.?me|lisez|notice|notes|sujet|consigne|r[eè]gles|rules"
OF_ONE_PLUGIN = ("__init__.py", "pyproject.toml")
CLASS = 20  # a zip of the whole class may hold so many times more than a hand-in
Files = dict[str, Path]  # by their name in the hand-in; "" stands for all of it


def pupils_in(path: Path, scratch: Path, games: Collection[str]) -> dict[str, Files]:
    """By label, in alphabetical order. `games` are the plugins that a hand-in may import."""
    entries = _class_in(path, scratch, games, MOST_ZIPS_DEEP) or [path]
    labels: dict[str, str] = {}
    files: dict[str, Files] = {}
    for entry in entries:
        key = name = name_of(entry)
        if moodle := MOODLE.fullmatch(name):
            key, labels[moodle["key"]] = moodle["key"], moodle["pupil"]
            name = moodle["file"] or ("" if key not in files else name)
        else:
            labels[key] = name if entry.is_dir() else Path(name.removesuffix(".txt")).stem
            name = "" if entry.is_dir() or is_zip(entry) else name
        used = {name_of(one): one for one in _used_by(entry, games)}
        files.setdefault(key, {}).update({name: entry} | used)
    counts = Counter(labels.values())
    found = {labels[key] if counts[labels[key]] == 1 else key: files[key] for key in files}
    return dict(sorted(found.items(), key=lambda one: unicodedata.normalize("NFD", one[0].lower())))


def _class_in(path: Path, scratch: Path, games: Collection[str], zips: int) -> list[Path]:
    """What each pupil has handed in; nothing if `path` is one hand-in."""
    folder = path
    if is_zip(path) and zips:
        folder, zips = Path(mkdtemp(dir=scratch)), zips - 1
        Unpacker(CLASS).unzip(path, folder)
    if not folder.is_dir() or any(os.path.exists(folder / name) for name in OF_ONE_PLUGIN):
        return []
    entries = [one for one in entries_of(folder) if not _is_test(one)]
    if any(MOODLE.fullmatch(one.name) for one in entries):
        return entries
    used = {other for one in entries if _is_plugin(one) for other in _used_by(one, games)}
    entries = [one for one in entries if one not in used] or entries
    works = [one for one in entries if _is_work(one)]
    plugins = [one for one in works if _is_plugin(one)]
    if len(plugins) == 1 and all(one.suffix == ".py" for one in works):
        is_a_class = any(_is_another_pupils(one, plugins[0]) for one in entries)
        return entries if is_a_class or plugins[0].is_symlink() else []
    if len(works) != 1 or works[0].is_symlink():
        return entries
    if works[0].suffix == ".py" or os.path.exists(works[0] / "__init__.py"):
        return []
    with suppress(UserError, OSError):  # it is said on that pupil's line
        if len(inner := _class_in(works[0], scratch, games, zips)) > 1:
            return inner
    return [] if is_zip(path) else entries


def unused_beside(plugins: Collection[Path], games: Collection[str]) -> list[Path]:
    """The sources that lie beside these, and that are neither plugins, helpers nor tests."""
    used = {*plugins, *(other for one in plugins for other in _used_by(one, games))}
    beside = {other for one in plugins if one.is_file() for other in entries_of(one.parent)}
    return sorted(one for one in beside - used if one.suffix == ".py" and not _is_test(one))


def _is_another_pupils(path: Path, plugin: Path) -> bool:
    names = [REPORT, re.escape(plugin.stem), re.escape(plugin.parent.name)]
    is_about_it = re.search("|".join(names), path.stem, re.IGNORECASE)
    return path.suffix.lower() in DOCUMENTS and not is_about_it


def _is_test(path: Path) -> bool:
    return path.stem in NOT_PLUGINS or (path.name.startswith("test_") and path.suffix == ".py")


def _is_plugin(path: Path) -> bool:
    return path.suffix == ".py" and os.access(path, os.R_OK) and names_a_hook(path)


def _is_work(path: Path) -> bool:
    """Not a loose document, nor a folder of pictures and sounds."""
    if not path.is_dir():
        return path.suffix.lower() in ARCHIVES or ".py" in path.name.lower()
    names = (name for *_folder, names in os.walk(path) for name in names if name[0] != ".")
    return {name.lower().endswith(MEDIA) for name in names} != {True}


def _used_by(file: Path, games: Collection[str]) -> list[Path]:
    """The modules, files and folders beside a source that it names, or that they name."""
    found = [file]
    for source in found:
        if source.suffix == ".py" and source.is_file() and os.access(source, os.R_OK):
            text = source.read_text("utf-8", "replace")
            others = [one for one in entries_of(file.parent) if one not in found]
            data = _data_of(source)
            found += [
                other
                for other in others
                if other in data or (other.stem not in games and _is_named(other, text))
            ]
    return found[1:]


def _data_of(source: Path) -> set[Path]:
    """The files and folders beside a source that hold its data, as a page of it would.

    A map may name a tileset, which names a picture. A folder that holds code is another pupil's.
    """
    folder = source.parent
    try:
        files = PluginFiles(source).taken
    except (UserError, OSError):  # copying or loading the hand-in names the file that is unreadable
        return set()
    entries = {folder / file.relative_to(folder).parts[0] for file in files}
    return {entry for entry in entries if entry.suffix != ".py" and not any(entry.rglob("*.py"))}


def _is_named(path: Path, text: str) -> bool:
    stem, name = re.escape(path.stem), re.escape(name_of(path))
    if path.suffix == ".py" or os.path.exists(path / "__init__.py"):
        pattern = rf"(from \.|plugins\.|^\s*from |^\s*(from (\.|plugins) )?import .*\b){stem}\b"
    elif path.is_dir():  # "images/ball.png", or folder / "images"
        pattern = rf"""["'](\./)?{name}/|/ *["']{name}["']"""
    else:  # "ball.png", or f"{name}.png"
        pattern = rf"""["'](\./)?{name}["']|\}}{re.escape(path.suffix or name)}["']"""
    return path.name == "locale" or bool(re.search(pattern, text, re.MULTILINE))
