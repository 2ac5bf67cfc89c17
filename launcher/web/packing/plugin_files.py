"""Tells which files are a plugin's own: its code, and what that names. See docs/sharing.md."""

import ast
import glob
import os
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from fnmatch import fnmatchcase
from pathlib import Path, PurePosixPath

from launcher.contract.drawing.fonts import FONT_ENDINGS
from launcher.contract.drawing.maps.layout import TILED_ENDINGS
from launcher.contract.drawing.maps.tiled_files import files_of_map
from launcher.contract.drawing.pictures import PICTURE_ENDINGS
from launcher.contract.encoding import decode
from launcher.contract.errors import UserError
from launcher.loading.importing import is_plugin
from launcher.loading.neighbours import is_source, module_in, name_of, neighbour
from launcher.storage import folders
from launcher.storage.history.record_file import LIMIT, read_record
from launcher.storage.text import read_bytes
from launcher.web.packing.file_names import CodeNames, Pattern, composed, names_in_data
from launcher.web.packing.sources import imports_in, package_of, refusing_deep_code

# Clutter is neither put in a page nor listed as left out.
TOOLS = ".* venv node_modules pyproject.toml ruff.toml"
TESTS = "tests test_*.py conftest.py"
LEFT_OVERS = "__pycache__ __macosx *.pyc *~ ~$* *.bak *.egg-info thumbs.db desktop.ini"
CLUTTER = f"{TOOLS} {TESTS} {LEFT_OVERS}".split()

SOUND_ENDINGS = (".wav", ".ogg", ".mp3")
MEDIA_ENDINGS = (*PICTURE_ENDINGS, *SOUND_ENDINGS, *FONT_ENDINGS)
SPREADSHEETS = (".csv", ".tsv", ".xls", ".xlsx", ".xlsm", ".xlsb", ".ods", ".numbers")
DOCUMENTS = (".pdf", ".doc", ".docx", ".odt", ".rtf", ".ppt", ".pptx", ".odp", ".html", ".sqlite3")
# What `results` writes: some of the columns of its CSV, and the start of its JSON
MARKS_COLUMNS = ({"rank", "player", "score"}, {"rang", "joueur", "score"})
MARKS_AS_JSON = re.compile(r'"ranking":\W*"(rank|others|refused)"')
WORD = re.compile(r"[^\W\d_]{2}")  # two letters in a row
START_BYTES = 1000  # enough to tell marks from other texts, and a text from a binary file


