"""Replays records and reports fingerprints, in this process or in another one."""

import os
import pickle
import subprocess
import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

from launcher.contract.errors import UserError
from launcher.contract.record import Record
from launcher.kit.check.elsewhere import run_module
from launcher.kit.fingerprint import Step, fingerprint, state_of, trace
from launcher.kit.plugin_folders import plugin_folders
from launcher.loading.catalog import Catalog
from launcher.loading.discovery import discover
from launcher.loading.hangs import Hangs
from launcher.loading.resolve import playback_of
from launcher.rounds.playback import Playback
from launcher.rounds.round import Round
from launcher.storage.folders import hangs_file


def picture_of(round: Round) -> int:
    return fingerprint(sorted(map(repr, round.frame().shapes)))


def plugin_paths(catalog: Catalog) -> list[Path]:
    return [plugin.path for plugin in catalog.plugins.values() if plugin.path]


class Probe:
    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog

    def ask(self, question: str, *details: object) -> Any:
        return getattr(self, question)(*details)

    def playback(self, record: Record) -> Playback:
        return playback_of(record, self.catalog)

    def ends(self, records: list[Record]) -> list[tuple[int, int]]:
        """The last state and picture of each."""
        ends = []
        for playback in map(self.playback, records):
            playback.advance(playback.length)
            ends.append((state_of(playback.round), picture_of(playback.round)))
        return ends

    def steps(self, record: Record) -> list[int]:
        """The state at the start, and after each step."""
        playback = self.playback(record)
        states = [state_of(playback.round)]
        while not playback.done:
            playback.advance(1)
            states.append(state_of(playback.round))
        return states

    def lines(self, record: Record, step: int) -> list[Step]:
        """The variables after each line of one step. The step after the last is the view."""
        playback = self.playback(record)
        playback.advance(max(0, step - 1))

        def run() -> None:
            if step == 0:
                self.playback(record)
            elif step <= playback.length:
                playback.advance(1)
            else:
                playback.round.frame()

        return trace(
            run, plugin_paths(self.catalog), lambda frame: fingerprint(dict(frame.f_locals))
        )


class DistantProbe(Probe):
    """Answers from a new process, whose strings hash differently."""

    def __init__(self, catalog: Catalog, hash_seed: int) -> None:
        super().__init__(catalog)
        self.hash_seed = hash_seed

    def ask(self, question: str, *details: object) -> Any:
        asked = plugin_folders(self.catalog), os.getcwd(), question, details
        answer = run_module(__name__, asked, subprocess.PIPE, PYTHONHASHSEED=str(self.hash_seed))
        if answer.returncode:
            raise UserError(answer.stderr.decode(errors="replace").strip().rpartition("\n")[2])
        return pickle.loads(answer.stdout)


def _answer() -> None:
    folders, working_folder, question, details = pickle.load(sys.stdin.buffer)
    os.chdir(working_folder)
    hangs = Hangs(hangs_file(), retries=False)
    with redirect_stdout(sys.stderr):  # a plugin may print
        answer = Probe(discover(folders, hangs=hangs)).ask(question, *details)
    pickle.dump(answer, sys.stdout.buffer)


if __name__ == "__main__":
    _answer()
