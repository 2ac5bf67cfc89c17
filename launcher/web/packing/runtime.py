"""Pyodide, and the wheels that were built for it: pinned, fetched once, and checked at each use."""

import hashlib
import http.client
import shutil
import subprocess
import sys
import tarfile
import urllib.request
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from launcher.contract.errors import UserError, shortened
from launcher.contract.files import write_file
from launcher.contract.translation import _
from launcher.storage import folders

VERSION, PYTHON, PLATFORM = "314.0.8", "3.14", "pyemscripten_2026_0_wasm32"
CDN = f"https://cdn.jsdelivr.net/pyodide/v{VERSION}/full/"
WHEELS = {  # by the module that each has
    "msgspec": f"msgspec-0.23.0-cp314-cp314-{PLATFORM}.whl",
    "python_calamine": f"python_calamine-0.12.0-cp314-cp314-{PLATFORM}.whl",
}
SHA256 = {
    "pyodide.mjs": "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70",
    "pyodide.asm.mjs": "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972",
    "pyodide.asm.wasm": "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329",
    "python_stdlib.zip": "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28",
    "pyodide-lock.json": "5dc2fc119108bc148c7457dc86e7675b5c87e1cafd420b9c34c1eaef7b36c010",
    WHEELS["msgspec"]: "1836f50ad87e7c56600b648a1b75c3bbcce62835cb1f489435fc5fee8d068831",
    WHEELS["python_calamine"]: "5ecb19e9637f41008c670023bf54615478f03dc78a356f096ed91fca21ddb603",
}
WAIT_SECONDS = 300


class Runtime:
    def __init__(self, folder: Path | None = None, tell: Callable[[str], object] = str) -> None:
        """Pyodide comes from `folder` if one is given, and so does each wheel that is there."""
        self._folder, self._tell = folder, tell
        self.cache = folders.cache() / f"pyodide-{VERSION}"

    def read(self, name: str) -> bytes:
        is_wheel = name.endswith(".whl")
        if self._folder and (not is_wheel or (self._folder / name).exists()):
            if not _is_right(self._folder / name):
                message = _(
                    "{file} is missing, or is not the one that goes with Pyodide {version}."
                )
                reason = message.format(file=self._folder / name, version=VERSION)
                raise UserError(f"{reason} {_advice(name)}")
            return (self._folder / name).read_bytes()
        if not _is_right(self.cache / name):
            self._fetch(
                name, _by_pip if is_wheel else _by_npm if shutil.which("npm") else _from_cdn
            )
        return (self.cache / name).read_bytes()

    def _fetch(self, name: str, way: Callable[[str, Path], None]) -> None:
        self._tell(_("Fetching {file}, once…").format(file=name))
        with TemporaryDirectory() as scratch:
            try:
                way(name, Path(scratch))
                if not _is_right(Path(scratch, name)):
                    raise ValueError(_("what came is not the expected file"))
            except (
                OSError,
                ValueError,
                KeyError,
                tarfile.TarError,
                subprocess.SubprocessError,
                http.client.HTTPException,
            ) as error:
                message = _("{file} could not be fetched: {reason}.")
                reason = message.format(file=name, reason=shortened(error, 300))
                raise UserError(f"{reason} {_advice(name)}") from None
            self.cache.mkdir(parents=True, exist_ok=True)
            for file in filter(_is_right, Path(scratch).iterdir()):
                write_file(self.cache / file.name, file.read_bytes())


def _is_right(file: Path) -> bool:
    is_known = file.name in SHA256 and file.is_file()
    return is_known and hashlib.sha256(file.read_bytes()).hexdigest() == SHA256[file.name]


def _advice(name: str) -> str:
    message = _(
        "On a machine with a network, get it by “{command}”, and give its folder as --runtime."
    )
    pip = "pip " + " ".join(_pip_arguments(name)) if name.endswith(".whl") else ""
    return message.format(
        command=pip or f"npm pack pyodide@{VERSION}; tar xf pyodide-{VERSION}.tgz"
    )


def _pip_arguments(wheel: str) -> list[str]:
    project, version, *_tags = wheel.split("-")
    target = ["--only-binary", ":all:", "--platform", PLATFORM, "--python-version", PYTHON]
    return ["download", "--no-deps", *target, f"{project}=={version}"]


def _run(command: list[str], folder: Path) -> None:
    done = subprocess.run(command, cwd=folder, capture_output=True, timeout=WAIT_SECONDS)
    if done.returncode:
        lines = done.stderr.decode(errors="replace").strip().splitlines()
        raise OSError(next((one for one in lines if "error" in one.lower()), "".join(lines[-1:])))


def _by_pip(name: str, folder: Path) -> None:
    _run([sys.executable, "-m", "pip", *_pip_arguments(name)], folder)


def _by_npm(_name: str, folder: Path) -> None:
    """All of Pyodide's files at once."""
    _run([str(shutil.which("npm")), "pack", "--ignore-scripts", f"pyodide@{VERSION}"], folder)
    with tarfile.open(folder / f"pyodide-{VERSION}.tgz") as archive:
        for name in SHA256.keys() - WHEELS.values():
            if member := archive.extractfile(f"package/{name}"):
                (folder / name).write_bytes(member.read())


def _from_cdn(name: str, folder: Path) -> None:
    with urllib.request.urlopen(CDN + name, timeout=WAIT_SECONDS) as answer:
        (folder / name).write_bytes(answer.read())
