"""Runs one of the launcher's modules in a new process."""

import os
import pickle
import subprocess
import sys

from launcher.contract.translation import LAUNCHER_FOLDER, language


def run_module(
    name: str, details: object, output: int, **variables: str
) -> subprocess.CompletedProcess[bytes]:
    """It unpickles `details` from its input. `output` is subprocess's PIPE or DEVNULL."""
    return subprocess.run(
        [sys.executable, "-m", name],
        input=pickle.dumps(details),
        stdout=output,
        stderr=output,
        cwd=LAUNCHER_FOLDER.parent,
        env=os.environ | {"BORNE_LANGUAGE": language()} | variables,
    )
