"""A room under load: 60 visitors at Tetris, 32 in a melee, and people who come and go."""

import asyncio
import json
import math
import os
import shutil
import statistics
import subprocess
import sys
import time
from bisect import bisect
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from random import Random
from typing import NamedTuple

from benchmarks.material import ROOT, temporary_home
from benchmarks.outside import MeasureError, running, usage
from benchmarks.visitors import (
    KEYS_A_SECOND,
    UNANSWERED_SECONDS,
    EchoVisitor,
    MeleeVisitor,
    TetrisVisitor,
    Visitor,
)
from launcher.storage import folders

SECONDS, MINUTES = 60, 20  # of a game that is timed, and of coming and going
PATIENCE = 60  # seconds, until every visitor has had an answer
CHAIRS, STAY_SECONDS, SHARE_WHO_RETURN = 30, (5, 25), 0.3
MEMORY_LOOKS = 10
Ticks = list[tuple[int, float]]  # of one round: a tick's number, and the time when it was made


class Host(NamedTuple):
    """A server in its own process."""

    pid: int
    join_url: str


class Run(NamedTuple):
    """What the visitors of a host have met."""

    answers: list[tuple[float, float]]  # when a key went, and when its frame came
    untimed_shifts: int
    frames_a_second: float  # to one visitor
    cpu: float  # the host's, as a share of one core
    own_cpu: float  # that of all the visitors

    def __str__(self) -> str:
        delays = [came - went for went, came in self.answers]
        return (
            f"{spread(delays)}, of {len(delays):,} keys ({delays.count(math.inf)} unanswered); "
            f"{self.untimed_shifts:,} shifts left untimed; "
            f"{self.frames_a_second:.1f} frames a second each; "
            f"CPU {self.cpu:.0%} (the visitors: {self.own_cpu:.0%})"
        )


def spread(seconds: list[float]) -> str:
    slow = sorted(seconds)[math.ceil(0.95 * len(seconds)) - 1]
    return f"median {1000 * statistics.median(seconds):.1f} ms, 95% within {1000 * slow:.1f} ms"


@contextmanager
def hosting(*arguments: str) -> Iterator[Host]:
    """Run a server until the block ends. It prints its address as a line of JSON."""
    log = Path(os.environ["BORNE_HOME"], "host.log")
    options = {"cwd": ROOT, "env": os.environ | {"BORNE_LANGUAGE": "en"}, "stdout": subprocess.PIPE}
    command = [sys.executable, *arguments]
    with log.open("wb") as errors, running(command, stderr=errors, **options) as process:
        if not (line := process.stdout and process.stdout.readline()):
            raise MeasureError(log.read_text())
        yield Host(process.pid, json.loads(line)["join"])
        process.terminate()
        process.wait(PATIENCE)


def room(*arguments: str) -> list[str]:
    place = ["--no-window", "--listen", "127.0.0.1", "--port", "0", "--json"]
    return [str(ROOT / "main.py"), "room", *arguments, *place]


async def play(host: Host, visitors: Sequence[Visitor]) -> Run:
    """Let the visitors in and, once all of them are playing, measure for SECONDS."""
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(visitor.visit(host.join_url)) for visitor in visitors]
        async with asyncio.timeout(PATIENCE):
            while not all(visitor.answers for visitor in visitors):
                await asyncio.sleep(0.1)

        def counters() -> list[float]:
            frames = statistics.mean(visitor.frames for visitor in visitors)
            return [frames, usage(host.pid)[0], time.process_time()]

        for visitor in visitors:
            visitor.untimed_shifts = 0
        before, began = counters(), time.monotonic()
        await asyncio.sleep(SECONDS)
        ended, after = time.monotonic(), counters()
        for task in tasks:
            task.cancel()
    last = ended - UNANSWERED_SECONDS - 1.1 / KEYS_A_SECOND  # a later key may not have had its time
    answers = [pair for visitor in visitors for pair in visitor.answers if began < pair[0] < last]
    rates = [(end - start) / (ended - began) for start, end in zip(before, after, strict=True)]
    return Run(answers, sum(visitor.untimed_shifts for visitor in visitors), *rates)


