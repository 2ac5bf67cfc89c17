"""The figures that are taken inside a real window's process. It prints them."""

import re
import statistics
import time
from pathlib import Path
from typing import Any

import pyglet

import launcher
from launcher.host.live import LiveRound
from launcher.host.lobby import Lobby
from launcher.rounds.policy import RoundPolicy
from launcher.storage.history.score_tables import TableKey
from launcher.ui.app import WINDOW_VIEWPORT, App
from launcher.ui.destinations import ToGame

SIZES = [(720 + 5 * step, 480 + 3 * step) for step in range(200)]


def megabytes() -> float:
    """Measure the memory in use, without libraries' files, which the system may take back."""
    status = Path("/proc/self/status").read_text()
    return sum(map(int, re.findall(r"Rss(?:Anon|Shmem):\s*(\d+)", status))) / 1024


def turn(shell: Any) -> None:
    """Run one turn of the window's loop."""
    shell.window.dispatch_events()
    shell.wake()
    pyglet.clock.tick()


def rounds(shell: Any, count: int) -> None:
    """Play so many rounds to their end, and go back to the menu after each."""
    app = shell.app
    for number in range(count):
        game = app.session.catalog.game(["snake", "pendu", "tetris"][number % 3])
        app.router.go(ToGame(game))
        play = app.stack.top.round
        app.stack.top.resume()
        turn(shell)
        for letter in "abcdefghijklmnopqrstuvwxyz" * 3:
            play.type(letter)
            if "hard_drop" in game.controls:
                play.press("hard_drop")
            play.tick()
        turn(shell)
        app.stack.top.cooldown = None
        turn(shell)
        app.stack.back()
        turn(shell)


def settled_megabytes(shell: Any) -> float:
    for _frame in range(5):  # the X server answers a resize a little later
        time.sleep(0.1)
        shell.on_expose()
        turn(shell)
    return megabytes()


def endurance(shell: Any) -> None:
    rounds(shell, 3)  # each game's code and sounds are loaded once
    before = settled_megabytes(shell)
    rounds(shell, 200)
    for size in [*SIZES, (960, 640)]:
        shell.window.set_size(*size)
        turn(shell)
    print(f"Memory after 200 rounds and 200 resizes: {settled_megabytes(shell) - before:+.1f} MB")


def full_field(shell: Any) -> None:
    """Time Tetris's frames. The piece moves in every one, so that each has to be painted."""
    rows = ["." * 10] * 2 + ["X" * hole + "." + "X" * (9 - hole) for hole in [1, 4, 7] * 6]
    play = launcher.start("tetris", seed=0, setup="\n".join(["10 20", *rows]))
    app = shell.app
    session, policy = app.session, RoundPolicy.of(play.spec, saved=False)
    live = LiveRound(play, TableKey(), policy, session.players, session.history)
    lobby = Lobby.for_resumed_round(session, play.spec, ())
    app.stack.open(app.router.play_screen(live, lobby))
    samples = []
    for frame in range(50):
        began = time.thread_time()
        play.press("left" if frame % 2 else "right")
        play.tick()
        shell.painter.paint(app.advance(0, WINDOW_VIEWPORT).picture, 960, 640)
        samples.append(time.thread_time() - began)
        shell.window.flip()
    if play.over:
        raise RuntimeError("the round ended too early")
    print(f"Tetris, full field, tick + view + painting: {1000 * statistics.median(samples):.2f} ms")


def main() -> None:
    pyglet.options.shadow_window = False
    pyglet.options.debug_gl = False
    from launcher.window.shell import Shell

    shell = Shell(App(launcher.Session()), (960, 640))
    endurance(shell)
    full_field(shell)


if __name__ == "__main__":
    main()
