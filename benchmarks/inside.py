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
from launcher.storage.history.boards import Variant
from launcher.ui.app import App
from launcher.ui.round_routes import RoundRoutes
from launcher.ui.screens.play import Play

SIZES = [(720 + 5 * step, 480 + 3 * step) for step in range(200)]


def megabytes() -> float:
    """Without the pages of libraries' files, which the system may take back at any time."""
    status = Path("/proc/self/status").read_text()
    return sum(map(int, re.findall(r"Rss(?:Anon|Shmem):\s*(\d+)", status))) / 1024


def turn(shell: Any) -> None:
    shell.window.dispatch_events()
    shell.wake()
    pyglet.clock.tick()


def rounds(shell: Any, count: int) -> None:
    """Each is played to its end, stored, and left for the menu."""
    app = shell.app
    for number in range(count):
        game = app.session.catalog.game(["snake", "pendu", "tetris"][number % 3])
        app.routes.play(game)
        play = app.stack.top.round
        play.resume()
        turn(shell)
        for letter in "abcdefghijklmnopqrstuvwxyz" * 3:
            play.type(letter)
            if "hard_drop" in game.controls:
                play.press("hard_drop")
            play.tick()
        turn(shell)
        app.stack.top.hush = None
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
    """The piece moves in every frame, so that each has to be painted."""
    rows = ["." * 10] * 2 + ["X" * hole + "." + "X" * (9 - hole) for hole in [1, 4, 7] * 6]
    play = launcher.start("tetris", seed=0, setup="\n".join(["10 20", *rows]))
    app = shell.app
    session, policy = app.session, RoundPolicy.of(play.spec, saved=False)
    live = LiveRound(play, Variant(), policy, session.players, session.history)
    lobby = Lobby.of_resumed(session, play.spec, ())
    links = RoundRoutes(app.stack, app.routes, session, live, lobby)
    app.stack.open(Play(app.stack, live, links))
    samples = []
    for frame in range(50):
        began = time.thread_time()
        play.press("left" if frame % 2 else "right")
        play.tick()
        shell.painter.paint(app.advance(0).picture, 960, 640)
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
