"""Starts Borne. If its libraries are missing, they are first installed into .venv beside it.

This file uses only the standard library. It avoids newer syntax, such as f-strings, so that an old
Python can run it far enough to say that it is too old.
"""

import gc
import os
import sys

TYPE_CHECKING = False  # importing this from typing would slow each start
if TYPE_CHECKING:
    from importlib.metadata import Distribution

HERE = os.path.dirname(os.path.realpath(__file__))
PROJECT = os.path.join(HERE, "pyproject.toml")
VENV = os.path.join(HERE, ".venv")
PYTHON = os.path.join(VENV, *(("Scripts", "python.exe") if os.name == "nt" else ("bin", "python")))
MADE_BY_BORNE = os.path.join(VENV, "made-by-borne")  # without it, the folder is never deleted
STAMP = os.path.join(VENV, "set-up-for.toml")  # a copy of PROJECT, written when all is installed
OLD_VENV = VENV + "-before-rebuild"  # kept until its plugins are in the new one
RESTARTED = "BORNE_RESTARTED"  # an environment variable, set so that Borne restarts only once


def requirements() -> "list[str]":
    """Read from pyproject.toml the libraries that Borne needs, such as "pyglet>=2.1.19,<3"."""
    import tomllib

    return list(tomllib.loads(read_project().decode())["project"]["dependencies"])


def installed_versions() -> "dict[str, str]":
    """Give each library's version, from the name of its folder: "python_calamine-0.12.dist-info".

    importlib.metadata would tell the same, but would slow each start.
    """
    from glob import glob

    versions = {}
    for folder in reversed(sys.path):  # an earlier folder hides a later one
        for details in glob("*-*.*-info", root_dir=folder or None):
            name, version = os.path.splitext(details)[0].split("-")[:2]
            versions[name.lower().replace("_", "-")] = version
    return versions


def lacking(wanted: "list[str]") -> "list[str]":
    """Return the requirements that this Python does not have in a fitting version."""
    import re

    def version_numbers(version: str) -> "list[int]":
        return [int(part) for part in re.findall(r"\d+", version)]

    missing, versions = [], installed_versions()
    for requirement in wanted:
        name, lowest, *too_new = re.split(">=|,<", requirement)
        installed = version_numbers(versions.get(name, ""))
        is_too_old = installed < version_numbers(lowest)
        is_too_new = any(installed >= version_numbers(limit) for limit in too_new)
        if is_too_old or is_too_new:
            missing.append(requirement)
    return missing


def read_project() -> bytes:
    with open(PROJECT, "rb") as file:
        return file.read()


def is_set_up() -> bool:
    """Tell whether .venv was set up for pyproject.toml as it is now."""
    try:
        with open(STAMP, "rb") as file:
            return file.read() == read_project() and os.path.exists(PYTHON)
    except OSError:
        return False


def site_packages_in(venv: str) -> "list[str]":
    """List a venv's folders of packages, oldest first: one for each Python that it has run."""
    from pathlib import Path

    folders = [*Path(venv).glob("Lib/site-packages"), *Path(venv).glob("lib/*/site-packages")]
    return sorted(map(str, folders), key=os.path.getmtime)


def own_site_packages() -> str:
    """Ask the Python of .venv for its folder of packages, which may not exist yet."""
    import subprocess

    code = "import sysconfig; print(sysconfig.get_path('purelib', vars={'base': '.'}))"
    return os.path.join(VENV, subprocess.check_output([PYTHON, "-c", code], text=True).strip())


def plugins_in(folder: str) -> "list[Distribution]":
    """List the plugins that pip has installed in a folder of packages."""
    from importlib import metadata

    packages = metadata.distributions(path=[folder])
    return [package for package in packages if package.entry_points.select(group="borne")]


def copy_plugins(source: str, target: str) -> None:
    """Copy the plugins that pip has installed from one folder of packages to another.

    They are not fetched again: the folder that one came from may be gone, and PyPI may have
    something else under its name.
    """
    import shutil

    for plugin in plugins_in(source):
        suits_any_python = "-none-any" in (plugin.read_text("WHEEL") or "")
        if not suits_any_python:
            warn("The plugin " + plugin.name + " was built for another Python. Install it again:")
            warn('  "' + PYTHON + '" -m pip install NAME-OR-FOLDER')
            continue
        for file in plugin.files or []:
            if ".." not in file.parts and os.path.isfile(file.locate()):  # ".." leads to a script
                os.makedirs(os.path.join(target, file.parent), exist_ok=True)
                shutil.copy(file.locate(), os.path.join(target, file))
        warn("Kept the plugin " + plugin.name + ".")


def warn(text: str) -> None:
    sys.stderr.write(text + "\n")


def run(*command: str) -> None:
    """Run one step of the set-up. What it prints goes to stderr, so as not to spoil any JSON."""
    import subprocess

    environment = dict(os.environ, PIP_USER="0", PIP_DISABLE_PIP_VERSION_CHECK="1")
    environment.pop("PYTHONPATH", None)  # or pip would count what is there as installed
    subprocess.run(command, check=True, env=environment, stdin=subprocess.DEVNULL, stdout=2)


