"""A class of 25 pupils: how long `check` and `tournament` take in the sandbox, in what memory."""

import resource
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.material import ROOT, temporary_home

PUPILS = 25
LOOK_SECONDS = 1.0  # between two looks at the memory

# A first lesson's bot: it avoids what kills at the next move. Each pupil's turns more or less.
BOT = """
import random

from launcher import Bot, hookimpl
from plugins.snake import STEPS


def play(round, seat):
    snake = round.model.snakes[seat]
    safe = [way for way in STEPS if not snake.danger(snake.step(snake.body[0], way))]
    if not safe or (snake.direction in safe and random.random() > {turning}):
        return []
    return [random.choice(safe)]


@hookimpl
def borne_bots():
    return [Bot("viper", "Viper", "snake", play, modes=["arena"])]
"""


def figures() -> Iterator[str]:
    catch = (ROOT / "examples" / "catch.py").read_text("utf-8")
    with temporary_home(), TemporaryDirectory() as scratch:
        bots, games = Path(scratch, "bots"), Path(scratch, "games")
        for folder in (bots, games):
            folder.mkdir()
        for number in range(1, PUPILS + 1):
            (bots / f"pupil{number:02}.py").write_text(BOT.format(turning=number / PUPILS))
            (games / f"pupil{number:02}.py").write_text(catch)
        measure("check", str(bots / "pupil01.py"))  # it fills the cache
        yield f"Checking {PUPILS} bots: {measure('check', str(bots))}"
        yield f"Checking {PUPILS} games: {measure('check', str(games))}"
        yield f"Their tournament: {measure('tournament', 'snake', str(bots), '--rounds', '2')}"


def measure(*arguments: str) -> str:
    """Run a command. Give its time, and the most memory that all its processes held at once."""
    command = [sys.executable, str(ROOT / "main.py"), *arguments]
    began, cpu_before, most_megabytes = time.monotonic(), _cpu_of_children(), 0.0
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            most_megabytes = max(most_megabytes, _megabytes_with_children(process.pid))
            with suppress(subprocess.TimeoutExpired):
                process.wait(LOOK_SECONDS)
    if process.returncode:
        raise RuntimeError(f"{arguments[0]} has failed")
    seconds, cpu = time.monotonic() - began, _cpu_of_children() - cpu_before
    return f"{seconds:.0f} s ({cpu:.0f} s of CPU), {most_megabytes:,.0f} MB"


def _cpu_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _megabytes_with_children(command: int) -> float:
    """Add up Linux's "proportional set size", which counts a shared page only once in all."""
    kilobytes = 0
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):  # it has just ended
            status = (process / "status").read_text()
            if process.name == str(command) or f"\nPPid:\t{command}\n" in status:
                lines = (process / "smaps_rollup").read_text().splitlines()
                kilobytes += sum(int(line.split()[1]) for line in lines if line.startswith("Pss:"))
    return kilobytes / 1000


if __name__ == "__main__":
    for figure in figures():
        print(figure, flush=True)
