"""Deno, from the wheel that its makers put on PyPI: pinned by hash, and fetched once."""

import os
import platform
import sys
import zipfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from launcher.contract.errors import UserError
from launcher.contract.translation import _
from launcher.storage import folders
from launcher.web.packing.runtime import (
    Runtime,
    advice,
    fetch_error,
    has_hash,
    run_command,
    why_not_fetched,
    write_with_folder,
)

VERSION = "2.9.9"
PROGRAM = "deno.exe" if os.name == "nt" else "deno"
LOOK_SECONDS = 0.2  # between two looks at how much has come

# Gets a label and a total, and gives a function that shows how much is done.
ProgressBar = Callable[[str, int], AbstractContextManager[Callable[[int], None]]]


class Wheel(NamedTuple):
    """Deno's wheel for one kind of machine."""

    platform: str
    size: int  # in bytes
    sha256: str

    @property
    def name(self) -> str:
        return f"deno-{VERSION}-py3-none-{self.platform}.whl"

    @property
    def pip_arguments(self) -> list[str]:
        target = ["--only-binary", ":all:", "--platform", self.platform]
        return ["download", "--no-deps", *target, f"deno=={VERSION}"]

    @property
    def command(self) -> str:
        return "pip " + " ".join(self.pip_arguments)

    def is_in(self, folder: Path) -> bool:
        return has_hash(folder / self.name, self.sha256)


FOR_WINDOWS = Wheel(
    "win_amd64", 43245619, "76e2b0446b16010c93a6e21c7f690d6111056e9f072bcb2dc21731fe1654d22b"
)
WHEELS = {  # by `sys.platform` and `platform.machine()`
    ("linux", "x86_64"): Wheel(
        "manylinux_2_27_x86_64",
        43140395,
        "f7ecb463b29d75a766566ef8cb70b1c0ca22985c99e6039fcf1155157eaf3cd1",
    ),
    ("linux", "aarch64"): Wheel(
        "manylinux_2_27_aarch64",
        40981110,
        "f693a51b9181a30ec4d5c93dbe56783663a0557ba2c7cba45115cbf35d1d48bc",
    ),
    ("darwin", "x86_64"): Wheel(
        "macosx_10_12_x86_64",
        44266638,
        "11b9e12f11afccf78349357ac350db09f48e0c2573a81cc917e8557b513a3c71",
    ),
    ("darwin", "arm64"): Wheel(
        "macosx_11_0_arm64",
        39738886,
        "587a79f0ea985e6515b4955c6cb03afd634ee7c4e4ac9eca068dc5b37bd0e69b",
    ),
    ("win32", "AMD64"): FOR_WINDOWS,
    ("win32", "ARM64"): FOR_WINDOWS,  # there is none for ARM, but Windows runs this one
}


def no_progress_bar(_label: str, _total: int) -> AbstractContextManager[Callable[[int], None]]:
    return nullcontext(lambda _done: None)


def find_deno(folder: Path | None, progress_bar: ProgressBar = no_progress_bar) -> Path:
    """Give the path of Deno in the cache. The first time, take it from `folder`, or fetch it."""
    program = folders.cache() / f"deno-{VERSION}" / PROGRAM
    if program.is_file():
        return program
    wheel = WHEELS.get((sys.platform, platform.machine()))
    if wheel is None:
        message = _("The sandbox needs Deno, which is not made for this machine ({machine}).")
        raise UserError(message.format(machine=f"{sys.platform} {platform.machine()}"))
    if folder and (folder / wheel.name).exists():
        if not wheel.is_in(folder):
            message = _("{file} is not the expected file.").format(file=folder / wheel.name)
            raise UserError(f"{message} {advice(wheel.command)}")
    else:
        # The wheel is kept with Pyodide's files, so that a copy of that folder serves as --runtime.
        folder = Runtime().cache
        if not wheel.is_in(folder):
            with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
                _fetch(wheel, Path(scratch), progress_bar)
                write_with_folder(folder / wheel.name, Path(scratch, wheel.name).read_bytes())
    _unpack(folder / wheel.name, program)
    return program


def _fetch(wheel: Wheel, scratch: Path, progress_bar: ProgressBar) -> None:
    """Have pip fetch a wheel, so that the user's mirror and proxy count."""
    command = [sys.executable, "-m", "pip", *wheel.pip_arguments, "--no-cache-dir"]
    # pip tells nothing while it works, so we watch its temporary folder grow.
    variables = dict.fromkeys(["TMPDIR", "TEMP", "TMP"], str(scratch))
    label = _("Fetching Deno, once ({size} MB)").format(size=round(wheel.size / 10**6))
    with ThreadPoolExecutor() as threads, progress_bar(label, wheel.size) as show:
        fetching, done = threads.submit(run_command, command, scratch, variables), 0
        while wait([fetching], LOOK_SECONDS).not_done:
            done = max(done, min(_bytes_under(scratch), wheel.size - 1))
            show(done)
    if reason := why_not_fetched(fetching.result, scratch / wheel.name, wheel.sha256):
        raise fetch_error(wheel.name, reason, wheel.command)


def _bytes_under(folder: Path) -> int:
    try:
        return sum(file.stat().st_size for file in folder.rglob("*.whl"))
    except OSError:  # pip has just moved one
        return 0


def _unpack(wheel: Path, program: Path) -> None:
    """Put the program in the cache. It only gets its name once it is whole, and can be run."""
    draft = program.with_name(f"{os.getpid()}.tmp")
    with zipfile.ZipFile(wheel) as archive:
        write_with_folder(draft, archive.read(f"deno-{VERSION}.data/scripts/{PROGRAM}"))
    draft.chmod(0o755)
    draft.replace(program)
