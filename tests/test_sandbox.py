"""The sandbox, with the real Deno: what a plugin can reach from there, and how a worker ends."""

import hashlib
import os
import shutil
import signal
import socket
import subprocess
import sys
import time
import zipfile
from pathlib import PureWindowsPath

import pytest

from launcher import Session, UserError
from launcher.host.start import installed
from launcher.kit.hand_ins.hand_in import HandIn, path_in_sandbox
from launcher.kit.plugin_workers import reason_for_end
from launcher.kit.sandbox import deno
from launcher.kit.sandbox.sandbox import Sandbox
from launcher.kit.sandbox.workers import SandboxedWorkers
from launcher.loading.worker import WorkerEnded
from launcher.storage import folders
from launcher.web.packing.runtime import Runtime
from tests.driver import CATCH, ROOT

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="it looks at processes as on Unix")

# The worker of these tests. It runs each code that it is sent, and answers with `result`.
PROBE = """
def run(channel):
    from launcher.kit.plugin_workers import discover_in, receive_plugins
    names = {"channel": channel, "folders": receive_plugins(channel), "discover_in": discover_in}
    while True:
        names["result"] = None
        try:
            exec(compile(channel.receive(str), "/plugins/pupil.py", "exec"), names)
            channel.send(str(names["result"]))
        except BaseException as error:
            channel.send(f"raised {type(error).__name__}: {error}")
"""
# `import js` gives nothing, so this takes the long way to all that Deno offers.
JAVASCRIPT = """
from pyodide.ffi import to_js
def javascript(code):
    return to_js([]).constructor.constructor(f"return ({code})")()
"""


def run():
    """Stands for the function of that name in PROBE."""


run.__module__ = "probe"


@pytest.fixture(scope="module")
def sandbox():
    sandbox = Sandbox(Runtime())
    sandbox.bundled_plugins["/borne/probe.py"] = PROBE.encode()
    return sandbox


@pytest.fixture(scope="module")
def class_folder(tmp_path_factory):
    """Two pupils' copies, and a file of the teacher's."""
    folder = tmp_path_factory.mktemp("class").resolve()
    for pupil in ("lou", "zoe"):
        (folder / pupil).mkdir()
        (folder / pupil / "outils.py").write_text(f"NAME = {pupil!r}")
    (folder / "marks.json").write_text('"SECRET"')
    return folder


def hand_in_of(folder):
    return HandIn(folder.name, folder, [folder])


def answer(worker, code, seconds=60):
    worker.send(code, seconds)
    return worker.receive(str)


@pytest.fixture(scope="module")
def lou(sandbox, class_folder):
    """Runs code in one worker, which has Lou's hand-in."""
    with SandboxedWorkers(installed(), sandbox) as workers:
        worker = workers.start(run, hand_in_of(class_folder / "lou"))
        assert answer(worker, JAVASCRIPT) == "None"
        yield lambda code: answer(worker, code)


@pytest.fixture
def worker(sandbox):
    """A worker that the test may end."""
    with SandboxedWorkers(Session().catalog, sandbox) as workers:
        yield workers.start(run)


def end_of(worker, code, seconds=60):
    with pytest.raises(WorkerEnded) as caught:
        answer(worker, code, seconds)
    return caught.value


# Files


def test_a_hand_in_reads_and_imports_its_own_files(lou):
    assert lou("discover_in(folders); from plugins.outils import NAME as result") == "lou"


def test_a_far_file_that_is_declared_as_a_sound_stays_out(sandbox, plugin, class_folder):
    far = str(class_folder / "marks.json")
    options = f"sounds={{'a': 'marks.json'}}, folder=Path({str(class_folder)!r})"
    source = "from pathlib import Path\n" + CATCH
    game = plugin("catch.py", source, ("controls=controls", options))
    with SandboxedWorkers(Session().catalog, sandbox) as workers:
        worker = workers.start(run)
        assert answer(worker, f"import os; result = os.path.exists({str(game)!r})") == "True"
        assert answer(worker, f"import os; result = os.path.exists({far!r})") == "False"


