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
from launcher.kit.hand_ins.unpacker import MOST_ZIPS_DEEP, Unpacker, entries_of, is_zip, name_of
from launcher.loading.importing import ARCHIVES, NOT_PLUGINS, names_a_hook
from launcher.web.packing.plugin_files import PluginFiles

MOODLE = re.compile(r"(?P<key>(?P<pupil>.+)_\d+)_assignsubmission_[a-z]+_?(?P<file>.*)")
MEDIA = (".png", ".jpg", ".jpeg", ".gif", ".wav", ".ogg", ".mp3", ".po")
DOCUMENTS = (".pdf", ".doc", ".docx", ".odt", ".rtf", ".pages")
# A document with such a name comes with a plugin. Any other may be all that a pupil has handed in.
REPORT = "rapport|report|compte.?rendu|read.?me|lisez|notice|notes|sujet|consigne|r[eè]gles|rules"
SIGNS_OF_ONE_PLUGIN = ("__init__.py", "pyproject.toml")
PUPILS_IN_A_CLASS = 20  # a zip of the whole class may hold so many times more than a hand-in
Files = dict[str, Path]  # by their name in the hand-in; "" stands for all of it


def pupils_in(path: Path, scratch: Path, games: Collection[str]) -> dict[str, Files]:
    """Give each pupil's files, sorted by label. `games` are the plugins that they may import."""
    entries = _class_in(path, scratch, games, MOST_ZIPS_DEEP) or [path]
    # A key tells pupils apart. A label is shorter, and two pupils may have the same.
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
        used = {name_of(file): file for file in _used_by(entry, games)}
        files.setdefault(key, {}).update({name: entry} | used)
    counts = Counter(labels.values())
    found = {labels[key] if counts[labels[key]] == 1 else key: files[key] for key in files}
    in_order = sorted(found, key=lambda label: unicodedata.normalize("NFD", label.lower()))
    return {label: found[label] for label in in_order}


def _class_in(path: Path, scratch: Path, games: Collection[str], zips: int) -> list[Path]:
    """List what each pupil has handed in, or nothing if `path` is a single hand-in.

    `zips` is how many zips inside one another may still be opened.
    """
    folder = path
    if is_zip(path) and zips:
        folder, zips = Path(mkdtemp(dir=scratch)), zips - 1
        Unpacker(PUPILS_IN_A_CLASS).unzip(path, folder)
    if not folder.is_dir() or any(os.path.exists(folder / name) for name in SIGNS_OF_ONE_PLUGIN):
        return []
    entries = [entry for entry in entries_of(folder) if not _is_test(entry)]
    if any(MOODLE.fullmatch(entry.name) for entry in entries):
        return entries
    used = {file for entry in entries if _is_plugin(entry) for file in _used_by(entry, games)}
    entries = [entry for entry in entries if entry not in used] or entries
    works = [entry for entry in entries if _is_work(entry)]
    plugins = [work for work in works if _is_plugin(work)]
    if len(plugins) == 1 and all(work.suffix == ".py" for work in works):
        is_a_class = any(_is_another_pupils(entry, plugins[0]) for entry in entries)
        return entries if is_a_class or plugins[0].is_symlink() else []
    if len(works) != 1 or works[0].is_symlink():
        return entries
    if works[0].suffix == ".py" or os.path.exists(works[0] / "__init__.py"):
        return []
    # A single folder or zip is left, which may wrap the whole class.
    with suppress(UserError, OSError):  # copying it will fail too, and say why on its own line
        if len(inner := _class_in(works[0], scratch, games, zips)) > 1:
            return inner
    return [] if is_zip(path) else entries


def unused_beside(plugins: Collection[Path], games: Collection[str]) -> list[Path]:
    """List the sources beside these plugins that are neither plugins, helpers nor tests."""
    used = {*plugins, *(file for plugin in plugins for file in _used_by(plugin, games))}
    beside = {file for plugin in plugins if plugin.is_file() for file in entries_of(plugin.parent)}
    return sorted(file for file in beside - used if file.suffix == ".py" and not _is_test(file))


def _is_another_pupils(path: Path, plugin: Path) -> bool:
    """Whether a file is a document whose name does not tie it to the plugin beside it."""
    names = [REPORT, re.escape(plugin.stem), re.escape(plugin.parent.name)]
    is_about_it = re.search("|".join(names), path.stem, re.IGNORECASE)
    return path.suffix.lower() in DOCUMENTS and not is_about_it


def _is_test(path: Path) -> bool:
    return path.stem in NOT_PLUGINS or (path.name.startswith("test_") and path.suffix == ".py")


def _is_plugin(path: Path) -> bool:
    return path.suffix == ".py" and os.access(path, os.R_OK) and names_a_hook(path)


def _is_work(path: Path) -> bool:
    """Whether it may hold code: it is no loose document, nor a folder of pictures and sounds."""
    if not path.is_dir():
        return path.suffix.lower() in ARCHIVES or ".py" in path.name.lower()
    names = [name for *_folder, files in os.walk(path) for name in files if name[0] != "."]
    holds_only_media = bool(names) and all(name.lower().endswith(MEDIA) for name in names)
    return not holds_only_media


def _used_by(file: Path, games: Collection[str]) -> list[Path]:
    """List the modules, files and folders beside a source that it names, or that they name."""
    found = [file]
    for source in found:  # the list grows meanwhile
        if source.suffix == ".py" and source.is_file() and os.access(source, os.R_OK):
            text = source.read_text("utf-8", "replace")
            others = [entry for entry in entries_of(file.parent) if entry not in found]
            data = _data_of(source)
            found += [
                other
                for other in others
                if other in data or (other.stem not in games and _is_named(other, text))
            ]
    return found[1:]


def _data_of(source: Path) -> set[Path]:
    """Give the files and folders beside a source that hold its data, as `publish` finds them.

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
    """Whether a source's text imports this module, or names this file or folder."""
    stem, name = re.escape(path.stem), re.escape(name_of(path))
    if path.suffix == ".py" or os.path.exists(path / "__init__.py"):
        pattern = rf"(from \.|plugins\.|^\s*from |^\s*(from (\.|plugins) )?import .*\b){stem}\b"
    elif path.is_dir():  # "images/ball.png", or folder / "images"
        pattern = rf"""["'](\./)?{name}/|/ *["']{name}["']"""
    else:  # "ball.png", or f"{name}.png"
        pattern = rf"""["'](\./)?{name}["']|\}}{re.escape(path.suffix or name)}["']"""
    return path.name == "locale" or bool(re.search(pattern, text, re.MULTILINE))
