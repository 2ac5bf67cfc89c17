"""Remembers the plugins that hang while Borne starts, so that the wait is paid only once."""

import builtins
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import msgspec

from launcher.contract.translation import _
from launcher.host.blame import Stuck
from launcher.host.catalog import Call, Plugin
from launcher.host.watchdog import watchdog
from launcher.storage.notices import Notices
from launcher.storage.text import replace_file

START_SECONDS = 3.0


class Hang(msgspec.Struct):
    calls: list[Call]
    asks: bool
    stamps: dict[str, int]  # when each of the plugin's files was last changed


class Hangs:
    def __init__(self, file: Path | None = None, notices: Notices | None = None) -> None:
        self.file, self.notices = file, notices or Notices()
        self._known: dict[str, dict[str, Hang]] = {}  # by plugin, then by what it was doing
        with suppress(OSError, ValueError):  # without the file, the wait is paid once more
            data = file.read_bytes() if file else b"{}"
            self._known = msgspec.json.decode(data, type=dict[str, dict[str, Hang]])

    @contextmanager
    def guard(self, plugin: Plugin, task: str) -> Iterator[None]:
        """Raises Stuck if the block hangs; at once if it did before, and no file has changed."""
        hang = self._known.get(plugin.name, {}).get(task)
        if hang and hang.stamps == _stamps(plugin, hang.calls):
            raise Stuck(hang.calls, hang.asks)
        with watchdog([plugin], START_SECONDS) as watch:

            def refuse(*_prompt: object) -> Any:
                watch.end(Stuck.at(sys._getframe(1), asks=True))

            keyboard, builtins.input = builtins.input, refuse
            try:
                yield
            except Stuck as stuck:
                hang = Hang(stuck.calls, stuck.asks, _stamps(plugin, stuck.calls))
                self._known.setdefault(plugin.name, {})[task] = hang
                self._write()
                raise
            finally:
                builtins.input = keyboard

    def forget(self, plugin: str) -> bool:
        """Whether there was anything to forget."""
        known = self._known.pop(plugin, None) is not None
        if known:
            self._write()
        return known

    def _write(self) -> None:
        try:
            if self.file:
                self.file.parent.mkdir(parents=True, exist_ok=True)
                replace_file(self.file, msgspec.json.encode(self._known))
        except OSError as error:
            message = _("{file} cannot be written: {reason}.")
            self.notices.add(message.format(file=self.file, reason=error.strerror))


def _stamps(plugin: Plugin, calls: list[Call]) -> dict[str, int]:
    own = [plugin.path, *plugin.path.rglob("*.py")] if plugin.path else []
    files = [*own, *(Path(call.file) for call in calls)]
    return {str(file): os.stat(file).st_mtime_ns for file in files if os.path.isfile(file)}
