"""A worker is a subprocess that runs one function of the launcher, and speaks over its pipes.

The command holds a `Worker`, and the function is given a `Channel`. Each message is one line of
JSON, whose type is checked as it is read: a plugin in the worker cannot make the command run code.
A worker runs on this same Python; kit/sandbox has the kind that runs other people's code.
"""

import faulthandler
import importlib
import json
import os
import re
import signal
import subprocess
import sys
import threading
import time
import traceback
from collections import deque
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from numbers import Real
from pathlib import Path
from queue import SimpleQueue
from tempfile import TemporaryFile
from typing import IO, NoReturn, Self, TypeVar

import msgspec

from launcher.contract.translation import LAUNCHER_FOLDER, language

T = TypeVar("T")

# The worker's whole program. Its arguments are the folder of `launcher`, a module and a function.
PROGRAM = """
import sys
sys.path.insert(0, sys.argv[1])
from launcher.loading.worker import serve
serve(*sys.argv[2:])
"""
# A worker in one long built-in call cannot notice that the command is gone. So this shell waits
# beside it for the command's end to close a pipe, and then kills their whole process group.
GROUP_LEADER = ["/bin/sh", "-c", "read line; kill -s KILL 0"]
STDIN, STDOUT, STDERR = 0, 1, 2
LONGEST_LINE = 64 * 2**20  # bytes
LIMIT_PREFIX = b"limit "  # starts a line by which a worker asks to be killed in so many seconds
LIMIT_REQUEST = re.compile(LIMIT_PREFIX + rb"(\d+\.?\d*)\n")
WAKE_SECONDS = 0.2  # on Windows, Ctrl-C does not interrupt a wait, so no wait is longer
RENEWAL_SECONDS = 0.1  # setting the timer is slow, so it is not done more often
DUMPED_CALL = re.compile(r'File "(.*)", line (\d+) in ')  # as faulthandler writes one
ESCAPED_LETTER = re.compile(r"\\(x[89a-f][0-9a-f]|u[0-9a-f]{4}|U000[0-9a-f]{5})")

_arrivals = threading.Condition()  # notified when any worker sends a message, or ends


def encode(message: object) -> bytes:
    """Turn a message into a line. Python's json can write NaN, and a file name that is no UTF-8."""
    return json.dumps(msgspec.to_builtins(message, enc_hook=_plain_value)).encode() + b"\n"


def convert(data: object, expected: type[T], strict: bool = True) -> T:
    """Build a value of the expected type from plain data. Raises ValueError if it does not fit."""
    return msgspec.convert(data, expected, strict=strict, dec_hook=lambda kind, text: kind(text))


def _plain_value(value: object) -> str | float:
    if isinstance(value, Path | str):
        return str(value)
    if isinstance(value, Real):  # such as a Fraction, or one of numpy's numbers
        return float(value)
    raise TypeError(f"a message cannot hold a {type(value).__name__}")


# The command's side


class WorkerEnded(Exception):
    """A worker has ended before it answered. Its text is the last line of the worker's log."""

    def __init__(self, log: str, timed_out: bool) -> None:
        super().__init__(log.strip().rpartition("\n")[2])
        self.timed_out = timed_out
        self._log = log

    def last_line_in(self, is_wanted: Callable[[str], bool]) -> tuple[str, int] | None:
        """Give the file and line that were running, in the innermost call of a wanted file."""
        for dumped_file, line in DUMPED_CALL.findall(self._log):
            file = ESCAPED_LETTER.sub(lambda escape: chr(int(escape[1][1:], 16)), dumped_file)
            if is_wanted(file):
                return file, int(line)
        return None


