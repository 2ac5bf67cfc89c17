"""Tells which file an `import` in a plugin means, without running anything."""

import importlib.util
import os
import re
import sys
import unicodedata
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path

OUR_LIBRARIES = ("launcher", "plugins", "click", "msgspec", "pluggy")
KNOWN_LIBRARIES = sys.stdlib_module_names.union(OUR_LIBRARIES)
# A pattern, unlike Python's parser, can also read a file that has a mistake in it.
IMPORT = re.compile(
    r"(?m)(?:^|[;:])[ \t]*(?:from +([.\w]+) +)?import +(?:\(([^()]*)\)|([\w., ]*))",
)
IMPORT_CALL = re.compile(r"""(?m)^[^#\n]*\bimport_module\(["'](\w[\w.]*)["']""")


def is_source(path: Path) -> bool:
    """Whether its name is that of a Python file, in small letters or in capitals."""
    return path.suffix.lower() == ".py"


def name_of(path: Path) -> str:
    """Give the name of the module in a file or a folder, however its accents are written."""
    return unicodedata.normalize("NFC", path.stem if is_source(path) else path.name)


def sources_in(path: Path) -> list[Path]:
    """List the Python files in a folder, without hidden folders and libraries, or give the file."""
    if not os.path.isdir(path):
        return [path] if os.path.isfile(path) else []
    sources = []
    for folder, folders, names in os.walk(path):
        folders[:] = [name for name in folders if name[0] != "." and name != "site-packages"]
        sources += [Path(folder, name) for name in names if is_source(Path(name))]
    return sorted(filter(os.path.isfile, sources))


def module_in(folder: Path, name: str) -> Path | None:
    """Find a module as Python would: a package, or else a file, or else any folder of code."""
    try:
        paths = [folder / entry for entry in sorted(os.listdir(folder))]
    except OSError:
        return None
    named = [path for path in paths if name_of(path) == name]
    packages = [path for path in named if os.path.isfile(path / "__init__.py")]
    files = [path for path in named if is_source(path) and path.is_file()]
    folders = [path for path in named if path.is_dir() and sources_in(path)]
    return next(iter(packages + files + folders), None)


def is_library(name: str) -> bool:
    """Whether this is one of Python's own modules, or one that is installed."""
    if name in KNOWN_LIBRARIES:
        return True
    try:
        spec = importlib.util.find_spec(name)
    except ValueError:  # __main__ has no spec
        return True
    return bool(spec and re.search(r"(site|dist)-packages", spec.origin or ""))


def neighbour(file: Path, home: Path, name: str) -> Path | None:
    """Find what `import name` means in a file: a module beside it, or further up as far as `home`.

    `home` is the folder that the plugin lies in. No neighbour hides a library.
    """
    if name in KNOWN_LIBRARIES:  # most imports are, and a folder of many plugins is slow to list
        return None
    for folder in file.parents:
        if folder.is_relative_to(home) and (found := module_in(folder, name)):
            return None if is_library(name) else found
    return None


def neighbours_of(plugin: Path) -> list[Path]:
    """List the modules beside a plugin that it imports, and those that these import in turn."""
    modules = [plugin]
    for module in modules:  # the list grows meanwhile
        modules += [found for found in imported_beside(module) if found not in modules]
    return modules[1:]


def imported_beside(module: Path, games: Collection[str] = ()) -> list[Path]:
    """List the modules beside a file or a folder that it imports itself.

    `plugins.snake` means no file beside it, if snake is one of the `games`.
    """
    home = module.parent
    found = {path for file in sources_in(module) for path in _imported_by(file, home, games)}
    return sorted(path for path in found if path and path.parent == home)


def is_draft(file: Path, plugin: Path) -> bool:
    """Whether a file lies in a plugin's folder, and no import in that folder has its name."""
    if plugin not in file.parents or file.name == "__init__.py":
        return False
    names = (name for source in sources_in(plugin) for name in _names_imported_in(source))
    return not any(name_of(file) in name.split(".") for name in names)


def _names_imported_in(file: Path) -> Iterator[str]:
    """Give the full name of all that a file imports: `from .a import b` gives ".a.b"."""
    text = ""
    with suppress(OSError):  # importing the file will say why it cannot be read
        text = file.read_text("utf-8-sig", errors="replace")
    yield from IMPORT_CALL.findall(text)
    for origin, in_brackets, on_the_line in IMPORT.findall(text):
        for name in re.findall(r"(?:^|,)\s*([\w.]*)", in_brackets or on_the_line):
            yield f"{origin}.{name}" if origin.strip(".") else origin + name


def _imported_by(file: Path, home: Path, games: Collection[str]) -> Iterator[Path | None]:
    """Give what each import in a file means, or None where that is no module of the author's."""
    for full_name in _names_imported_in(file):
        dots = len(full_name) - len(full_name.lstrip("."))
        top, inner, *_rest = [*full_name.lstrip(".").split("."), ""]
        if dots:
            if dots == len(file.relative_to(home).parts):  # they lead up to `home`
                yield module_in(home, top)
        elif top != "plugins":
            yield neighbour(file, home, top)
        elif inner not in games:
            yield module_in(home, inner)
