"""A plugin for the room's benchmark: it notes when each round ticks, and writes that at the end."""

import atexit
import json
import os
import time
from pathlib import Path
from typing import Any

from launcher import Context, Extension, hookimpl

ROUNDS: list[dict[int, float]] = []  # for each round, the system's time at each of its ticks


class TickLog:
    def __init__(self, context: Context) -> None:
        self.times: dict[int, float] = {}
        ROUNDS.append(self.times)

    @hookimpl(optionalhook=True)
    def tetris_ticked(self) -> None:
        self.times[len(self.times)] = time.monotonic()

    @hookimpl(optionalhook=True)
    def snake_ticked(self, game: Any) -> None:
        """Note a tick once, however many snakes have moved in it."""
        self.times.setdefault(round(game.seconds * game.ticks_per_second), time.monotonic())


@atexit.register
def write() -> None:
    rounds = [list(times.items()) for times in ROUNDS if times]
    Path(os.environ["BORNE_HOME"], "ticks.json").write_text(json.dumps(rounds))


@hookimpl
def borne_extensions() -> list[Extension]:
    return [
        Extension(f"{game}_log", "Tick log", game, TickLog, players=(1, 32))
        for game in ("tetris", "snake")
    ]
