"""Keeps the sandbox's modules compiled in the cache. Compiling them is most of a start's time.

Only Pyodide can compile for its own Python, so a worker does it. That one runs no plugin.
"""

import hashlib
import importlib
import io
import py_compile
import sys
import zipfile
from collections.abc import Callable, Mapping
from pathlib import Path, PurePosixPath

from launcher.loading.worker import Channel, Worker

CACHE_TAG = "cpython-314"
COMPILING_SECONDS = 600
# Whatever these import from Python's own library is compiled too.
USUAL_MODULES = ("launcher.kit.check.verdicts", "launcher.web.front", "sqlite3", "statistics")

Files = dict[str, bytes]  # by their path in the sandbox
Start = Callable[[Callable[[Channel], None], Files], Worker]


def compiled_files(sources: Files, cache: Path, start: Start) -> Files:
    """Give the .pyc file of each module among the sources. Compile those that the cache lacks."""
    keys = {path: _key(path, code) for path, code in sources.items() if path.endswith(".py")}
    known = _read_cache(cache)
    if missing := [path for path, key in keys.items() if key not in known]:
        with start(_compile_modules, sources) as worker:
            worker.send(missing, COMPILING_SECONDS)
            compiled = worker.receive(list[bytes])
        known |= {keys[path]: code for path, code in zip(missing, compiled, strict=True)}
        _write_cache(cache, {key: known[key] for key in keys.values()})
    return {_compiled_path(path): known[key] for path, key in keys.items()}


def compiled_library(sources: Files, start: Start) -> bytes:
    """Give the zip of Python's own library, with the usual modules compiled."""
    with start(_compile_library, sources) as worker:
        worker.send(None, COMPILING_SECONDS)
        return worker.receive(bytes)


def _key(path: str, code: bytes) -> str:
    return hashlib.sha256(path.encode() + b"\0" + code).hexdigest()


def _compiled_path(path: str) -> str:
    source = PurePosixPath(path)
    return str(source.parent / "__pycache__" / f"{source.stem}.{CACHE_TAG}.pyc")


def _read_cache(cache: Path) -> dict[str, bytes]:
    try:
        with zipfile.ZipFile(cache) as archive:
            return {key: archive.read(key) for key in archive.namelist()}
    except (OSError, zipfile.BadZipFile):  # missing or damaged: all is compiled again
        return {}


def _write_cache(cache: Path, compiled: Mapping[str, bytes]) -> None:
    from launcher.web.packing.runtime import write_with_folder  # the sandbox cannot import it

    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for key, code in compiled.items():
            archive.writestr(key, code)
    write_with_folder(cache, data.getvalue())


# The worker's side


def _compile_modules(channel: Channel) -> None:
    channel.send([_compile(Path(path), path) for path in channel.receive(list[str])])


def _compile_library(channel: Channel) -> None:
    channel.receive(type(None))
    for module in USUAL_MODULES:
        importlib.import_module(module)
    in_use = {getattr(module, "__file__", None) for module in list(sys.modules.values())}
    (library,) = [path for path in sys.path if path.endswith(".zip")]
    data, source = io.BytesIO(Path(library).read_bytes()), Path("source.py")
    with zipfile.ZipFile(data, "a") as archive:
        for name in archive.namelist():
            if name.endswith(".py") and f"{library}/{name}" in in_use:
                source.write_bytes(archive.read(name))
                archive.writestr(f"{name}c", _compile(source, f"{library}/{name}"))
    channel.send(data.getvalue())


def _compile(source: Path, shown_as: str) -> bytes:
    """Python only uses such a file if the hash in it is that of the source beside it."""
    mode = py_compile.PycInvalidationMode.CHECKED_HASH
    py_compile.compile(str(source), "compiled.pyc", shown_as, doraise=True, invalidation_mode=mode)
    return Path("compiled.pyc").read_bytes()
