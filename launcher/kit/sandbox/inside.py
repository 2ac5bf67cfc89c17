"""The worker's side in the sandbox. boot.js calls `serve`, and lends it a few functions."""

import importlib
import os
import time
import traceback
import warnings
from typing import Any, NoReturn

from launcher.loading.worker import LIMIT_PREFIX, Channel
from launcher.rounds import time_limits

# bs4 only decodes text here, so the sandbox does without its CSS selectors.
warnings.filterwarnings("ignore", "The soupsieve package")


class SandboxChannel(Channel):
    """Pyodide has no thread and no timer, so the command is asked to keep the time."""

    def __init__(self, host: Any) -> None:
        super().__init__()
        self._read, self._write = host.read_line, host.write  # each look-up in `host` is slow

    def _read_line(self) -> str | bytes:
        return str(self._read())

    def _write_line(self, line: bytes) -> None:
        self._write(line.decode())

    def _set_timer(self, seconds: float | None) -> None:
        self._write_line(LIMIT_PREFIX + f"{seconds or 0}\n".encode())


def serve(module: str, function: str, host: Any) -> None:
    """Run a function as the worker that this sandbox is, then end the process."""
    _replace_system_calls(host)
    time_limits.clock = host.own_seconds
    try:
        getattr(importlib.import_module(module), function)(SandboxChannel(host))
    except BaseException:
        host.log(traceback.format_exc())
        host.exit(1)
    host.exit(0)


def _replace_system_calls(host: Any) -> None:
    """Replace the three functions of Python's that pupils use, and that go badly in Pyodide."""

    def system(_command: object) -> int:
        """Fail quietly, as in a page. Pyodide's own would end the sandbox at os.system("cls")."""
        return -1

    def log_calls_and_exit(status: int) -> NoReturn:
        """Write the calls as faulthandler does in other workers, so that the line can be told."""
        for call in reversed(traceback.extract_stack()):
            host.log(f'File "{call.filename}", line {call.lineno} in {call.name}\n')
        host.exit(status)
        raise SystemExit(status)

    vars(os).update(system=system, _exit=log_calls_and_exit)
    vars(time).update(sleep=host.sleep)  # Pyodide's own keeps a core busy
