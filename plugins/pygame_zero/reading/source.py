"""Reads a program's files without running them."""

import ast
import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from launcher import _, read_text

from ..errors import ScriptError, raise_at

LARGEST_SOURCE = 1024 * 1024  # bytes, as in the workshop and in a hand-in
DEEPEST_CODE = 300  # levels of a syntax tree. Python stops at 1,000 calls, and each takes two.
COMPUTED_NAME = re.compile(r"[\w/ -]+\*[\w/ *-]*\.(?!py)[a-zA-Z]\w{1,3}")  # such as level*.txt


class Source:
    """One file of a program. Raises SyntaxError, or UserError if it cannot be read."""

    def __init__(self, file: Path) -> None:
        self.file, self.text = file, read_text(file, LARGEST_SOURCE)
        try:
            with warnings.catch_warnings(action="ignore"):  # such as for "\d", which Python allows
                self.tree = ast.parse(self.text, str(file))
        except (RecursionError, MemoryError):  # how Python's parser refuses, with no line
            raise ScriptError(_too_deep(file)) from None
        self.nodes = self._list_nodes()

    def _list_nodes(self) -> list[ast.AST]:
        """List the tree's nodes, level by level, and refuse those that lie too deep."""
        nodes: list[ast.AST] = []
        level: list[ast.AST] = [self.tree]
        for _depth in range(DEEPEST_CODE + 1):
            nodes += level
            children = (child for node in level for child in ast.iter_child_nodes(node))
            # Every name has a child that only says whether it is read or set.
            level = [child for child in children if not isinstance(child, ast.expr_context)]
        for node in level:
            if isinstance(node, ast.expr | ast.stmt | ast.pattern):
                raise_at(self.file, node.lineno, _too_deep(self.file))
        return nodes


def _too_deep(file: Path) -> str:
    message = _("{file} nests too deeply: the limit is {count} levels. Each elif or + is a level.")
    return message.format(file=file.name, count=DEEPEST_CODE)


def module_file(folder: Path, name: str) -> Path | None:
    """Find the file of the program's module of this dotted name, or its folder if it has none."""
    path = folder.joinpath(*name.split("."))
    for file in (path / "__init__.py", path.with_name(f"{path.name}.py")):
        if file.is_file():
            return file
    return path if path.is_dir() and any(path.glob("*.py")) else None


def sources_of(main: Path) -> list[Source]:
    """Read a program's main file, then the modules of its own that it imports."""
    sources = [Source(main)]
    for source in sources:  # the list grows meanwhile
        for folder, name in _imports(source, main.parent):
            found = module_file(folder, name)
            if found and found.is_file() and all(found != other.file for other in sources):
                sources.append(Source(found))
    return sources


def _imports(source: Source, home: Path) -> Iterator[tuple[Path, str]]:
    """Give each name that may be an imported module's, with the folder to look for it in."""
    file = source.file
    for node in source.nodes:
        if isinstance(node, ast.Import):
            yield from ((home, alias.name) for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.level <= len(file.relative_to(home).parts):
            folder = file.parents[node.level - 1] if node.level else home
            package = [node.module] if node.module else []
            yield from ((folder, name) for name in package)
            yield from ((folder, ".".join([*package, alias.name])) for alias in node.names)


def name_of(node: ast.AST) -> str:
    """Give the last name in `keys` or `pgzero.keys`, or that of a function. Else give ""."""
    match node:
        case ast.Name(id=name) | ast.Attribute(attr=name) | ast.FunctionDef(name=name):
            return name
        case ast.alias(name=name):
            return name
    return ""


def literals_of(tree: ast.Module) -> dict[str, object]:
    """Give the variables that the top of a file sets to a plain number or text."""
    values: dict[str, object] = {}
    for statement in tree.body:
        match statement:
            case ast.Assign(targets=targets, value=ast.Constant(value=value)):
                values |= {target.id: value for target in targets if isinstance(target, ast.Name)}
    return values


def file_patterns(nodes: Iterable[ast.AST]) -> list[str]:
    """Give patterns for the files whose names are computed, which a page must hold too.

    `f"level{number}.txt"` gives "level*.txt", and `os.listdir("levels")` gives "levels/*".
    """
    patterns = set()
    for node in nodes:
        match node:
            case ast.Call(func=function, args=[ast.Constant(str(folder)), *_others]):
                is_listed = name_of(function) in ("listdir", "scandir", "walk", "join", "Path")
                if is_listed and re.fullmatch(r"\w[\w/ -]*", folder):
                    patterns.add(f"{folder.rstrip('/')}/*")
            case ast.expr() if COMPUTED_NAME.fullmatch(pattern := _pattern(node)):
                patterns.add(pattern)
    return sorted(patterns)


def optional_outputs(sources: Sequence[Source]) -> list[str]:
    """Name the files that a program writes and can do without, such as its high scores."""
    variables = dict(item for source in sources for item in literals_of(source.tree).items())
    nodes = [node for source in sources for node in source.nodes]
    tries = [node for node in nodes if isinstance(node, ast.Try)]
    tried = {inner for node in tries for statement in node.body for inner in ast.walk(statement)}
    looks_first = not {"exists", "isfile", "is_file"}.isdisjoint(map(name_of, nodes))
    written, needed = set(), set()
    for node in nodes:
        match node:
            case ast.Call(func=ast.Name(id="open"), args=[file, *modes], keywords=keywords):
                name = getattr(file, "value", None) or variables.get(name_of(file))
                modes += [keyword.value for keyword in keywords if keyword.arg == "mode"]
                mode = _pattern(modes[0]) if modes else "r"
                if set(mode) & set("wax+"):
                    written.add(name)
                if "r" in mode and not (node in tried or looks_first):
                    needed.add(name)
    return sorted(name for name in written - needed if isinstance(name, str))


def _pattern(node: ast.AST) -> str:
    """Give the text that an expression makes, with * for each part that is not known."""
    match node:
        case ast.Constant(str(text)):
            return re.sub(r"\{[^}]*\}|%\d*[ds]", "*", text)
        case ast.JoinedStr(values=parts):
            return "".join(map(_pattern, parts))
        case ast.BinOp(left=left, op=ast.Add(), right=right):
            return _pattern(left) + _pattern(right)
    return "*"