def venv_can_run(code: str) -> bool:
    import subprocess

    if not os.path.exists(PYTHON):
        return False
    return subprocess.run([PYTHON, "-c", code], capture_output=True).returncode == 0


def make_venv() -> None:
    """Make .venv if it is missing, or if it is ours and its Python is gone or too old."""
    import shutil

    if os.path.exists(MADE_BY_BORNE) and not venv_can_run("import tomllib"):
        if os.path.exists(OLD_VENV):  # a rebuild was cut short, and the plugins are still there
            shutil.rmtree(VENV)
        else:
            os.rename(VENV, OLD_VENV)
    if not os.path.lexists(VENV):
        os.mkdir(VENV)
        open(MADE_BY_BORNE, "w").close()
        run(sys.executable, "-m", "venv", "--without-pip", VENV)


def keep_earlier_plugins(site_packages: str) -> None:
    """Copy into a new folder of packages the plugins that were installed before it was made."""
    import shutil

    earlier = site_packages_in(OLD_VENV) or site_packages_in(VENV)
    was_rebuilt = os.path.exists(OLD_VENV)
    # A system upgrade can also give .venv a newer Python, which looks in a folder of its own.
    has_newer_python = not os.path.exists(site_packages)
    if earlier and (was_rebuilt or has_newer_python):
        copy_plugins(earlier[-1], site_packages)
    if was_rebuilt:
        shutil.rmtree(OLD_VENV)


def set_up(wanted: "list[str]") -> None:
    """Install the wanted libraries into .venv, and those of the plugins that it holds."""
    import subprocess

    make_venv()
    site_packages = own_site_packages()
    keep_earlier_plugins(site_packages)
    if not venv_can_run("import pip"):
        run(PYTHON, "-m", "ensurepip")
    run(PYTHON, "-m", "pip", "install", "--quiet", *wanted)
    for plugin in plugins_in(site_packages):
        try:  # the plugin is there, so pip only adds the libraries that it lacks
            run(PYTHON, "-m", "pip", "install", "--quiet", plugin.name, *wanted)
        except subprocess.CalledProcessError:
            warn("The libraries of the plugin " + plugin.name + " are not installed (see above).")
    packages = [os.path.join(HERE, name) for name in ("launcher", "plugins")]
    subprocess.run([PYTHON, "-m", "compileall", "-qq", *packages])  # as pip does, for a quick start
    with open(STAMP, "wb") as file:
        file.write(read_project())


def manual_set_up_advice(wanted: "list[str]") -> str:
    return "\n".join(
        [
            "To set Borne up yourself, type (Debian and Ubuntu need python3-venv first):",
            '  "' + sys.executable + '" -m venv "' + VENV + '"',
            '  "' + PYTHON + '" -m pip install "' + '" "'.join(wanted) + '"',
            '  "' + PYTHON + '" "' + os.path.join(HERE, "main.py") + '"',
        ]
    )


def restart_in_venv() -> None:
    """Run this same command with the Python of .venv. This function never returns."""
    os.environ[RESTARTED] = "1"
    os.environ.pop("PYTHONPATH", None)
    command = [PYTHON, os.path.join(HERE, "main.py"), *sys.argv[1:]]
    if os.name != "nt":
        os.execv(PYTHON, command)
    # On Windows, exec would give the console back at once and lose the exit status.
    import signal
    import subprocess

    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is for the new process
    sys.exit(subprocess.call(command))


def find_libraries() -> None:
    """Return if this Python has Borne's libraries. If not, restart in .venv, or exit."""
    restarted = os.environ.pop(RESTARTED, None)
    may_set_up = os.environ.get("BORNE_NO_SETUP", "0") in ("", "0")
    may_restart = may_set_up and not restarted
    is_in_a_venv = sys.prefix != sys.base_prefix
    if may_restart and not is_in_a_venv and is_set_up():
        restart_in_venv()  # the usual way after the first start: lose no time
    wanted = requirements()
    missing = lacking(wanted)
    if not missing:
        return
    if sys.platform == "win32" and sys.maxsize < 2**32:  # msgspec has no build for it
        sys.exit("This Python is 32-bit. Install a 64-bit Python, from python.org, to run Borne.")
    problem = "Borne needs: " + " ".join(missing)
    if not may_restart:
        if restarted and os.path.exists(STAMP):
            os.remove(STAMP)
            problem += "\nStart Borne again to install that."
        sys.exit(problem + "\n" + manual_set_up_advice(wanted))
    is_in_our_venv = os.path.realpath(sys.prefix) == os.path.realpath(VENV)
    if is_in_our_venv or not is_set_up():
        from subprocess import CalledProcessError

        warn(problem + "\nInstalling into " + VENV + " (only this once)...")
        try:
            set_up(wanted)
        except (OSError, CalledProcessError) as error:
            reason = getattr(error, "strerror", None) or "see above"
            sys.exit("That failed (" + reason + "). " + manual_set_up_advice(wanted))
    restart_in_venv()


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Borne needs Python 3.11 or later. This is " + sys.version.split()[0] + ".")
    find_libraries()
    sys.path.insert(0, HERE)
    gc.disable()  # imports leave little garbage, and looking for it would slow each start
    from launcher.cli.main import main as command_line

    gc.freeze()  # later collections then skip what has been imported
    gc.enable()
    command_line()


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit(130)
