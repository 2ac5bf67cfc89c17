"""Plugins that hang, lie in the wrong place, or fail deep in a helper."""

import json
import os
import signal
import subprocess
import sys
from types import SimpleNamespace

import pytest

from launcher import Session
from launcher.loading.hangs import DAY, MINUTE
from launcher.loading.modules import forget
from launcher.storage import folders
from launcher.storage.folders import hangs_file
from tests.driver import CATCH, ENDLESS, ROOT, Driver, borne
from tests.test_discovery import EXTENSION

COUNTED = "open(__file__ + '.runs', 'a').write('x')\n"
CONSOLE_GAMES = {
    "input": ("name = input('Name? ')", "input()", 2),
    "loop": ("while True: pass", "stuck", 2),
    "sleep": ("import time; time.sleep(999)", "stuck", 2),
    "catches all": (
        "while True:\n try:\n  while True:\n   try: int(input())\n   except: pass\n except: pass",
        "input()",
        5,
    ),
    "catches and sleeps": (
        "import time\nwhile True:\n try: time.sleep(99)\n except BaseException as e: continue",
        "stuck",
        4,
    ),
    "in its hook": (
        "import launcher\n@launcher.hookimpl\ndef borne_games():\n "
        + COUNTED
        + " while True: pass",
        "stuck",
        5,
    ),
}


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr("launcher.loading.watchdog.PULSE_SECONDS", 0.02)
    monkeypatch.setattr("launcher.rounds.time_limits.FRAME_SECONDS", 0.5)
    monkeypatch.setattr("launcher.loading.hangs.START_SECONDS", 0.5)


SHORTENS_THE_WAIT = """
from launcher import hookimpl
from launcher.loading import hangs

hangs.START_SECONDS = 1

@hookimpl
def borne_games():
    return []
"""


@pytest.fixture
def impatient_commands(plugin, impatient):
    """Shortens the wait in other processes too, with a plugin that loads before the test's own."""
    plugin("a_short_wait.py", SHORTENS_THE_WAIT)


@pytest.mark.parametrize("kind", CONSOLE_GAMES)
def test_a_plugin_that_hangs_is_named_with_its_line_and_soon_skipped(plugin, impatient, kind):
    source, words, line = CONSOLE_GAMES[kind]
    path = plugin("jeu.py", source if COUNTED in source else COUNTED + source)
    for _start in range(3):
        session = Session()
        (failure,) = session.catalog.failures
        assert (failure.plugin, failure.file, failure.line) == ("jeu", str(path), line)
        assert words in failure.reason
        assert "snake" in session.catalog.games
    assert path.with_name("jeu.py.runs").read_text() == ("x" if words == "input()" else "xx")


SOMETIMES_SLOW = COUNTED + "import os\nwhile os.environ.get('SLOW'): pass\n" + CATCH


@pytest.fixture
def slow_start(monkeypatch, impatient):
    """Starts Borne while SOMETIMES_SLOW is slow."""

    def start():
        forget("plugins.catch")  # as in a new process
        with monkeypatch.context() as patch:
            patch.setenv("SLOW", "1")
            assert Session().catalog.failures

    return start


@pytest.fixture
def clock(monkeypatch):
    """The time of day for the file of hangs: a test sets its `now`."""
    clock = SimpleNamespace(now=0, time=lambda: clock.now)
    monkeypatch.setattr("launcher.loading.hangs.time", clock)
    return clock


def test_a_plugin_that_was_slow_once_loads_at_the_next_start(plugin, slow_start):
    plugin("catch.py", SOMETIMES_SLOW)
    slow_start()
    assert "catch" in Session().catalog.games


def test_a_good_start_wipes_out_the_slow_ones_before_it(plugin, slow_start):
    plugin("catch.py", SOMETIMES_SLOW)
    for _time in range(2):
        slow_start()
        assert "catch" in Session().catalog.games


@pytest.mark.parametrize("later", [11 * MINUTE, -DAY])
def test_no_plugin_is_skipped_for_ever_even_if_the_clock_is_set_back(
    plugin, slow_start, clock, later
):
    plugin("catch.py", SOMETIMES_SLOW)
    slow_start()
    slow_start()
    assert "catch" not in Session().catalog.games
    clock.now = later
    assert "catch" in Session().catalog.games


def test_a_plugin_that_always_hangs_is_waited_for_less_and_less_often(plugin, slow_start, clock):
    runs = plugin("catch.py", SOMETIMES_SLOW).with_name("catch.py.runs")
    days_with_a_wait = []
    for day in range(20):
        clock.now = day * DAY
        runs.write_text("")
        slow_start()
        if runs.read_text():
            days_with_a_wait.append(day)
    assert days_with_a_wait == [0, 1, 2, 3, 10, 17]