class Worker:
    """Runs `function(channel)` in a new process. Leaving its `with` block kills it."""

    def __init__(
        self,
        function: Callable[["Channel"], None],
        variables: Mapping[str, str] = {},
        folder: Path | None = None,
    ) -> None:
        """`variables` are added to the worker's environment. `folder` is its current folder."""
        arguments = [str(LAUNCHER_FOLDER.parent), function.__module__, function.__name__]
        # With -P, a pupil's random.py in the current folder does not replace Python's.
        command = [sys.executable, "-P", "-c", PROGRAM, *arguments]
        self._start(command, {**os.environ, "BORNE_LANGUAGE": language(), **variables}, folder)

    def _start(self, command: list[str], variables: dict[str, str], folder: Path | None) -> None:
        self._log = TemporaryFile()  # noqa: SIM115  # a file, unlike a pipe, never fills up
        self._leader = None
        if os.name == "posix":
            self._leader = subprocess.Popen(GROUP_LEADER, stdin=subprocess.PIPE, process_group=0)
        self._process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._log,
            env=variables,
            cwd=folder,
            process_group=self._leader.pid if self._leader else None,
        )
        assert self._process.stdin and self._process.stdout
        self._requests = self._process.stdin
        self._lines: deque[bytes] = deque()  # not received yet. An empty one means the end.
        self._deadline: float | None = None
        self._own_deadline: float | None = None  # the one that the worker has asked for
        # Windows cannot wait for several pipes at once, so each has a thread that reads it.
        threading.Thread(target=self._read, args=[self._process.stdout], daemon=True).start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.kill()

    def send(self, message: object, seconds: float | None = None) -> None:
        """Send a message. If `seconds` are given, the worker must have answered by then."""
        self._deadline = None if seconds is None else time.monotonic() + seconds
        with suppress(OSError):  # the worker has ended, which `receive` will report
            self._requests.write(encode(message))
            self._requests.flush()

    def receive(self, expected: type[T]) -> T:
        """Wait for the next message. If none of this type comes, kill it and raise WorkerEnded."""
        wait_for_any([self])
        if not self._lines:
            raise self._ended(timed_out=True)
        line = self._lines.popleft()
        if not line:
            raise self._ended()
        try:
            return convert(json.loads(line), expected)
        except (ValueError, RecursionError) as error:
            self.kill()
            raise WorkerEnded(str(error), timed_out=False) from error

    def kill(self) -> None:
        """End the worker, and any process that it has started. It may already have ended."""
        if sys.platform != "win32" and self._leader and self._leader.returncode is None:
            with suppress(ProcessLookupError, PermissionError):  # macOS's answer for an ended one
                os.killpg(self._leader.pid, signal.SIGKILL)
            self._leader.communicate()
        self._process.kill()
        self._process.wait()
        with suppress(OSError):  # closing tries again to send what the worker never read
            self._requests.close()
        self._log.close()

    @property
    def has_news(self) -> bool:
        """Whether `receive` would not have to wait."""
        deadlines = [deadline for deadline in (self._deadline, self._own_deadline) if deadline]
        return bool(self._lines) or any(time.monotonic() > deadline for deadline in deadlines)

    def _ended(self, timed_out: bool = False) -> WorkerEnded:
        self._log.seek(0)
        log = self._log.read().decode(errors="replace")
        self.kill()
        return WorkerEnded(log, timed_out or "Timeout (" in log)  # faulthandler's own heading

    def _read(self, answers: IO[bytes]) -> None:
        with answers:
            while (line := answers.readline(LONGEST_LINE)).endswith(b"\n"):
                if asked := LIMIT_REQUEST.fullmatch(line):
                    seconds = float(asked[1])
                    self._own_deadline = time.monotonic() + seconds if seconds else None
                elif line.strip():  # a blank line only tells the worker that we are still there
                    self._deliver(line)
        self._deliver(b"")

    def _deliver(self, line: bytes) -> None:
        with _arrivals:
            self._lines.append(line)
            _arrivals.notify_all()


def wait_for_any(workers: Collection[Worker]) -> Worker:
    """Wait until one of the workers has sent a message, has ended or is late. Give that one."""
    with _arrivals:
        while True:
            for worker in workers:
                if worker.has_news:
                    return worker
            _arrivals.wait(WAKE_SECONDS)


