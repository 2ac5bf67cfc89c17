"""A worker: what passes through its pipes, and how it ends."""

import ctypes
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from launcher.loading.worker import Worker, WorkerEnded, wait_for_any

ROOT = Path(__file__).parents[1]


def run_code(channel):
    """The worker of these tests: it runs the code that it is sent, as if that were a plugin's."""
    code = compile(channel.receive(str), "/élève/щ.py", "exec")
    exec(code, {"channel": channel, "ctypes": ctypes, "os": os, "sys": sys, "time": time})


@pytest.fixture
def running():
    workers = []

    def running(code, seconds=None):
        workers.append(Worker(run_code))
        workers[-1].send(code, seconds)
        return workers[-1]

    yield running
    for worker in workers:
        worker.kill()


def end_of(worker, expected=int):
    with pytest.raises(WorkerEnded) as caught:
        worker.receive(expected)
    return caught.value


def test_what_a_plugin_prints_or_reads_does_not_touch_the_messages(running):
    worker = running(
        "print('щ' * 10**5, flush=True); os.write(1, b'1\\n'); os.system('echo 2')\n"
        "channel.send(sys.stdin.read()); channel.send(channel.receive(str))"
    )
    worker.send("second \udce9\n")
    assert worker.receive(str) == ""
    assert worker.receive(str) == "second \udce9\n"


def test_a_message_of_another_type_ends_the_worker(running):
    assert "Expected `int`" in str(end_of(running("channel.send('one')")))


def test_an_error_in_a_worker_is_reported(running):
    assert str(end_of(running("1 / 0"))) == "ZeroDivisionError: division by zero"


@pytest.mark.parametrize(
    ("line", "timed_out"),
    [("os._exit(0)", False), ("ctypes.string_at(0)", False), ("sum(range(10**15))", True)],
)
def test_a_worker_that_ends_or_freezes_tells_its_line(running, line, timed_out):
    end = end_of(running(f"channel.limit_time(1)\n{line}"))
    assert end.last_line_in(lambda file: "élève" in file) == ("/élève/щ.py", 2)
    assert end.timed_out == timed_out


def test_the_command_can_set_a_limit_that_needs_no_help_from_the_worker(running):
    assert end_of(running("time.sleep(999)", seconds=0.1)).timed_out


def test_a_silent_worker_does_not_hold_up_another(running):
    workers = [running("time.sleep(999)"), running("channel.send(1)")]
    assert wait_for_any(workers) is workers[1]


COMMAND = """
import signal
from launcher.loading.worker import Worker
from tests.test_worker import run_code
signal.signal(signal.SIGINT, signal.default_int_handler)
with Worker(run_code) as worker:
    worker.send("fifo = open({fifo!r}, 'w')\\nsum(range(10**11))")
    worker.receive(int)
"""


@pytest.mark.skipif(os.name == "nt", reason="needs signals and a named pipe")
@pytest.mark.parametrize("name", ["SIGINT", "SIGKILL"])
def test_a_busy_worker_does_not_outlive_its_command(tmp_path, name):
    fifo = tmp_path / "fifo"
    os.mkfifo(fifo)
    program = [sys.executable, "-c", COMMAND.format(fifo=str(fifo))]
    with subprocess.Popen(program, cwd=ROOT) as command, fifo.open() as held_by_the_worker:
        command.send_signal(getattr(signal, name))
        assert held_by_the_worker.read() == ""  # this only returns once the worker is gone
