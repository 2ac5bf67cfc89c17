"""The first start on an old home is killed at each of its steps in turn, and nothing is lost."""

import shutil
import subprocess
import sys

import pytest

from launcher import Session
from launcher.storage import folders
from launcher.storage.history.database import Database
from launcher.storage.notices import Notices
from tests.driver import ROOT, SAMPLES
from tests.test_upgrade import dump

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs fork")

# The first copy of the home is killed after its first step, the second after two, and so on, until
# one comes to its end. A step is a call that may change a file, or a few pages of a copy.
KILLER = """
import itertools, os, shutil, signal, sqlite3, sys
import filelock, tomlkit  # once, and not in each child
from launcher import Session

def step(*_progress):
    if next(steps) == last:
        os.kill(os.getpid(), signal.SIGKILL)

def after_a_call(_frame, event, function):
    if event == "c_return" and function.__name__ in ("execute", "open", "write", "flush", "fsync"):
        step()

class Connection(sqlite3.Connection):
    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **options)
        self.executescript("PRAGMA cache_size = 1")  # so that half-made changes reach the file

    def backup(self, target):
        super().backup(target, pages=16, progress=step)

sqlite3.connect, steps = Connection, itertools.count()
home, copies, work = sys.argv[1:]
session = Session()
shutil.copytree(home, copies + "/original")
for last in itertools.count():
    if os.fork() == 0:
        sys.setprofile(after_a_call)
        exec(work)
        os._exit(0)
    status = os.wait()[1]
    if not os.WIFSIGNALED(status):
        sys.exit(os.waitstatus_to_exitcode(status))
    os.rename(home, f"{copies}/killed-{last}")
    shutil.copytree(copies + "/original", home)
"""


def killed_copies(folder, work, scratch):
    """Give a copy of the folder for each moment at which the work has been killed.

    The folder itself is left as the whole work leaves it.
    """
    subprocess.run([sys.executable, "-c", KILLER, folder, scratch, work], cwd=ROOT, check=True)
    return list(scratch.glob("killed-*"))


@pytest.mark.parametrize("release", [1, 2])
def test_the_next_start_completes_a_killed_upgrade_of_the_database(release, tmp_path):
    original = SAMPLES / f"home-{release}" / "data" / "borne.sqlite3"
    folders.data().mkdir()
    shutil.copy(original, folders.database())
    shutil.copy(original, folders.data() / "borne-backup.sqlite3")
    copies = killed_copies(folders.data(), "session.roster.names()", tmp_path)
    assert len(list(tmp_path.glob("*/borne.sqlite3-journal"))) > 2  # killed within the upgrade
    assert list(tmp_path.glob("*/.borne-format-*.tmp"))  # while the old file was copied
    assert list(tmp_path.glob("*/.borne-backup*.tmp"))  # while the backup was made
    old, new, notices = dump(original), dump(folders.database()), Notices()
    for copy in copies:
        Database(copy / "borne.sqlite3", notices).read(tuple[int], "SELECT 1")
        assert dump(copy / "borne.sqlite3") == new, copy
        assert dump(copy / f"borne-format-{release}.sqlite3") == old, copy
        assert dump(copy / "borne-backup.sqlite3") in (old, new), copy
    assert notices.all() == []


def test_a_settings_file_that_is_killed_while_it_is_rewritten_is_the_old_or_the_new(tmp_path):
    shutil.copytree(SAMPLES / "home-2" / "config", folders.config())
    old = folders.launcher_settings().read_bytes()
    work = "session.options.save({'volume': 5})"
    copies = killed_copies(folders.config(), work, tmp_path)
    new = folders.launcher_settings().read_bytes()
    assert list(tmp_path.glob("*/.launcher.toml.*.tmp"))  # killed while the draft was written
    assert {(copy / "launcher.toml").read_bytes() for copy in copies} <= {old, new}
    for copy in copies:
        shutil.rmtree(folders.config())
        copy.rename(folders.config())
        Session().options.save({"volume": 5})
        assert folders.launcher_settings().read_bytes() == new, copy