# The worker's side


class Channel:
    """What a worker's function speaks through. It may send several messages, to report progress."""

    def __init__(self) -> None:
        self._limit: float | None = None
        self._renewed = 0.0

    def receive(self, expected: type[T]) -> T:
        """Wait for the next message. This lifts the time limit."""
        if self._limit is not None:
            self._limit = None
            self._set_timer(None)
        return convert(json.loads(self._read_line()), expected)

    def send(self, message: object) -> None:
        self._write_line(encode(message))

    def limit_time(self, seconds: float) -> None:
        """Have this process ended, unless this is called again within `seconds`.

        That also ends a loop in a compiled library, which the watchdog cannot do.
        """
        now = time.monotonic()
        if seconds != self._limit or now - self._renewed > RENEWAL_SECONDS:
            self._limit, self._renewed = seconds, now
            self._set_timer(seconds + RENEWAL_SECONDS)

    def _read_line(self) -> str | bytes:
        raise NotImplementedError

    def _write_line(self, line: bytes) -> None:
        raise NotImplementedError

    def _set_timer(self, seconds: float | None) -> None:
        raise NotImplementedError


class PipeChannel(Channel):
    """The channel of a worker on this Python."""

    def __init__(self, requests: SimpleQueue[bytes], answers: IO[bytes], log: IO[str]) -> None:
        super().__init__()
        self._requests, self._answers, self._log = requests, answers, log

    def _read_line(self) -> bytes:
        return self._requests.get()

    def _write_line(self, line: bytes) -> None:
        self._answers.write(line)
        self._answers.flush()

    def _set_timer(self, seconds: float | None) -> None:
        """faulthandler's timer runs outside the interpreter, and logs the calls as it ends us."""
        if seconds is None:
            faulthandler.cancel_dump_traceback_later()
        else:
            faulthandler.dump_traceback_later(seconds, exit=True, file=self._log)


def serve(module: str, function: str) -> NoReturn:
    """Run a function as the worker that this process is, then end the process."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the command, which then kills us
    request_pipe, answers, log = _take_standard_streams()
    exit_at_once = os._exit

    def log_calls_and_exit(status: int) -> NoReturn:
        faulthandler.dump_traceback(log, all_threads=False)
        exit_at_once(status)

    os._exit = log_calls_and_exit  # if a plugin calls it, nothing else could tell from which line
    faulthandler.enable(log)  # the same for a crash
    requests: SimpleQueue[bytes] = SimpleQueue()

    def read_until_the_command_ends() -> None:
        for line in request_pipe:
            requests.put(line)
        exit_at_once(0)

    threading.Thread(target=read_until_the_command_ends, daemon=True).start()
    status = 0
    try:
        getattr(importlib.import_module(module), function)(PipeChannel(requests, answers, log))
    except BaseException:
        traceback.print_exc(file=log)
        log.flush()
        status = 1
    exit_at_once(status)  # an ordinary exit would wait for a thread that a plugin has left running


def _take_standard_streams() -> tuple[IO[bytes], IO[bytes], IO[str]]:
    """Keep the three streams for the worker itself. Plugins then print to, and read, nothing.

    dup2 would break print in a Windows console, but none of a worker's streams is ever a console.
    """
    requests = os.fdopen(os.dup(STDIN), "rb")
    answers = os.fdopen(os.dup(STDOUT), "wb")
    log = os.fdopen(os.dup(STDERR), "w", encoding="utf-8", errors="replace")
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (STDIN, STDOUT, STDERR):
        os.dup2(nowhere, stream)
    # New objects, which can print any letter: on Windows, those of a pipe use a legacy code page.
    sys.stdout = sys.stderr = os.fdopen(nowhere, "w", encoding="utf-8", errors="replace")
    return requests, answers, log