@pytest.mark.parametrize("name", ["marks.json", "zoe/outils.py"])
def test_it_has_no_other_file(lou, class_folder, name):
    assert "FileNotFoundError" in lou(f"result = open({str(class_folder / name)!r}).read()")


def test_what_it_writes_or_deletes_is_only_its_copy(lou, class_folder):
    own = class_folder / "lou"
    code = f"import shutil; shutil.copy({str(own / 'outils.py')!r}, {str(own / 'new.py')!r})"
    assert lou(f"{code}; open({str(class_folder / 'marks.json')!r}, 'w').write('0')") == "None"
    assert [file.name for file in own.iterdir()] == ["outils.py"]
    assert (class_folder / "marks.json").read_text() == '"SECRET"'


@pytest.mark.parametrize(
    "call",
    [
        "Deno.readTextFileSync(FILE)",
        "Deno.writeTextFileSync(FILE, '0')",
        "Deno.removeSync(FILE)",
        "Deno.readTextFileSync(PYODIDE)",
        "Deno.env.get('HOME')",
        "new Deno.Command('/usr/bin/touch', {args: [FILE + '.new']}).outputSync()",
    ],
)
def test_deno_refuses_files_variables_and_programs_to_javascript_too(lou, class_folder, call):
    call = call.replace("FILE", repr(str(class_folder / "marks.json")))
    call = call.replace("PYODIDE", repr(str(Runtime().cache / "pyodide-lock.json")))
    assert "NotCapable" in lou(f"result = javascript({call!r})")
    assert sorted(path.name for path in class_folder.iterdir()) == ["lou", "marks.json", "zoe"]


def test_it_gets_a_users_game_but_not_their_bot_nor_their_notes(sandbox, plugin):
    plugin("catch/__init__.py", CATCH)
    plugin("catch/marks.csv", "Inès;12")
    solution = plugin("solution.py", (ROOT / "tests/samples/class/hand-ins/Ana.py").read_text())
    with SandboxedWorkers(Session().catalog, sandbox) as workers:
        worker = workers.start(run)
        assert answer(worker, "result = 'catch' in discover_in(folders).games") == "True"
        code = f"import pathlib; found = pathlib.Path({str(solution.parent)!r}).rglob('*.*')"
        names = answer(worker, f"{code}; result = [file.name for file in found]")
        assert names == "['__init__.py']"


def test_a_windows_path_has_a_place_in_the_sandbox():
    assert path_in_sandbox(PureWindowsPath(r"C:\Temp\Zoé\jeu.py")) == "/C:/Temp/Zoé/jeu.py"


# The network, and processes


@pytest.fixture
def server():
    """A server on the loopback. A connection to it would wait to be accepted."""
    with socket.create_server(("127.0.0.1", 0)) as listening:
        listening.setblocking(False)
        yield listening


def was_reached(server):
    try:
        server.accept()[0].close()
    except BlockingIOError:
        return False
    return True


def test_the_server_of_these_tests_notices_a_visit(server):
    socket.create_connection(server.getsockname()).close()
    assert was_reached(server)


@pytest.mark.parametrize(
    "code",
    [
        "import socket; socket.create_connection(('127.0.0.1', PORT), 1).send(b'hello')",
        "import urllib.request; urllib.request.urlopen('http://127.0.0.1:PORT/', timeout=1)",
        "javascript('new WebSocket(`ws://127.0.0.1:PORT`)')",
    ],
)
def test_it_has_no_network(lou, server, code):
    assert lou(code.replace("PORT", str(server.getsockname()[1]))).startswith("raised")
    assert not was_reached(server)


def test_deno_grants_it_no_permission(lou):
    names = ["read", "write", "net", "env", "run", "sys", "ffi", "import"]
    code = f"{names}.filter(name => Deno.permissions.querySync({{name}}).state == 'granted').length"
    assert lou(f"result = javascript({code!r})") == "0"


