"""What an autosave costs in the first minute of a round, and in the 60th. Each gives lines."""

import shutil
import statistics
import time
from collections.abc import Callable, Iterator
from random import Random

import launcher
from benchmarks.material import ROOT, temporary_home
from launcher.host.live import LiveRound
from launcher.loading.resolve import Profile, Request, resolve
from launcher.storage import folders
from launcher.web.journal import Journal

AUTOSAVE_TICKS = 180  # three seconds
SAVES_A_MINUTE = 20
MINUTES = 60
WIDE_FIELD = "100 100\n" + ("." * 100 + "\n") * 100  # where a round of Tetris lasts an hour

Move = Callable[[launcher.Round, Random], None]


def tap_a_key(play: launcher.Round, random: Random) -> None:
    action = random.choice(["left", "right", "rotate_cw", "rotate_ccw"])
    play.press(action)
    play.tick(random.choice([3, 3, 3, 25]))
    play.release(action)
    play.tick(2)


def move_the_mouse(play: launcher.Round, random: Random) -> None:
    play.move_mouse(random.randrange(640), random.randrange(480))
    play.tick()


def tetris_autosaves() -> Iterator[str]:
    yield from _autosaves("Tetris", Request("tetris", seed=0, setup=WIDE_FIELD), tap_a_key)


def mouse_autosaves() -> Iterator[str]:
    yield from _autosaves("a mouse game", Request("idle", seed=0), move_the_mouse)


def _autosaves(title: str, request: Request, move: Move) -> Iterator[str]:
    """Play for an hour, and time each part of each autosave on the processor."""
    with temporary_home():
        folders.create()
        shutil.copy(ROOT / "benchmarks" / "mouse_game.py", folders.user_plugins())
        session, random = launcher.Session(), Random(0)
        spec = resolve(request, Profile(session.catalog))
        live = LiveRound.begin(spec, session.players, session.history)
        live.round.resume()
        session.history.run_aside = lambda write: None  # `flush` does it, to be timed apart
        journal = Journal(session.database)

        def store_in_a_page() -> None:
            journal.begin_storing(has_changes=True)
            journal.end_storing()

        parts: dict[str, Callable[[], object]] = {
            "main thread": live.autosave,
            "write": session.history.flush,
            "a page's note": lambda: journal.note([]),
            "a page's journal": store_in_a_page,
        }
        samples: dict[str, list[float]] = {name: [] for name in parts}
        sizes = []
        for save in range(1, MINUTES * SAVES_A_MINUTE + 1):
            while live.round.ticks < save * AUTOSAVE_TICKS:
                move(live.round, random)
                if live.round.over:
                    raise RuntimeError("the round ended too early")
            for name, part in parts.items():
                began = time.process_time()
                part()
                samples[name].append(1000 * (time.process_time() - began))
            sizes.append(folders.database().stat().st_size // 1024)
    yield f"Autosave of {title} ({len(live.round.inputs):,} inputs), in minutes 1 and {MINUTES}:"
    for name, times in samples.items():
        first = statistics.median(times[:SAVES_A_MINUTE])
        last = statistics.median(times[-SAVES_A_MINUTE:])
        yield f"  {name}: {first:.2f} and {last:.2f} ms ({last / first:.1f}×)"
    yield f"  the file, which a page stores whole: {sizes[SAVES_A_MINUTE]:,} and {sizes[-1]:,} KB"
