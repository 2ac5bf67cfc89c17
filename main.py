"""Starts Borne. If its libraries are missing, they are first installed into .venv beside it.

Only the standard library is used here, in words that an old Python can read far enough to refuse.
"""

import os
import sys

TYPE_CHECKING = False  # typing's own would slow each start
if TYPE_CHECKING:
    from importlib.metadata import Distribution

HERE = os.path.dirname(os.path.realpath(__file__))
PROJECT = os.path.join(HERE, "pyproject.toml")
VENV = os.path.join(HERE, ".venv")
PYTHON = os.path.join(VENV, *(("Scripts", "python.exe") if os.name == "nt" else ("bin", "python")))
OURS = os.path.join(VENV, "made-by-borne")  # without this file, the folder is never deleted
STAMP = os.path.join(VENV, "set-up-for.toml")  # a copy of PROJECT, written when all is installed
OLD_VENV = VENV + "-before-rebuild"  # kept until its plugins are in the new one
RESTARTED = "BORNE_RESTARTED"


def requirements() -> "list[str]":
    import tomllib

    return list(tomllib.loads(project().decode())["project"]["dependencies"])


def lacking(wanted: "list[str]") -> "list[str]":
    """Those that this Python does not have in a fitting version."""
    import re
    from importlib import metadata

    def numbers(version: str) -> "list[int]":
        return [int(part) for part in re.findall(r"\d+", version)]

    missing = []
    for requirement in wanted:
        name, lowest, *too_new = re.split(">=|,<", requirement)
        try:
            found = numbers(metadata.version(name))
        except metadata.PackageNotFoundError:
            found = []
        if found < numbers(lowest) or any(found >= numbers(limit) for limit in too_new):
            missing.append(requirement)
    return missing


def project() -> bytes:
    with open(PROJECT, "rb") as file:
        return file.read()


def is_set_up() -> bool:
    try:
        with open(STAMP, "rb") as file:
            return file.read() == project() and os.path.exists(PYTHON)
    except OSError:
        return False


def site_packages_in(venv: str) -> "list[str]":
    """Its folders of packages, oldest first. It has one for each version of Python that it ran."""
    from pathlib import Path

    folders = [*Path(venv).glob("Lib/site-packages"), *Path(venv).glob("lib/*/site-packages")]
    return sorted(map(str, folders), key=os.path.getmtime)


def own_site_packages() -> str:
    """The folder of packages of the Python that .venv has now. It may not exist yet."""
    import subprocess

    code = "import sysconfig; print(sysconfig.get_path('purelib', vars={'base': '.'}))"
    return os.path.join(VENV, subprocess.check_output([PYTHON, "-c", code], text=True).strip())


def plugins_in(folder: str) -> "list[Distribution]":
    """The plugins that pip has installed in a folder of packages."""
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
        if "-none-any" not in (plugin.read_text("WHEEL") or ""):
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


def set_up(wanted: "list[str]") -> None:
    import shutil
    import subprocess

    def run(*command: str) -> None:
        environment = dict(os.environ, PIP_USER="0", PIP_DISABLE_PIP_VERSION_CHECK="1")
        environment.pop("PYTHONPATH", None)  # or pip would count what is there as installed
        subprocess.run(command, check=True, env=environment, stdin=subprocess.DEVNULL, stdout=2)

    def works(code: str) -> bool:
        return (
            os.path.exists(PYTHON)
            and not subprocess.run([PYTHON, "-c", code], capture_output=True).returncode
        )

    if os.path.exists(OURS) and not works("import tomllib"):  # its Python is gone, or too old
        if os.path.exists(OLD_VENV):  # a rebuild was cut short, and the plugins are still there
            shutil.rmtree(VENV)
        else:
            os.rename(VENV, OLD_VENV)
    if not os.path.lexists(VENV):
        os.mkdir(VENV)
        open(OURS, "w").close()
        run(sys.executable, "-m", "venv", "--without-pip", VENV)
    # A system upgrade can also give .venv a newer Python, which looks in a folder of its own.
    earlier = site_packages_in(OLD_VENV) or site_packages_in(VENV)
    site_packages = own_site_packages()
    if earlier and (os.path.exists(OLD_VENV) or not os.path.exists(site_packages)):
        copy_plugins(earlier[-1], site_packages)
    if os.path.exists(OLD_VENV):
        shutil.rmtree(OLD_VENV)
    if not works("import pip"):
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
        file.write(project())


def advice(wanted: "list[str]") -> str:
    return "\n".join(
        [
            "To set Borne up yourself, type (Debian and Ubuntu need python3-venv first):",
            '  "' + sys.executable + '" -m venv "' + VENV + '"',
            '  "' + PYTHON + '" -m pip install "' + '" "'.join(wanted) + '"',
            '  "' + PYTHON + '" "' + os.path.join(HERE, "main.py") + '"',
        ]
    )


def restart_in_venv() -> None:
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
    """Return if this Python has them. If not, go on in .venv, or exit."""
    restarted = os.environ.pop(RESTARTED, None)
    may_restart = not restarted and os.environ.get("BORNE_NO_SETUP", "0") in ("", "0")
    if may_restart and sys.prefix == sys.base_prefix and is_set_up():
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
        sys.exit(problem + "\n" + advice(wanted))
    if not is_set_up() or os.path.realpath(sys.prefix) == os.path.realpath(VENV):
        from subprocess import CalledProcessError

        warn(problem + "\nInstalling into " + VENV + " (only this once)...")
        try:
            set_up(wanted)
        except (OSError, CalledProcessError) as error:
            reason = getattr(error, "strerror", None) or "see above"
            sys.exit("That failed (" + reason + "). " + advice(wanted))
    restart_in_venv()


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Borne needs Python 3.11 or later. This is " + sys.version.split()[0] + ".")
    find_libraries()
    sys.path.insert(0, HERE)
    from launcher.cli.main import main as command_line

    command_line()


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit(130)
