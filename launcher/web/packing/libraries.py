"""The Python that every page has besides its plugins, and the licences that go with it."""

import importlib.metadata
import io
import re
import zipfile
from collections.abc import Collection, Iterator
from pathlib import Path, PurePosixPath

from launcher.contract.translation import LAUNCHER_FOLDER
from launcher.web.packing.runtime import WHEELS, Runtime

Files = dict[str, bytes]  # by their path in the page
PURE = {  # module: the project that it is in. These run anywhere, and so come from this Python.
    "anyascii": "anyascii",
    "bs4": "beautifulsoup4",
    "click": "click",
    "filelock": "filelock",
    "platformdirs": "platformdirs",
    "pluggy": "pluggy",
    "polib": "polib",
    "tomlkit": "tomlkit",
    "typing_extensions": "typing_extensions",
}
ON_DEMAND = ("anyascii", "python_calamine")  # the launcher itself does without
LEFT_AT_HOME = ("cli", "kit", "window", "testing.py", "packing", "page")
LICENCE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)


def launcher_files() -> Files:
    found = (one for ending in ("py", "po") for one in LAUNCHER_FOLDER.rglob(f"*.{ending}"))
    paths = {one.relative_to(LAUNCHER_FOLDER): one for one in found}
    return {
        f"launcher/{inner.as_posix()}": file.read_bytes()
        for inner, file in paths.items()
        if set(inner.parts).isdisjoint(LEFT_AT_HOME)
    }


def library_files(runtime: Runtime, imported: Collection[str]) -> tuple[Files, str]:
    """Their code, and their licences as one text."""
    code: Files = {}
    licences = [
        one.read_text("utf-8") for one in sorted(Path(__file__).with_name("licences").glob("*.txt"))
    ]
    for module in [*WHEELS, *PURE]:
        if module in imported or module not in ON_DEMAND:
            for name, data in (
                _in_wheel(runtime, module) if module in WHEELS else _installed(module)
            ):
                path = PurePosixPath(name)
                if not path.parts[0].endswith(".dist-info"):
                    code[name] = data
                elif LICENCE.search(path.name):
                    project = path.parts[0].removesuffix(".dist-info")
                    licences.append(f"{project}\n\n{data.decode(errors='replace')}")
    return code, f"\n\n{'=' * 72}\n\n".join(licences)


def _in_wheel(runtime: Runtime, module: str) -> Iterator[tuple[str, bytes]]:
    with zipfile.ZipFile(io.BytesIO(runtime.read(WHEELS[module]))) as wheel:
        yield from ((one.filename, wheel.read(one)) for one in wheel.infolist() if not one.is_dir())


def _installed(module: str) -> Iterator[tuple[str, bytes]]:
    """Not what Python has compiled here, which names this machine's folders."""
    for file in importlib.metadata.files(PURE[module]) or ():
        if file.suffix != ".pyc" and ".." not in file.parts:
            yield file.as_posix(), file.read_binary()
