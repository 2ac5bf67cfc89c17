"""Finds the names of files in a plugin's code and in its data, without running anything.

Code often computes a path, as in `LEVELS / f"{number}.txt"`. What is known of such a path becomes a
`Pattern`, here `levels/*.txt`, against which the plugin's files are then tried.
"""

import ast
import json
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from fnmatch import fnmatchcase
from pathlib import PurePosixPath
from typing import NamedTuple

from launcher.contract.encoding import decode
from launcher.web.packing.origins import Origins
from launcher.web.packing.sources import (
    constants_in,
    function_name,
    other_constants,
    path_written_by,
)

# A path in the code is written here as a text, with a sign for each part that the code computes.
UNKNOWN = "\0"  # stands for any text
HERE = "\1"  # stands for the folder of `__file__`
PLACEHOLDER = re.compile(r"\{[^{}]*\}|%\d*[sd]")  # as in "level{}.txt" and "level%02d.txt"
WILDCARD = re.compile(r"[*?]|\[[^]]*\]")
ENDING = re.compile(r"\.\w+")
LONGEST_PATH = 200

# The names of functions that make a path, that list a folder, and that list what fits a pattern.
PATH_MAKERS = ("Path", "PurePath", "join", "str", "abspath", "realpath", "dirname")
LISTERS = ("iterdir", "listdir", "scandir", "walk")
GLOBS = ("glob", "iglob", "rglob")
# In a data file, a name lies between such signs. A name may itself hold an apostrophe or a space,
# so the file is split in three ways.
DATA_SEPARATORS = (r'["<>=,;:|\t\r\n]', r"""["'<>=,;:|\t\r\n]""", r"""["'<>=,;:|()\[\]{}\s]""")


class Pattern(NamedTuple):
    """The end of a path, such as `levels/*.txt`, with the wildcards of `glob`."""

    folder: str  # "" if any folder will do
    name: str
    is_deep: bool = False  # whether it also fits in the folders under that one
    is_listing: bool = False  # whether the code goes through all the files that fit

    @property
    def has_fixed_part(self) -> bool:
        return bool(self.folder) or self.has_fixed_name

    @property
    def has_fixed_name(self) -> bool:
        """Whether some of its name is fixed, as in `*.level.txt`. An ending alone is not enough."""
        return _has_letters(self.name.rsplit(".", maxsplit=1)[0])

    @property
    def has_an_ending(self) -> bool:
        return "." in self.name and not self.name.endswith("*")

    def fits(self, file: PurePosixPath) -> bool:
        """Tell whether the code may mean this file, whose path starts from the plugin's folder."""
        if self.folder:
            folders = file.parents if self.is_deep else [file.parent]
            if not any(folder.match(self.folder) for folder in folders):
                return False
        # A text such as f"{count} points" must not fit "notes.ods" by its last letter.
        takes_any_ending = self.is_deep and self.name.endswith("*")
        if file.suffix and "." not in self.name and not takes_any_ending:
            return False
        return file.name == self.name or fnmatchcase(file.name, self.name)


