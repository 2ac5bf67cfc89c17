"""Writes a new plugin from the templates."""

import importlib.util
import inspect
import keyword
import re
import textwrap
from pathlib import Path
from string import Template

from launcher.contract.errors import UserError, shortened
from launcher.contract.game import Game
from launcher.contract.translation import _, in_words
from launcher.loading.catalog import Catalog
from launcher.loading.importing import NOT_PLUGINS
from launcher.loading.inspection import arguments_of
from launcher.rounds.wiring import declared_hooks

TEMPLATES = Path(__file__).parent / "templates"
NAME = re.compile(r"[a-z]([a-z0-9_]{0,28}[a-z0-9])?")
DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\d")  # no folder has these names on Windows


def check_name(name: str, catalog: Catalog) -> None:
    if not NAME.fullmatch(name):
        message = _(
            "“{name}” will not do: a name has up to 30 small letters, digits and _, "
            "and starts with a letter, as in my_game."
        )
        raise UserError(message.format(name=shortened(name)))
    if name in catalog.parts or name in [plugin.name for plugin in catalog.found]:
        raise UserError(_("A plugin named “{name}” already exists.").format(name=name))
    special = name in NOT_PLUGINS or name.startswith("test_") or DEVICES.fullmatch(name)
    module = importlib.util.find_spec(name)
    if special or keyword.iskeyword(name) or (module and module.origin):
        raise UserError(_("Python or the system already uses the name “{name}”.").format(name=name))


def write_plugin(folder: Path, kind: str, words: dict[str, str], package: bool) -> None:
    """A "game", an "extension" or a "bot", in a folder that must not exist yet."""
    words = words | {"name": folder.name, "title": in_words(folder.name)}
    source = TEMPLATES / kind
    files = {file.relative_to(source): file for file in source.rglob("*.in")}
    files[Path("ruff.toml.in")] = TEMPLATES / "ruff.toml.in"
    if package:
        files[Path("pyproject.toml.in")] = TEMPLATES / "pyproject.toml.in"
    try:
        folder.mkdir(parents=True)
    except FileExistsError:
        raise UserError(
            _("{file} already exists. Choose another name.").format(file=folder)
        ) from None
    for relative, file in files.items():
        target = folder / relative.with_suffix("")
        target.parent.mkdir(exist_ok=True)
        text = Template(file.read_text(encoding="utf-8")).substitute(words)
        target.write_text(text, encoding="utf-8")


def about_hooks(game: Game) -> dict[str, str]:
    """A game's name, the list of its hooks, and a working answer to one of them."""
    hooks = declared_hooks(game.hookspecs)
    lines = []
    for name, function in hooks.items():
        about = (
            " ".join((inspect.getdoc(function) or "").split())
            .replace('"""', "'''")
            .replace("\\", "/")
        )
        lines.append(f"    {name}({', '.join(['self', *arguments_of(function)])})")
        lines += textwrap.wrap(about, 84, initial_indent=" " * 8, subsequent_indent=" " * 8)
    if not hooks:
        return {
            "game": game.name,
            "hooks": "    (none: an extension can still draw, and have keys)",
            "answer": "",
            "imports": "",
        }
    telling = [name for name in hooks if hooks[name].__annotations__.get("return") is None]
    counted = next(iter(telling or hooks))
    answer = f"\n    @hookimpl\n    def {counted}(self) -> None:\n        self.count += 1\n"
    return {"game": game.name, "hooks": "\n".join(lines), "answer": answer, "imports": ", hookimpl"}