def test_a_plugin_that_an_older_borne_has_given_up_on_is_tried_again(plugin):
    path = plugin()
    hang = {"calls": [], "asks": False, "stamps": {str(path): path.stat().st_mtime_ns}}
    hangs_file().write_text(json.dumps({"catch": {"import": hang}}))
    assert "catch" in Session().catalog.games


@pytest.mark.parametrize("command", ["check catch", "tournament snake easy normal --rounds 1"])
def test_the_processes_of_a_command_do_not_wait_for_a_hang_again(
    plugin, impatient_commands, command
):
    plugin()
    path = plugin("jeu.py", COUNTED + "while True: pass")
    borne(*command.split())
    assert path.with_name("jeu.py.runs").read_text() == "x"


def test_where_there_is_no_alarm_a_thread_does(plugin, impatient, monkeypatch):
    plugin("jeu.py", "while True: pass")
    monkeypatch.delattr(signal, "setitimer", raising=False)
    assert "stuck" in Session().catalog.failures[0].reason


def test_commands_name_it_and_go_on_and_a_mended_one_loads(plugin, impatient_commands):
    path = plugin("jeu.py", COUNTED + "while True: pass")
    for command in (["paths"], ["disable", "tetris"]):
        assert "jeu: It is stuck" in borne(*command)
    assert "is off" in borne("disable", "jeu")
    assert "jeu" not in borne("paths")
    assert path.with_name("jeu.py.runs").read_text() == "xx"
    path.write_text(CATCH)
    assert "catch" in Session().catalog.games


@pytest.mark.parametrize("command", [["paths"], ["check", "jeu"]])
def test_a_loop_that_no_signal_reaches_is_left_by_a_restart(plugin, xvfb, command):
    pytest.importorskip("tkinter")
    if xvfb is None:
        pytest.skip("needs Xvfb")
    path = plugin("jeu.py", COUNTED + "import turtle\nturtle.done()")
    assert f"{path}, line 3" in borne(*command, status=int("check" in command))
    assert path.with_name("jeu.py.runs").read_text() == "x"


ASKS = """
import click, launcher
from sys import stdin

def ask(read=input):
    print(read(), stdin.readline())

@launcher.hookimpl
def borne_commands():
    return [click.Command("ask", callback=ask)]
"""


def test_commands_still_read_the_keyboard_whatever_plugins_did_while_loading(plugin):
    plugin("asks.py", ASKS)
    plugin("leaves.py", "exit()")
    assert "one two" in borne("ask", input="one\ntwo\n")


def test_check_tries_at_once_a_plugin_that_is_being_skipped(plugin, slow_start):
    plugin("catch.py", SOMETIMES_SLOW)
    slow_start()
    slow_start()
    assert borne("check", "catch") == "catch passes.\n"


@pytest.mark.skipif(os.name == "nt", reason="sends a signal")
def test_ctrl_c_while_a_plugin_loads_ends_borne(plugin):
    path = plugin("jeu.py", COUNTED + "print('loading', flush=True)\nwhile True: pass")
    with subprocess.Popen(
        [sys.executable, ROOT / "main.py", "paths"],
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # `pytest &` ignores it
    ) as run:
        run.stderr.readline()
        run.send_signal(signal.SIGINT)
        assert run.wait(30) == 130
    assert path.with_name("jeu.py.runs").read_text() == "x"


@pytest.mark.parametrize("function", ["tick", "draw"])
def test_a_tick_or_a_view_that_never_returns_is_ended_and_named(
    plugin, impatient, capsys, function
):
    loop = {
        "tick": ("self.y -= 1", "self.y -= 1\n        while self.score == 40: pass"),
        "draw": ("    canvas.rect(", "    while game.score == 40: pass\n    canvas.rect("),
    }[function]
    plugin("catch.py", CATCH, loop, ("self.y -= 1", "self.score += 1"))
    user = Driver()
    user.play("catch")
    user.wait(10)
    assert "“catch” has failed\nIt is stuck" in user.text
    assert f"in {function}\n    while " in capsys.readouterr().err
    user.keys("Escape")
    user.click("play")
    assert user.round.ticks == 25


def test_a_save_that_hangs_when_it_is_played_again_can_be_discarded(plugin, impatient):
    path = plugin("catch.py", CATCH, ENDLESS)
    user = Driver()
    user.play("catch")
    user.wait(4)
    user.app.close()
    path.unlink()
    plugin("worse.py", CATCH, ("self.y -= 1", "while True: pass"))
    later = Driver()
    later.choose("catch")
    later.click("play")
    assert "It is stuck" in later.text
    later.agree("Discard")
    later.agree("Discard")
    assert (later.screen, later.menu.card.has_save) == ("Menu", False)


