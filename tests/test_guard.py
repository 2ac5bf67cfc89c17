"""The guard: what it catches, what it lets through, and whose time limit holds."""

import sys
import time
from types import ModuleType

import pytest

from launcher import Session, UserError
from launcher.kit.tracing import tracing
from launcher.loading.guard import PluginFailed, guard
from launcher.rounds import time_limits
from launcher.rounds.time_limits import TimeLimit
from tests.driver import CATCH

CALLS = """
import time

def throw(error):
    raise error

def nap(seconds):
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        time.sleep(0.01)

def call(function):
    function()
"""


@pytest.fixture
def plugins(plugin, monkeypatch):
    plugin("catch.py", CALLS + CATCH)
    found = [Session().catalog.plugins["catch"]]
    monkeypatch.setattr("launcher.loading.watchdog.PULSE_SECONDS", 0.02)
    return found


@pytest.fixture
def code(plugins):
    return sys.modules["plugins.catch"]


@pytest.mark.parametrize("error", [ValueError("no"), SystemExit()])
def test_what_a_plugin_raises_becomes_a_failure_with_its_line(plugins, code, error):
    with pytest.raises(PluginFailed) as caught, guard(plugins):
        code.throw(error)
    assert (caught.value.failure.plugin, caught.value.failure.line) == ("catch", 5)


@pytest.mark.parametrize("error", [UserError("Choose a file."), KeyboardInterrupt()])
def test_a_refusal_and_ctrl_c_pass_through(plugins, code, error):
    with pytest.raises(type(error)) as caught, guard(plugins):
        code.throw(error)
    assert caught.value is error


def test_a_fault_of_the_launcher_passes_through(plugins):
    with pytest.raises(ZeroDivisionError), guard(plugins):
        raise ZeroDivisionError


def test_a_guard_that_blames_all_still_tells_a_refusal_apart(plugins, code):
    with pytest.raises(PluginFailed) as caught, guard(plugins, blame_all=True):
        code.throw(UserError("Choose a file."))
    assert caught.value.is_refusal


def test_a_call_is_stopped_at_the_limit_that_its_caller_states(plugins, code):
    with pytest.raises(PluginFailed) as caught, guard(plugins), TimeLimit(0.1):
        code.nap(20)
    assert caught.value.failure.hangs


def test_the_seconds_of_a_guard_go_before_a_stated_limit(plugins, code):
    with pytest.raises(PluginFailed), guard(plugins, 0.1), TimeLimit(100):
        code.nap(20)


def test_a_call_with_no_stated_limit_has_the_default_one(plugins, code, monkeypatch):
    monkeypatch.setattr(time_limits, "DEFAULT_SECONDS", 0.1)
    with pytest.raises(PluginFailed), guard(plugins):
        code.nap(20)


def test_a_bot_that_draws_a_view_keeps_its_own_longer_limit(plugins, code):
    finished = []

    def draw():
        with TimeLimit(0.04):
            code.nap(0.3)
        finished.append("view")

    with guard(plugins), TimeLimit(100):
        code.call(draw)
    assert finished == ["view"]


def test_code_that_is_borrowed_from_another_plugin_is_stopped_too(code):
    snake = Session().catalog.plugins["snake"]
    with pytest.raises(PluginFailed), guard([snake], 0.1):
        code.nap(20)


def test_a_hang_in_an_installed_plugin_outside_the_round_is_stopped(plugins, monkeypatch):
    installed = ModuleType("base_game")
    exec(compile(CALLS, "base_game.py", "exec"), vars(installed))
    monkeypatch.setitem(sys.modules, "plugins.base", installed)
    with pytest.raises(PluginFailed, match="stuck"), guard(plugins, seconds=0.5):
        installed.nap(20)


def test_a_plugins_own_test_is_not_timed_by_a_guard_that_it_opens(plugins, code):
    def check_at_length():
        with guard(plugins, seconds=0.1) as watchdog:
            while watchdog.pulses < 15:
                pass
        finished.append(True)

    finished = []
    code.call(check_at_length)
    assert finished


def test_the_time_that_check_takes_between_two_lines_is_not_the_plugins(plugins, code):
    calls = []
    slowly = tracing(plugins[0].holds, lambda _line, _frame: time.sleep(0.1))
    with guard(plugins, seconds=0.1), slowly:
        code.call(lambda: calls.append("made"))
    assert calls == ["made"]