class PluginFiles:
    """Finds the files of a plugin, which is one file or a folder, without running any of it.

    A file is first seen, because it lies with the plugin. It is then taken if the code names it, or
    if a file that is taken does.
    """

    def __init__(
        self,
        plugin: Path,
        texts: Iterable[str] = (),
        other_plugins: Collection[str] = (),
    ) -> None:
        """`texts` are the values of its settings. Imports of `other_plugins` are not followed."""
        self._plugin, self._other_plugins = plugin, other_plugins
        self._folder = plugin if plugin.is_dir() else plugin.parent
        self._code = CodeNames()
        for text in texts:
            self._code.read_choice(text)
        self._taken: set[Path] = set()
        self._seen: dict[Path, PurePosixPath] = {}  # with their path from the plugin's folder
        self._seen_by_name: dict[str, list[Path]] = defaultdict(list)
        self._endings_in: dict[Path, set[str]] = defaultdict(set)  # those of each folder's files
        self._packages: list[Path] = []  # folders of code, the plugin's or those that it imports
        self._unopened_folders = [] if plugin.is_dir() else self._look_beside()
        self._take_code(plugin)
        self._take_data()

    @property
    def taken(self) -> list[Path]:
        """The files that belong to the plugin."""
        return sorted(self._taken)

    @property
    def left_out(self) -> list[Path]:
        """The files that are not taken, but that the author may have expected to be."""
        others = sorted(self._seen.keys() - self._taken)
        return [file for file in others if self._may_be_missed(file)]

    @property
    def scores(self) -> list[Path]:
        """The files that the plugin writes to, and that may by now hold its players' names."""
        written = {
            file
            for pattern in self._code.written()
            for file, path in self._seen.items()
            # A mere f"{name}.txt" only stands for the files beside the code.
            if pattern.fits(path) and (pattern.has_fixed_part or len(path.parts) == 1)
        }
        return [file for file in sorted(written) if _may_hold_words(file)]

    def _may_be_missed(self, file: Path) -> bool:
        """Tell whether a file is worth listing as left out.

        Anything may lie beside a plugin of one file: there, only the kinds that it names count.
        """
        path = self._seen[file]
        if self._is_in_a_package(file) or len(path.parts) > 1:
            return True
        return any(pattern.has_an_ending for pattern in self._code.fitting(path))

    # Where it looks

    def _look_beside(self) -> list[Path]:
        """See the files beside a plugin of one file, and return the folders that are no package."""
        entries = [path for path in self._folder.iterdir() if not _is_clutter(path.name)]
        for path in entries:
            if path.is_file() and _is_inside(path, self._folder):
                self._see(path)
        subfolders = [path for path in entries if path.is_dir() and _is_inside(path, self._folder)]
        return [path for path in subfolders if not os.path.exists(path / "__init__.py")]

    def _open_folder(self, pattern: str) -> None:
        """See the files of the folders beside the plugin that fit a pattern.

        Such a folder may hold anything, so it is looked into only once something names it.
        """
        for folder in self._unopened_folders.copy():
            if fnmatchcase(composed(folder.name), pattern):
                self._unopened_folders.remove(folder)
                for file in files_under(folder):
                    self._see(file)

    def _see(self, file: Path) -> None:
        """Count a file among those that may be taken as data."""
        if not is_source(file) and file not in self._seen:
            path = Path(os.path.relpath(file, self._folder)).as_posix()
            self._seen[file] = PurePosixPath(composed(path))
            self._seen_by_name[composed(file.name)].append(file)
            self._endings_in[file.parent].add(file.suffix.lower())

    def _is_in_a_package(self, file: Path) -> bool:
        return any(file.is_relative_to(package) for package in self._packages)

    # Code

    def _take_code(self, path: Path) -> None:
        """Take a module or a package, with its translations and the modules that it imports."""
        if path in self._taken or path in self._packages or not path.exists():
            return
        if path.is_dir():
            self._packages.append(path)
        locale = (path if path.is_dir() else path.parent) / "locale"
        self._taken.update(file for file in files_under(locale) if file.suffix == ".po")
        for file in files_under(path):
            if is_source(file):
                self._read_module(file)
            else:
                self._see(file)

    def _read_module(self, file: Path) -> None:
        """Take a module, note the paths in it, and take the modules that it imports."""
        self._taken.add(file)
        home = self._plugin.parent
        with refusing_deep_code(file):
            try:
                tree = ast.parse(decode(read_bytes(file)).text)
            except (SyntaxError, ValueError):  # whoever loads the module reports its mistake
                return
            self._code.read(tree, file.stem)
            imports = list(imports_in(tree, package_of(file, home)))
        for imported in imports:
            top, name, *_rest = [*imported.module.split("."), ""]
            path = module_in(home, name) if top == "plugins" else neighbour(file, home, top)
            if path is None or path.parent != home:
                continue
            if not (name_of(path) in self._other_plugins and is_plugin(path)):
                self._take_code(path)

    # Data

    def _take_data(self) -> None:
        """Take the files that the code names, then those that these name, and so on."""
        for pattern in self._code.first_folders():
            self._open_folder(pattern)
        subfolders = {folder for path in self._seen.values() for folder in path.parents}
        named_folders = set(filter(self._code.names_folder, subfolders))
        waiting = [file for file in self._seen if self._is_named(file, named_folders)]
        while waiting:
            file = waiting.pop()
            if file not in self._taken and not is_private(file):
                self._taken.add(file)
                waiting += self._named_by(file)

    def _is_named(self, file: Path, named_folders: set[PurePosixPath]) -> bool:
        """Tell whether the code names a file.

        A spreadsheet needs more proof than other files, since it may hold a class's marks.
        """
        path, ending = self._seen[file], file.suffix.lower()
        fitting = self._code.fitting(path)
        if ending in SPREADSHEETS and self._is_among_other_kinds(file):
            fitting = [pattern for pattern in fitting if pattern.has_an_ending]
        if not fitting:
            return False
        is_in_a_named_folder = not named_folders.isdisjoint(path.parents)
        if ending in SPREADSHEETS and _may_hold_words(file):
            return self._is_asked_for(path, fitting, is_in_a_named_folder)
        if any(pattern.has_fixed_part for pattern in fitting):
            return True
        # Only a pattern such as f"{name}.csv" fits, which names nothing by itself.
        if is_in_a_named_folder:
            return True
        if self._is_in_a_package(file) and ending in MEDIA_ENDINGS:
            return True
        if not any(pattern.has_an_ending for pattern in fitting):
            return False
        if path.stem.isdecimal() and len(path.parts) == 1:  # 1.txt, beside the code
            return True
        is_listed = self._is_in_a_package(file) and self._code.lists_here(path)
        return self._code.names_stem_of(path) or (is_listed and ending not in SPREADSHEETS)

    def _is_asked_for(
        self, spreadsheet: PurePosixPath, fitting: list[Pattern], is_in_a_named_folder: bool
    ) -> bool:
        """Tell whether the code spells its name or lists its folder, or a setting chooses it."""
        if self._code.is_chosen(spreadsheet):
            return True
        for pattern in fitting:
            lists_its_folder = pattern.is_listing and (pattern.folder or is_in_a_named_folder)
            if pattern.has_fixed_name or lists_its_folder:
                return True
        return False

    def _is_among_other_kinds(self, spreadsheet: Path) -> bool:
        """Tell whether a spreadsheet's folder also holds files that are not spreadsheets.

        If so, it was more likely left there than meant as one of the levels.
        """
        return not self._endings_in[spreadsheet.parent].issubset(SPREADSHEETS)

    def _named_by(self, data_file: Path) -> Iterator[Path]:
        """Find the files whose names are in a data file, such as the pictures of a map."""
        if data_file.suffix.lower() in TILED_ENDINGS:
            yield from self._needed_by_map(data_file)
        if not _is_text(data_file):
            return
        for name in names_in_data(read_bytes(data_file)):
            if len(name.parts) > 1:
                self._open_folder(name.parts[0])
            for file in self._seen_by_name.get(name.name, ()):
                ends_with_the_name = self._seen[file].parts[-len(name.parts) :] == name.parts
                # A neighbour counts too, since the data may name its folders in another way.
                if ends_with_the_name or file.parent == data_file.parent:
                    yield file

    def _needed_by_map(self, tiled_map: Path) -> Iterator[Path]:
        """Find a map's tilesets and pictures, whatever signs their names have."""
        with suppress(ValueError):  # whoever loads the map reports its mistake
            for name in files_of_map(self._folder, self._seen[tiled_map].as_posix()):
                path = PurePosixPath(composed(name))
                self._open_folder(glob.escape(str(path).partition("/")[0]))
                same_names = self._seen_by_name.get(path.name, ())
                yield from (file for file in same_names if self._seen[file] == path)


