"""What the benchmarks share: a home of their own, and a way to take a figure in a new process."""

import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

ROOT = Path(__file__).parents[1]
WINDOW_SIZE = 960, 640  # Borne's default


@contextmanager
def temporary_home() -> Iterator[str]:
    with TemporaryDirectory() as home, patch.dict("os.environ", BORNE_HOME=home):
        yield home


def output_of(python: str, module: str, *arguments: str, display: str) -> str:
    """Run one of the benchmarks' modules on an X display, and give what it prints."""
    command = [python, "-m", f"benchmarks.{module}", *arguments]
    environment = os.environ | {"DISPLAY": display}
    return subprocess.check_output(command, cwd=ROOT, env=environment, text=True).strip()


def pyglet_window() -> Any:
    import pyglet

    pyglet.options.debug_gl = False
    return pyglet.window.Window(*WINDOW_SIZE, vsync=False)