class CodeNames:
    """What the modules of one plugin say about files."""

    def __init__(self) -> None:
        self._exact: dict[str, set[Pattern]] = defaultdict(set)  # by the file's name
        self._with_wildcards: set[Pattern] = set()
        self._listed_here: set[Pattern] = set()  # what it lists in its own folder
        self._folders: set[str] = set()  # texts that are used as a path, and so may name a folder
        self._choices: set[str] = set()  # texts that a setting has, or offers
        self._written: dict[ast.expr, Pattern] = {}  # the paths that it writes to
        self._origins = Origins()
        self._module_name = ""  # of the module that is being read
        self._constants: dict[str, ast.expr] = {}  # of that module

    def read(self, tree: ast.Module, module_name: str) -> None:
        """Note all the paths in one module's code."""
        self._module_name, self._constants = module_name, constants_in(tree)
        self._visit(tree, may_be_folder=False)
        self._origins.read(tree)
        for node in ast.walk(tree):
            if isinstance(node, ast.Call) and (path := path_written_by(node)):
                self._written[path] = _pattern_of(path, self._constants)

    def read_choice(self, text: str) -> None:
        """Count a setting's value as if the code held it."""
        self._choices.add(composed(text))
        self._note(text, may_be_folder=False)

    def fitting(self, file: PurePosixPath) -> list[Pattern]:
        """List the code's patterns that fit a file."""
        patterns = (*self._exact.get(file.name, ()), *self._with_wildcards)
        return [pattern for pattern in patterns if pattern.fits(file)]

    def written(self) -> set[Pattern]:
        """Give the files that the code may write to. A computed name is followed to its origins."""
        patterns = set(self._written.values())
        for path, pattern in self._written.items():
            if not pattern.has_fixed_name:
                for origin in self._origins.of(path):
                    found = _pattern_of(origin, {})
                    patterns.add(found._replace(folder=found.folder or pattern.folder))
        return {pattern for pattern in patterns if pattern.has_fixed_part or pattern.has_an_ending}

    def names_stem_of(self, file: PurePosixPath) -> bool:
        """Tell whether the code has a file's name without its ending: "forest", f"level{n}"."""
        numbered = (_with_numbers(pattern.name) for pattern in self._with_wildcards)
        return file.stem in self._exact or any(
            name[0].isalpha() and fnmatchcase(file.stem, name) for name in numbered
        )

    def is_chosen(self, file: PurePosixPath) -> bool:
        """Tell whether a setting has or offers a file's name without its ending."""
        return file.stem in self._choices

    def names_folder(self, folder: PurePosixPath) -> bool:
        return any(folder.match(name) for name in self._folders if name)

    def lists_here(self, file: PurePosixPath) -> bool:
        """Tell whether the code comes upon a file by listing its own folder."""
        return len(file.parts) == 1 and any(pattern.fits(file) for pattern in self._listed_here)

    def first_folders(self) -> set[str]:
        """Return the pattern of each folder with which one of the code's paths starts."""
        patterns = self._with_wildcards.union(*self._exact.values())
        folders = self._folders | {pattern.folder for pattern in patterns}
        return {folder.partition("/")[0] for folder in folders}

    def _visit(self, node: ast.AST, may_be_folder: bool) -> None:
        """Note each whole path. Its pieces are not noted: `DATA / "map.txt"` names one file."""
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            return  # a docstring
        self._note_choices(node)
        self._note_module_name(node)
        if isinstance(node, ast.Call) and function_name(node) in (*LISTERS, *GLOBS):
            self._note_listing(node)
        elif pieces := _pieces_of(node):
            is_path = may_be_folder or not isinstance(node, ast.Constant | ast.JoinedStr)
            self._note(_path_of(node, self._constants), is_path)
            for piece in _computed_pieces(pieces):
                self._visit(piece, may_be_folder=is_path)
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            self._note(_path_of(node, {}), may_be_folder)
        else:
            keeps_texts = isinstance(node, ast.Assign | ast.AnnAssign | ast.Tuple | ast.List)
            passes_on = isinstance(node, ast.IfExp) and may_be_folder
            for child in ast.iter_child_nodes(node):
                self._visit(child, may_be_folder=keeps_texts or passes_on)

    def _note_choices(self, node: ast.AST) -> None:
        """Note the values that a setting offers: `Literal["rivers"]` or `suggestions=THEMES`."""
        match node:
            case ast.Subscript(value=ast.Name(id="Literal") | ast.Attribute(attr="Literal")):
                choices = node.slice
            case ast.keyword(arg="suggestions", value=ast.Name(id=name)):
                choices = self._constants.get(name, node.value)
            case ast.keyword(arg="suggestions"):
                choices = node.value
            case _:
                return
        for choice in ast.walk(choices):
            if isinstance(choice, ast.Constant) and isinstance(choice.value, str):
                self.read_choice(choice.value)

    def _note_module_name(self, node: ast.AST) -> None:
        """Note a file that is named after the module: `Path(__file__).with_suffix(".txt")`."""
        match node:
            case ast.Call(func=ast.Attribute(value=path, attr="with_suffix"), args=[suffix]):
                ending = _path_of(suffix, self._constants)
            case ast.Attribute(value=path, attr="stem"):
                ending = ""
            case _:
                return
        if _path_of(path, self._constants) == HERE:
            self._note(self._module_name + ending, may_be_folder=False)

    def _note(self, path: str, may_be_folder: bool) -> None:
        """Turn a path into a pattern, and keep it. It may have UNKNOWN and HERE in it."""
        if len(path) > LONGEST_PATH:
            return
        *folders, name = _split_path(path)
        if ENDING.fullmatch(name):  # as in `name.endswith(".txt")`
            name = "*" + name
        if not _has_letters(name):  # such as f"levels/{name}", or a mere "*"
            folder = _with_numbers(_pattern(folders, "*").folder)
            self._folders.add(folder)
            if folder and UNKNOWN in name:
                self._add(Pattern(folder, _with_wildcards(name), is_deep=True))
            return
        self._add(_pattern(folders, name))
        if may_be_folder or len(folders) > 0:
            self._folders.add(_with_numbers(_pattern([*folders, name], "*").folder))

    def _add(self, pattern: Pattern) -> None:
        if WILDCARD.search(pattern.name):
            self._with_wildcards.add(pattern)
        else:
            self._exact[pattern.name].add(pattern)

    def _note_listing(self, call: ast.Call) -> None:
        """Note a call that lists files: `LEVELS.glob("*.txt")` or `os.listdir(LEVELS)`."""
        function = function_name(call)
        pieces = [call.func.value] if isinstance(call.func, ast.Attribute) else []
        pieces += call.args[:1]
        path = "/".join(_path_of(piece, self._constants) for piece in pieces)
        *folders, name = _split_path(path if function in GLOBS else path + "/*")
        pattern = _pattern(folders, name)._replace(is_deep=True, is_listing=True)
        self._add(pattern)
        if folders[-1:] == [HERE]:
            self._listed_here.add(pattern)
        for piece in _computed_pieces(pieces):
            self._visit(piece, may_be_folder=True)