def test_it_starts_no_process_and_survives_cls(lou, tmp_path):
    assert lou(f"import os; result = os.system('touch {tmp_path}/new')") == "-1"
    assert "OSError" in lou(f"import subprocess; subprocess.run(['touch', '{tmp_path}/new'])")
    assert list(tmp_path.iterdir()) == []


def test_what_it_prints_does_not_reach_the_channel(lou):
    assert lou("import os; print('\"é\"', flush=True); os.write(1, b'1\\n'); result = 2") == "2"


# Memory and time


def test_an_endless_allocation_raises(worker):
    code = "blocks = []\nwhile len(blocks) < 2000: blocks.append(bytearray(2**20))"
    assert answer(worker, code).startswith("raised MemoryError")
    assert 300 < int(answer(worker, "result = len(blocks)")) < 512


def test_an_endless_file_ends_the_worker(worker):
    code = "file = open('big', 'wb')\nfor _block in range(3000): file.write(bytes(2**20))"
    assert reason_for_end(end_of(worker, code)) == "It uses too much memory."


@pytest.mark.parametrize("loop", ["while True: pass", "time.sleep(1000)"])
def test_the_watchdog_stops_a_loop_at_its_line(lou, loop):
    code = f"""
import pathlib, time
from launcher.loading.catalog import Plugin
from launcher.loading.guard import guard
with guard([Plugin("other", "folder", "other", pathlib.Path("/other.py"))], seconds=0.5):
    exec(compile("\\n{loop}", "/other.py", "exec"))
"""
    assert lou(code).endswith("Make sure that its loops end. (/other.py, line 2)")


# Holds the worker up for a second, as other programs would, then gives Python a turn.
HELD_UP = """
javascript("Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1000)")
for _turn in range(10_000): pass
"""


def test_time_that_other_programs_take_makes_no_call_stuck(lou):
    code = f"""
import pathlib
from launcher.loading.catalog import Plugin
from launcher.loading.guard import guard
with guard([Plugin("other", "folder", "other", pathlib.Path("/other.py"))], seconds=0.75):
    exec(compile({HELD_UP * 3!r}, "/other.py", "exec"))
"""
    assert lou(code) == "None"


@pytest.mark.parametrize(("code", "counts"), [(HELD_UP, False), ("time.sleep(0.6)", True)])
def test_a_plugin_is_timed_while_it_sleeps_but_not_while_it_is_held_up(lou, code, counts):
    start = "import time\nfrom launcher.rounds.time_limits import clock\nbegan = clock()"
    assert lou(f"{start}\n{code}\nresult = clock() - began > 0.5") == str(counts)


def test_a_loop_that_takes_no_signal_is_ended_at_its_limit(worker):
    assert answer(worker, "") == "None"
    assert end_of(worker, "channel.limit_time(0.5); sum(iter(int, 1))", seconds=None).timed_out


def test_an_exit_is_told_with_its_line(worker):
    end = end_of(worker, "import os\nos._exit(0)")
    assert end.last_line_in(lambda file: "pupil" in file) == ("/plugins/pupil.py", 2)


# Nothing outlives the command

COMMAND = """
import sys, time
from tests.test_sandbox import *
from launcher.kit.plugin_workers import PluginWorkers
if sys.argv[1] == "sandbox":
    sandbox = Sandbox(Runtime())
    sandbox.bundled_plugins["/borne/probe.py"] = PROBE.encode()
    workers, code = SandboxedWorkers(Session().catalog, sandbox), "channel.send('0')"
else:
    workers = PluginWorkers(Session().catalog)
    code = "import subprocess; channel.send(str(subprocess.Popen(['sleep', '600']).pid))"
with workers:
    worker = workers.start(run, variables={"PYTHONPATH": sys.argv[2]})
    child = answer(worker, code + "\\nsum(range(10**11))")  # one built-in call
    print(worker._process.pid, child if child != "0" else "", flush=True)
    time.sleep(600)
"""


