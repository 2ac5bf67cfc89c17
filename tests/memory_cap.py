"""Runs code in a process that cannot take much memory, to try a reader at its limit."""

import subprocess
import sys
import textwrap

import pytest

from launcher.contract.translation import LAUNCHER_FOLDER

CAP = "import resource; resource.setrlimit(resource.RLIMIT_DATA, ({0} << 20, {0} << 20))\n"


def capped(code, *arguments, megabytes=200):
    """Run `code` with `arguments` in sys.argv, and give what it prints. It must end normally."""
    if sys.platform != "linux":
        pytest.skip("needs Linux, whose cap counts all of a process's data")
    command = [sys.executable, "-c", CAP.format(megabytes) + textwrap.dedent(code), *arguments]
    done = subprocess.run(
        command, cwd=LAUNCHER_FOLDER.parent, capture_output=True, encoding="utf-8", timeout=120
    )
    assert done.returncode == 0, done.stderr
    return done.stdout
