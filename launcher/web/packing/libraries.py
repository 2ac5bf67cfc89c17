"""Gathers the Python code that every page has besides its plugins, and its licences."""

import importlib.metadata
import io
import re
import zipfile
from collections.abc import Collection, Iterator
from pathlib import Path, PurePosixPath

from launcher.contract.translation import LAUNCHER_FOLDER
from launcher.web.packing.runtime import WHEELS, Runtime

Files = dict[str, bytes]  # each file's content, by its path in the page
# Libraries in pure Python, with the name that pip has for each. They run anywhere, and so are
# copied from this Python. Those with compiled code come from the runtime's WHEELS.
PURE = {
    "anyascii": "anyascii",
    "attr": "attrs",
    "bs4": "beautifulsoup4",
    "click": "click",
    "filelock": "filelock",
    "platformdirs": "platformdirs",
    "pluggy": "pluggy",
    "polib": "polib",
    "pytiled_parser": "pytiled-parser",
    "tomlkit": "tomlkit",
    "typing_extensions": "typing_extensions",
}
FOR_TILED = ("attr", "pytiled_parser")  # a map from Tiled counts as importing these
ON_DEMAND = ("anyascii", "python_calamine", *FOR_TILED)  # packed only if a plugin imports them
# Paths under launcher/.
NOT_IN_A_PAGE = ("cli", "kit", "room", "testing.py", "web/packing", "web/workshop", "window")
# The standard modules that are built into Pyodide, and so have no file in its library.
BUILT_IN_MODULES = """array atexit binascii builtins cmath errno faulthandler fcntl gc itertools
    marshal math mmap posix pyexpat select sys termios time unicodedata zlib"""
# Pyodide has these, but they can do nothing in a browser.
USELESS_MODULES = ("multiprocessing", "socket", "ssl", "subprocess")
LICENCE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)


def launcher_files() -> Files:
    """Gather the launcher's own code and translations, as far as a page needs them."""
    files = {}
    for file in [*LAUNCHER_FOLDER.rglob("*.py"), *LAUNCHER_FOLDER.rglob("*.po")]:
        path = file.relative_to(LAUNCHER_FOLDER)
        if not any(path.is_relative_to(unwanted) for unwanted in NOT_IN_A_PAGE):
            files[f"launcher/{path.as_posix()}"] = file.read_bytes()
    return files


def library_files(runtime: Runtime, imported: Collection[str]) -> tuple[Files, str]:
    """Gather the libraries' code, and join their licences into one text.

    `imported` has the names of the modules that the page's plugins import.
    """
    code: Files = {}
    runtime_licences = sorted(Path(__file__).with_name("licences").glob("*.txt"))
    licences = [file.read_text("utf-8") for file in runtime_licences]
    for module in [*WHEELS, *PURE]:
        if module in ON_DEMAND and module not in imported:
            continue
        files = _wheel_files(runtime, module) if module in WHEELS else _installed_files(module)
        for name, data in files:
            path = PurePosixPath(name)
            if not path.parts[0].endswith(".dist-info"):
                code[name] = data
            elif LICENCE.search(path.name):
                project = path.parts[0].removesuffix(".dist-info")
                licences.append(f"{project}\n\n{data.decode(errors='replace')}")
    return code, f"\n\n{'=' * 72}\n\n".join(licences)


def modules_of_a_page(runtime: Runtime) -> set[str]:
    """Return the top-level modules that a plugin can import in a page."""
    with zipfile.ZipFile(io.BytesIO(runtime.read("python_stdlib.zip"))) as library:
        standard = {name.partition("/")[0].removesuffix(".py") for name in library.namelist()}
    modules = {*standard, *BUILT_IN_MODULES.split(), *PURE, *WHEELS, "launcher"}
    return modules - set(USELESS_MODULES)


def _wheel_files(runtime: Runtime, module: str) -> Iterator[tuple[str, bytes]]:
    with zipfile.ZipFile(io.BytesIO(runtime.read(WHEELS[module]))) as wheel:
        for member in wheel.infolist():
            if not member.is_dir():
                yield member.filename, wheel.read(member)


def _installed_files(module: str) -> Iterator[tuple[str, bytes]]:
    """Give a library's files, but not the compiled ones, which name this machine's folders."""
    for file in importlib.metadata.files(PURE[module]) or ():
        if file.suffix != ".pyc" and ".." not in file.parts:  # ".." leads to a script
            yield file.as_posix(), file.read_binary()
