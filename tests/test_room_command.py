"""The `room` command with no window, and real sockets on the loopback."""

import json
import os
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest

from launcher.contract.errors import UserError
from launcher.host.session import Session
from launcher.loading.resolve import Request
from launcher.room.plan import Plan
from tests.caller import Caller
from tests.driver import CATCH, EXAMPLES, borne

LOOPBACK = ["--listen", "127.0.0.1", "--port", "0"]
# The command line, in a Python for which importing pyglet is an error
MAIN = "import sys; sys.modules['pyglet'] = None; from launcher.cli.main import main; main()"


@contextmanager
def running_room(*words):
    """Gives the process of a room that has no display, and the link that it has printed."""
    command = [sys.executable, "-c", MAIN, "room", *words, "--no-window", "--json", *LOOPBACK]
    env = {name: value for name, value in os.environ.items() if name != "DISPLAY"}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(command, env=env, cwd=EXAMPLES.parent, **pipes) as process:
        try:
            line = process.stdout.readline()
            assert line, process.stderr.read()
            yield process, json.loads(line)["join"]
        finally:
            process.kill()


def has_picture(frame):
    return bool(frame["strokes"])


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such signals")
@pytest.mark.parametrize("stop", ["SIGINT", "SIGTERM"])
def test_visitors_play_a_file_together_until_a_signal_closes_the_room(stop):
    with (
        running_room(EXAMPLES / "connect_four.py", "--players", "2") as (process, link),
        Caller(link).join("Zoé\x1b[2J") as zoe,
        Caller(link).join("Léo") as leo,
    ):
        zoe.wait_for("Frame", has_picture)
        empty = leo.wait_for("Frame", has_picture)
        for visitor in (zoe, leo):  # one of them has the turn
            visitor.send("MouseDown", x=empty["width"] / 2, y=empty["height"] / 2, button="left")
        assert leo.wait_for("Frame") != empty
        process.send_signal(getattr(signal, stop))
        assert zoe.wait_for("Refused")["reason"] == "closed"
        printed, remarks = process.communicate(timeout=10)
    assert (process.returncode, printed) == (0, "")
    assert "Zoé[2J has joined." in remarks
    assert "Traceback" not in remarks
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", urlsplit(link).port))


def test_a_failure_is_named_on_the_host_and_the_room_goes_on(plugin, tmp_path):
    fault = "min(15,", "min(print('noise', flush=True), 1 / 0,"
    plugin("catch.py", CATCH, ("ticks_per_second = 8", "pass"), fault)
    with running_room("catch", "--results", tmp_path) as (process, link):
        with Caller(link).join("Zoé") as zoe:
            zoe.wait_for("Frame", has_picture)
            zoe.press("Left")
            zoe.wait_for("Status", lambda status: "error" in status["text"])
        Caller(link).join("Léo").close()
        process.kill()
        printed, remarks = process.communicate()
    assert "catch.py, line 12" in remarks
    assert printed == ""


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such signals")
def test_names_stay_text_in_the_results_that_closing_writes(plugin, tmp_path):
    turn_based = "ticks_per_second = 8", "pass"
    plugin("catch.py", CATCH, turn_based, ("self.paddle = min", "self.end(); self.paddle = min"))
    folder = tmp_path / "deep" / "results"
    with running_room("catch", "--results", folder) as (process, link):
        for name in ["../../Zoé", "=1+1", "Inès", "inès", 'C:\\Léo\u202e;"x']:
            with Caller(link).join(name) as visitor:
                visitor.wait_for("Frame", has_picture)
                visitor.press("Left")
                visitor.wait_for("Status", lambda status: "Score" in status["text"])
        process.terminate()
        process.terminate()  # as `timeout` does
        assert process.wait(10) == 0
    [contest] = folder.iterdir()
    files = [file for file in folder.parent.rglob("*") if file.is_file()]
    assert all(file.is_relative_to(contest) for file in files)
    results = [json.loads(file.read_bytes()) for file in files if file.suffix == ".json"]
    players = {result["player"] for result in results if "player" in result}
    assert players == {"../../Zoé", "=1+1", "Inès", "inès 2", 'C:\\Léo;"x'}
    [table] = [file.read_text("utf-8-sig") for file in files if file.suffix == ".csv"]
    assert "'=1+1" in table


def plan_of(game, way=None, players=None, attempts=None, **request):
    return Plan.of(Session(), Request(game, **request), way, players, attempts, None, None)


def test_a_mode_with_several_seats_is_played_together_and_any_other_at_once():
    assert plan_of("tetris", mode="versus").is_together
    assert not plan_of("tetris").is_together


def test_limits_ask_for_everyone_at_once_in_a_game_that_allows_both_ways():
    session = Session()
    session.open_path(EXAMPLES / "quiz")
    assert Plan.of(session, Request("quiz")).is_together
    assert not Plan.of(session, Request("quiz"), attempts=1).is_together


@pytest.mark.parametrize(
    ("choices", "words"),
    [({"mode": "versus", "attempts": 2}, "--way everyone"), ({"players": 101}, "100 visitors")],
)
def test_choices_that_cannot_be_met_are_refused(choices, words):
    with pytest.raises(UserError, match=words):
        plan_of("tetris", **choices)


def test_without_a_window_a_game_must_be_named():
    assert "need a game" in borne("room", "--no-window", *LOOPBACK, status=2)