def test_a_view_that_hangs_in_the_menu_is_waited_for_at_two_starts_only(plugin, impatient):
    hangs = f"    {COUNTED}    while True: pass\n    canvas.rect("
    path = plugin("catch.py", CATCH, ("    canvas.rect(", hangs))
    for _start in range(3):
        assert "catch: It is stuck" in Driver().text
    assert path.with_name("catch.py.runs").read_text() == "xx"


def test_many_calls_that_each_return_may_take_their_time(plugin, impatient):
    plugin("catch.py", CATCH, ("self.y -= 1", "__import__('time').sleep(0.02)"))
    user = Driver()
    user.play("catch")
    user.wait(5)
    user.app.close()
    assert "Verified" in borne("replay", 1, "--verify")


@pytest.mark.parametrize(
    ("file", "advice"),
    [
        ("jeu.zip", "unpack it"),
        ("jeu.tar.gz", "unpack it"),
        ("jeu/jeu/__init__.py", "too deep"),
        ("jeu/jeu-main/jeu/__init__.py", "too deep"),
        ("jeu.py.txt", "rename it to jeu.py"),
    ],
)
def test_a_plugin_that_lies_wrongly_is_named_with_what_to_do(plugin, file, advice):
    plugin(file)
    (failure,) = Session().catalog.failures
    assert (failure.plugin, advice in failure.reason) == ("jeu", True)


def test_an_archive_that_has_been_unpacked_and_other_files_are_no_problem(plugin):
    for file in ("jeu.zip", "jeu/__init__.py", "notes.txt", "images/a.png"):
        plugin(file)
    assert Session().catalog.failures == []


def test_an_enabled_extension_that_no_longer_loads_is_named_in_the_round(plugin):
    path = plugin("other.py", EXTENSION)
    borne("enable", "other")
    path.write_text("def broken(:")
    user = Driver()
    user.play("snake")
    assert "other is switched on, but is left out: SyntaxError" in user.text
    assert "other: SyntaxError" in borne(
        "play", "snake", status=1, env=os.environ | {"DISPLAY": ""}
    )
    borne("disable", "other")
    user = Driver()
    user.play("snake")
    assert "other" not in user.text


def test_disabling_a_broken_plugin_says_why_its_settings_cannot_be_written(plugin):
    plugin("jeu.py", "1 / 0")
    folders.config().touch()  # unlike a file mode, this also stops root
    assert "jeu.toml cannot be written" in borne("disable", "jeu", status=1)


def test_an_error_in_a_helper_is_shown_with_the_calls_that_led_there(plugin, capsys):
    plugin("_tools.py", "def lower(y):\n    return y - None\n")
    plugin(
        "catch.py", "from ._tools import lower\n" + CATCH, ("self.y -= 1", "self.y = lower(self.y)")
    )
    user = Driver()
    user.play("catch")
    user.wait(1)
    assert "_tools.py, line 2" in user.text
    for said in (capsys.readouterr().err, borne("check", "catch", status=1)):
        assert "in tick\n    self.y = lower(self.y)\n" in said
        assert "in lower\n    return y - None\n" in said
        assert "round.py" not in said


@pytest.mark.parametrize(
    "change",
    [("ticks_per_second = 8", "ticks_per_second = '8'"), ("self.y -= 1", "self.score = 'x'")],
)
def test_a_wrong_value_that_the_launcher_trips_on_is_the_plugins_fault(plugin, change):
    plugin("catch.py", CATCH, change)
    user = Driver()
    user.play("catch")
    user.wait(10)
    assert "“catch” has failed" in user.text


def test_long_work_shows_its_progress_and_short_work_none(plugin):
    slow = "__import__('time').sleep(float(__import__('os').environ.get('TICK', 0)))"
    plugin("catch.py", CATCH, ("self.y -= 1", slow))
    user = Driver()
    user.play("catch")
    user.wait(10)
    user.app.close()
    assert "Verifying… " in borne("replay", 1, "--verify", env=os.environ | {"TICK": "0.02"})
    assert borne("replay", 1, "--verify").startswith("Verified")


def test_other_projects_tests_keep_their_language(tmp_path):
    test = "import os, launcher\ndef test():\n assert os.environ['LANGUAGE'] == 'fr'\n"
    (tmp_path / "test_other.py").write_text(test + " assert launcher.language() == 'en'\n")
    command = [sys.executable, "-m", "pytest", "--no-xvfb"]
    done = subprocess.run(command, cwd=tmp_path, env=os.environ | {"LANGUAGE": "fr"})
    assert done.returncode == 0