def files_under(path: Path) -> Iterator[Path]:
    """Give a file itself, or all the files of a folder but for clutter and links that lead out."""
    if path.is_file():
        yield path
    for parent, subfolders, names in os.walk(path):
        subfolders[:] = sorted(name for name in subfolders if not _is_clutter(name))
        for name in sorted(names):
            file = Path(parent, name)
            if not _is_clutter(name) and file.is_file() and _is_inside(file, path):
                yield file


def files_fitting(folder: Path, pattern: str) -> Iterator[Path]:
    """Give a folder's files that fit a pattern, in any letter case. Its * also stands for a /."""
    pattern = composed(pattern).lower()
    for entry in sorted(folder.iterdir()):
        is_named = fnmatchcase(composed(entry.name).lower(), pattern.partition("/")[0])
        if is_named and not _is_clutter(entry.name) and _is_inside(entry, folder):
            for file in files_under(entry):
                name = composed(file.relative_to(folder).as_posix()).lower()
                if fnmatchcase(name, pattern) and not is_source(file):
                    yield file


def is_private(file: Path) -> bool:
    """Tell whether a file is a document, marks, a record, or one that Borne keeps for players."""
    borne_keeps = (folders.plugin_files(""), folders.plugin_settings(), folders.launcher_settings())
    if file.suffix.lower() in DOCUMENTS or any(_is_inside(file, path) for path in borne_keeps):
        return True
    if not _is_text(file):
        return False
    start = _start_of(file)
    if any(map(_is_header_of_marks, start.splitlines())) or MARKS_AS_JSON.search(start):
        return True
    with suppress(UserError):  # it is no record
        return bool(read_record(file))
    return False


def _is_header_of_marks(line: str) -> bool:
    """Tell whether a line has the columns of a table of marks, in any order and any CSV style."""
    cells = {cell.strip('" ').lower() for cell in re.split(r"[,;\t|]", line)}
    return any(columns <= cells for columns in MARKS_COLUMNS)


def _may_hold_words(file: Path) -> bool:
    """Tell whether a file may hold people's names, unlike a text of numbers and signs."""
    return not _is_text(file) or bool(WORD.search(decode(read_bytes(file)).text))


def _is_text(file: Path) -> bool:
    """Tell whether a file is a text, and small enough to be read whole."""
    if file.suffix.lower() in (*PICTURE_ENDINGS, *SOUND_ENDINGS) or file.stat().st_size > LIMIT:
        return False
    return "\0" not in _start_of(file)


def _start_of(file: Path) -> str:
    return decode(read_bytes(file)[:START_BYTES]).text


def _is_clutter(name: str) -> bool:
    return any(fnmatchcase(name.lower(), pattern) for pattern in CLUTTER)


def _is_inside(path: Path, folder: Path) -> bool:
    return path.resolve().is_relative_to(folder.resolve())