def is_running(process):
    state = subprocess.run(["ps", "-o", "stat=", "-p", process], capture_output=True, text=True)
    return state.stdout.strip()[:1] not in ("", "Z")


@pytest.mark.parametrize("ending", ["SIGINT", "SIGHUP", "SIGKILL"])
@pytest.mark.parametrize("kind", ["sandbox", "trusted"])
def test_no_process_outlives_the_command(sandbox, tmp_path, kind, ending):
    (tmp_path / "probe.py").write_text(PROBE)
    (scratch := tmp_path / "scratch").mkdir()
    with subprocess.Popen(
        [sys.executable, "-c", COMMAND, kind, tmp_path],
        cwd=ROOT,
        env={**os.environ, "TMPDIR": str(scratch)},
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as command:
        processes = command.stdout.readline().split()
        were_running = [is_running(process) for process in processes]
        command.send_signal(getattr(signal, ending))
    assert were_running == [True] * (1 if kind == "sandbox" else 2)
    for _look in range(300):
        if not any(map(is_running, processes)):
            break
        time.sleep(0.1)
    assert not any(map(is_running, processes))
    assert ending == "SIGKILL" or list(scratch.iterdir()) == []


# Fetching Deno


@pytest.fixture
def tiny_wheel(tmp_path, monkeypatch):
    """An empty cache, and the folder of a wheel that stands for Deno's."""
    monkeypatch.setattr(folders, "cache", lambda: tmp_path / "cache")
    (folder := tmp_path / "wheels").mkdir()
    file = folder / deno.Wheel("linux_test", 0, "").name
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr(f"deno-{deno.VERSION}.data/scripts/deno", "the program")
        about = f"Metadata-Version: 2.1\nName: deno\nVersion: {deno.VERSION}\n"
        archive.writestr(f"deno-{deno.VERSION}.dist-info/METADATA", about)
        archive.writestr(f"deno-{deno.VERSION}.dist-info/WHEEL", "Wheel-Version: 1.0\n")
    data = file.read_bytes()
    wheel = deno.Wheel("linux_test", len(data), hashlib.sha256(data).hexdigest())
    monkeypatch.setattr(deno, "WHEELS", {(sys.platform, deno.platform.machine()): wheel})
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(folder))
    return file


def test_deno_is_fetched_once_with_a_progress_bar(tiny_wheel):
    labels = []

    def progress_bar(label, total):
        labels.append(label)
        return deno.no_progress_bar(label, total)

    program = deno.find_deno(None, progress_bar)
    tiny_wheel.unlink()
    assert deno.find_deno(None, progress_bar) == program
    assert (program.read_text(), os.access(program, os.X_OK)) == ("the program", True)
    assert labels == ["Fetching Deno, once (0 MB)"]


def test_the_runtime_folder_serves_with_no_network(tiny_wheel, monkeypatch):
    monkeypatch.setenv("PIP_FIND_LINKS", "")
    assert deno.find_deno(tiny_wheel.parent).read_text() == "the program"


def test_a_copy_of_another_machines_cache_serves_as_the_runtime_folder(tiny_wheel, tmp_path):
    deno.find_deno(None)
    copy = Runtime().cache.rename(tmp_path / "copy")
    shutil.rmtree(folders.cache())
    tiny_wheel.unlink()
    assert deno.find_deno(copy).read_text() == "the program"


@pytest.mark.parametrize("is_given", [True, False])
def test_a_wheel_with_another_hash_is_refused(tiny_wheel, is_given):
    tiny_wheel.write_bytes(tiny_wheel.read_bytes() + b"\0")
    with pytest.raises(UserError, match="not the expected file.*pip download"):
        deno.find_deno(tiny_wheel.parent if is_given else None)
    assert not folders.cache().exists()


def test_a_machine_that_has_no_deno_is_named(tiny_wheel, monkeypatch):
    monkeypatch.setattr(deno, "WHEELS", {})
    with pytest.raises(UserError, match="not made for this machine"):
        deno.find_deno(None)