def ticks_lost(ticks: Ticks, rate: int) -> int:
    """Count the ticks that a round is behind the clock in its last second, and was not before.

    A tick that is late but made up for is not lost, so the most punctual one of that second counts.
    """
    lags = [when * rate - number for number, when in ticks]
    return round(min(lags[-rate:]) - min(lags))


def after_the_tick(answers: list[tuple[float, float]], ticks: Ticks, rate: int) -> list[float]:
    """Give the time to each answer from when the last tick before it was due."""
    origin, times = min(when - number / rate for number, when in ticks), [t for _n, t in ticks]
    return [came - origin - ticks[bisect(times, came) - 1][0] / rate for _went, came in answers]


def game_figures(
    title: str, arguments: list[str], visitors: Sequence[Visitor], rate: int
) -> Iterator[str]:
    with temporary_home() as home:
        folders.user_plugins().mkdir(parents=True)
        shutil.copy(ROOT / "benchmarks" / "tick_log.py", folders.user_plugins())
        options = ["--with", f"{arguments[0]}_log", "--players", str(len(visitors))]
        with hosting(*room(*arguments, *options)) as host:
            run = asyncio.run(play(host, visitors))
        rounds: list[Ticks] = json.loads(Path(home, "ticks.json").read_text())
        lost = sum(ticks_lost(ticks, rate) for ticks in rounds)
        yield f"{title}: {lost} ticks lost, of {sum(map(len, rounds)):,} in {len(rounds)} round(s)"
        yield f"  Borne: {run}"
        if len(rounds) == 1:
            yield f"  from the tick's time: {spread(after_the_tick(run.answers, rounds[0], rate))}"
        frames = Path(home, "frames.txt")
        frames.write_text("\n".join(visitors[0].samples), "utf-8")
        others = str(run.frames_a_second - KEYS_A_SECOND)
        with hosting("-m", "benchmarks.bare_room", str(frames), others) as host:
            echoes = [EchoVisitor(number) for number in range(len(visitors))]
            yield f"  bare websockets: {asyncio.run(play(host, echoes))}"


async def come_and_go(host: Host) -> tuple[int, list[float]]:
    """Keep 30 chairs filled. Give the number of people, and the host's memory at even times."""
    numbers, random = count(), Random(0)

    async def fill_chair() -> None:
        visitor = TetrisVisitor(next(numbers))
        while True:
            with suppress(TimeoutError):
                await asyncio.wait_for(visitor.visit(host.join_url), random.uniform(*STAY_SECONDS))
            if random.random() > SHARE_WHO_RETURN:
                visitor = TetrisVisitor(next(numbers))

    megabytes = []
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(fill_chair()) for _chair in range(CHAIRS)]
        for _look in range(MEMORY_LOOKS):
            await asyncio.sleep(60 * MINUTES / MEMORY_LOOKS)
            megabytes.append(usage(host.pid)[1])
        for task in tasks:
            task.cancel()
    return next(numbers), megabytes


def figures() -> Iterator[str]:
    players = [TetrisVisitor(number) for number in range(60)]
    yield from game_figures("60 at Tetris", ["tetris"], players, 60)
    snakes = [MeleeVisitor(number) for number in range(32)]
    yield from game_figures("32 in a melee", ["snake", "--mode", "melee"], snakes, 5)


def memory_figures() -> Iterator[str]:
    with temporary_home(), hosting(*room("tetris", "--players", "1")) as host:
        people, megabytes = asyncio.run(come_and_go(host))
    looks = ", ".join(f"{look:.1f}" for look in megabytes)
    yield f"{people:,} people in {MINUTES} minutes; the host's MB after each tenth: {looks}"
