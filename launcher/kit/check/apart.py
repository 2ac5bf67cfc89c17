"""Loads and checks each hand-in in a process of its own, with a home folder of its own."""

import faulthandler
import os
import pickle
import re
import shutil
import subprocess
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NoReturn

from msgspec.structs import replace

from launcher.contract.translation import _
from launcher.kit.check.elsewhere import run_module
from launcher.kit.check.verdict import Verdict, bots_in, findings_in
from launcher.kit.hand_ins.collecting import HandIn
from launcher.kit.plugin_folders import plugin_folders
from launcher.loading.blame import Stuck, reason_of
from launcher.loading.catalog import Catalog, Failure
from launcher.loading.discovery import discover
from launcher.loading.hangs import Hangs
from launcher.loading.importing import HAND_IN
from launcher.storage.folders import hangs_file

# For what the watchdog cannot stop, such as a loop in a compiled library.
LOADING_SECONDS, CHECKING_SECONDS = 30, 300


def verdicts_on(
    hand_ins: Sequence[HandIn],
    catalog: Catalog,
    show: Callable[[int], None],
    only_load: bool = False,
) -> list[Verdict]:
    """In their order. `show` is told how many are done."""
    pool = ThreadPoolExecutor(os.cpu_count())
    try:
        verdicts = [pool.submit(_verdict_on, one, catalog, only_load) for one in hand_ins]
        for count, _verdict in enumerate(as_completed(verdicts), 1):
            show(count)
        return [one.result() for one in verdicts]
    finally:
        pool.shutdown(cancel_futures=True)  # after Ctrl-C, no other is begun


def _verdict_on(hand_in: HandIn, catalog: Catalog, only_load: bool) -> Verdict:
    if hand_in.problem:
        return Verdict([hand_in.problem])
    folders = plugin_folders(catalog) | dict.fromkeys(hand_in.folders, HAND_IN)
    with TemporaryDirectory(prefix="borne-", ignore_cleanup_errors=True) as home:
        details = hand_in, folders, hangs_file(), only_load, LOADING_SECONDS
        run_module(__name__, details, subprocess.DEVNULL, BORNE_HOME=home)
        if (answer := Path(home, "verdict")).exists():
            verdict: Verdict = pickle.loads(answer.read_bytes())
            return verdict
        return _after_death(hand_in, Path(home, "calls").read_text("ascii"))


def _after_death(hand_in: HandIn, calls: str) -> Verdict:
    """`calls` is what faulthandler wrote, the innermost first."""
    is_stuck = calls.startswith("Timeout")
    reason = reason_of(Stuck([])) if is_stuck else _("It ends the whole process.")
    files = {
        str(file).encode("ascii", "backslashreplace").decode(): str(file)
        for file in hand_in.root.parent.rglob("*.py")
    }
    for file, line in re.findall(r'File "(.*)", line (\d+)', calls):
        if file in files:
            failure = Failure(hand_in.label, reason, files[file], int(line))
            return Verdict([hand_in.shown(failure.place_and_reason)])
    return Verdict([reason])


def _answer() -> None:
    home = Path(os.environ["BORNE_HOME"])
    calls = (home / "calls").open("w", encoding="ascii")
    hand_in, folders, known_hangs, only_load, seconds = pickle.load(sys.stdin.buffer)
    hangs_file().parent.mkdir()
    if known_hangs.exists():  # those of other plugins are not waited for again
        shutil.copyfile(known_hangs, hangs_file())
    os.chdir(hangs_file().parent)  # for a plugin that writes files
    faulthandler.enable(calls)
    end = os._exit

    def end_with_calls(status: int) -> NoReturn:
        faulthandler.dump_traceback(calls)
        end(status)

    os._exit = end_with_calls
    faulthandler.dump_traceback_later(seconds, exit=True, file=calls)
    catalog = discover(folders, hangs=Hangs(hangs_file(), retries=False))
    faulthandler.dump_traceback_later(CHECKING_SECONDS, exit=True, file=calls)
    verdict = Verdict(bots=bots_in(catalog))
    for finding in findings_in(catalog, only_load):
        first, *others = map(hand_in.shown, replace(finding, record_file=None).lines())
        if first not in verdict.reasons:  # each part of a plugin may have the same fault
            verdict.reasons.append(first)
            verdict.details += [first, *filter(str.strip, others)]
    (home / "verdict").write_bytes(pickle.dumps(verdict))
    end(0)  # a plugin may have left a thread running


if __name__ == "__main__":
    _answer()