def names_in_data(data: bytes) -> Iterator[PurePosixPath]:
    """Find the words of a text file that look like a file, as `img/grass.png` in a tileset."""
    text = decode(data).text
    with suppress(ValueError, RecursionError):  # JSON may write é as \u00e9
        text = json.dumps(json.loads(text), ensure_ascii=False)
    words = {word.strip() for signs in DATA_SEPARATORS for word in re.split(signs, text)}
    for word in words:
        if len(word) <= LONGEST_PATH and ENDING.fullmatch(PurePosixPath(word).suffix):
            yield PurePosixPath(*_split_path(word))


def composed(text: str) -> str:
    """Write each accented letter as one character. In a file's name, macOS may give é as two."""
    return unicodedata.normalize("NFC", text)


def _path_of(node: ast.AST, constants: dict[str, ast.expr]) -> str:
    """Write an expression such as `LEVELS / f"{n}.txt"` as one text, with UNKNOWN for `n`."""
    match node:
        case ast.Constant(value=str(text)):
            return PLACEHOLDER.sub(UNKNOWN, text)
        case ast.Name(id="__file__"):
            return HERE
        case ast.Name(id=name) if name in constants:
            return _path_of(constants[name], other_constants(constants, name))
        case ast.Attribute(value=value, attr="parent") | ast.FormattedValue(value=value):
            return _path_of(value, constants)
        case ast.Call(func=ast.Attribute(value=value, attr="resolve" | "absolute" | "format")):
            return _path_of(value, constants)
        case ast.BinOp(left=left, op=ast.Mod()):
            return _path_of(left, constants)
    paths = [_path_of(piece, constants) for piece in _pieces_of(node)]
    if not paths:
        return UNKNOWN
    is_a_sum = isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add)
    separator = "" if is_a_sum or isinstance(node, ast.JoinedStr) else "/"
    return separator.join(paths)


def _pieces_of(node: ast.AST) -> list[ast.expr]:
    """List what an expression joins into a text or a path. Any other expression has no pieces."""
    match node:
        case ast.JoinedStr(values=values):
            return values
        case ast.BinOp(left=left, op=ast.Add() | ast.Div(), right=right):
            return [left, right]
        case ast.Call(func=ast.Attribute(value=value, attr="joinpath" | "with_name")):
            return [value, *node.args]
        case ast.Call() if function_name(node) in PATH_MAKERS:
            return node.args
    return []


def _computed_pieces(pieces: list[ast.expr]) -> Iterator[ast.expr]:
    """Give the pieces that are more than a plain text, and so may hold other names."""
    for piece in pieces:
        if inner := _pieces_of(piece):
            yield from _computed_pieces(inner)
        elif not isinstance(piece, ast.Constant):
            yield piece


def _split_path(path: str) -> list[str]:
    """List the folders of a path, and then its name."""
    *folders, name = re.split(r"[/\\]+", composed(path))
    return [folder for folder in folders if folder not in ("", ".", "..")] + [name]


def _pattern_of(node: ast.AST, constants: dict[str, ast.expr]) -> Pattern:
    *folders, name = _split_path(_path_of(node, constants))
    return _pattern(folders, name)


def _pattern(folders: list[str], name: str) -> Pattern:
    """Make a pattern from a path. Of its folders, keep the last run that has known letters.

    With "?" for UNKNOWN, `?/data/levels/?/map.txt` gives `map.txt` anywhere under `data/levels`.
    """
    folders = [_with_wildcards(folder) for folder in folders]
    is_deep = False
    while folders and not _has_letters(folders[-1]):
        folders.pop()
        is_deep = True
    fixed: list[str] = []
    while folders and _has_letters(folders[-1]):
        fixed.insert(0, folders.pop())
    return Pattern("/".join(fixed), _with_wildcards(name), is_deep and len(fixed) > 0)


def _with_wildcards(text: str) -> str:
    return re.sub(f"[{UNKNOWN}{HERE}*]+", "*", text)


def _with_numbers(pattern: str) -> str:
    """Let a pattern's unknown parts start with a digit, or `word + "s"` would fit any plural."""
    return pattern.replace("*", "[0-9]*")


def _has_letters(pattern: str) -> bool:
    """Tell whether a pattern has a letter or a digit besides its wildcards."""
    return any(character.isalnum() for character in WILDCARD.sub("", pattern))
