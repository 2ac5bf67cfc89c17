"""What the benchmarks work on: a crowded home, and a long round of Tetris."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random
from sqlite3 import Connection
from tempfile import TemporaryDirectory
from unittest.mock import patch

import msgspec

import launcher
from launcher.storage import folders
from launcher.storage.history.database import Database
from launcher.storage.history.saving import Snapshot, put_round
from launcher.storage.history.score_tables import TableKey
from launcher.storage.notices import Notices

ROOT = Path(__file__).parents[1]


@contextmanager
def temporary_home() -> Iterator[str]:
    with TemporaryDirectory() as home, patch.dict("os.environ", BORNE_HOME=home):
        yield home


def crowd(plugins: int = 100, rounds: int = 100_000) -> None:
    """Fill the current home. The rounds all go in one table of the game that the menu opens on."""
    folders.user_plugins().mkdir(parents=True)
    catch = (ROOT / "examples" / "catch.py").read_text()
    for number in range(plugins):
        source = catch.replace('"catch"', f'"catch{number}"')
        (folders.user_plugins() / f"catch{number}.py").write_text(source)
    record, random = launcher.start("pendu").record(), Random(0)

    def fill(link: Connection) -> None:
        for number in range(rounds):
            result = type(record.result)(random.randrange(10_000), True, True)
            played = msgspec.structs.replace(record, player=f"P{number % 25}", result=result)
            put_round(link, Snapshot(str(number), played, launcher.Ranking(), TableKey(), number))

    Database(folders.database(), Notices()).write(fill)


def long_tetris(minutes: int) -> launcher.Round:
    """A round that lasts: pieces fall by themselves in a wide field, and keys are tapped often."""
    wide = "100 100\n" + ("." * 100 + "\n") * 100
    play, random = launcher.start("tetris", seed=0, setup=wide), Random(0)
    while play.ticks < minutes * 3600:
        action = random.choice(["left", "right", "rotate_cw", "rotate_ccw"])
        if random.random() < 0.01:
            action = "hard_drop"
        play.press(action)
        play.tick(random.choice([3, 3, 3, 25]))
        play.release(action)
        play.tick(2)
        if play.over:
            raise RuntimeError("the round ended too early")
    return play
