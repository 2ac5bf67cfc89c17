"""Fetches CodeMirror, the editor, as its makers publish it. The browser links its modules."""

import tomllib
from pathlib import Path

from launcher.web.packing.runtime import Pin, Runtime

PACKAGES = Path(__file__).with_name("codemirror.toml")
LICENCE = Path(__file__).with_name("codemirror-licence.txt")


def pins() -> dict[str, Pin]:
    """Give each package's module, by the name under which the others import it."""
    packages = tomllib.loads(PACKAGES.read_text("utf-8"))
    exact = {name: f"{name}@{package['version']}" for name, package in packages.items()}
    command = f"npm install --prefix . {' '.join(exact.values())}"
    return {
        name: Pin(
            name=f"node_modules/{name}/{package['module']}",
            sha256=package["sha256"],
            package=exact[name],
            path=package["module"],
            command=command,
        )
        for name, package in packages.items()
    }


def modules(runtime: Runtime) -> dict[str, str]:
    """Give each package's code, after that of the packages that it imports."""
    return {name: runtime.read_pinned(pin).decode() for name, pin in pins().items()}
