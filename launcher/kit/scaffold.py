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
from launcher.contract.translation import _, label_from_name
from launcher.loading.catalog import Catalog
from launcher.loading.importing import NOT_PLUGINS
from launcher.loading.inspection import arguments_of
from launcher.loading.templates import TEMPLATES, translated_template
from launcher.rounds.wiring import declared_hooks

NAME = re.compile(r"[a-z]([a-z0-9_]{0,28}[a-z0-9])?")
DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\d")  # no folder has these names on Windows


def check_name(name: str, catalog: Catalog) -> None:
    """Raise UserError unless a new plugin can have this name."""
    if not NAME.fullmatch(name):
        message = _(
            "“{name}” will not do: a name has up to 30 small letters, digits and _, "
            "and starts with a letter, as in my_game."
        )
        raise UserError(message.format(name=shortened(name)))
    if name in catalog.parts or name in [plugin.name for plugin in catalog.found]:
        raise UserError(_("A plugin named “{name}” already exists.").format(name=name))
    is_for_tests = name in NOT_PLUGINS or name.startswith("test_")
    is_reserved = keyword.iskeyword(name) or DEVICES.fullmatch(name)
    module = importlib.util.find_spec(name)
    if is_for_tests or is_reserved or (module and module.origin):
        raise UserError(_("Python or the system already uses the name “{name}”.").format(name=name))


def write_plugin(folder: Path, kind: str, words: dict[str, str], package: bool) -> None:
    """Write a "game", an "extension" or a "bot", in a folder that must not exist yet.

    `words` fill in the templates: each key stands for a $name there.
    """
    source = TEMPLATES / kind
    files = {file.relative_to(source): file for file in source.rglob("*.in")}
    files[Path("ruff.toml.in")] = TEMPLATES / "ruff.toml.in"
    if package:
        files[Path("pyproject.toml.in")] = TEMPLATES / "pyproject.toml.in"
    try:
        folder.mkdir(parents=True)
    except FileExistsError:
        raise _already_exists(folder) from None
    for relative, file in files.items():
        target = folder / relative.with_suffix("")
        target.parent.mkdir(exist_ok=True)
        target.write_text(_filled_in(file, folder.name, words), encoding="utf-8")


def write_single_file(file: Path, template: Path) -> None:
    """Write a whole plugin in one file, which must not exist yet."""
    text = _filled_in(template, file.stem, {}, template.parent)
    file.parent.mkdir(parents=True, exist_ok=True)
    try:
        with file.open("x", encoding="utf-8") as new_file:
            new_file.write(text)
    except FileExistsError:
        raise _already_exists(file) from None


def _already_exists(path: Path) -> UserError:
    return UserError(_("{file} already exists. Choose another name.").format(file=path))


def _filled_in(template: Path, name: str, words: dict[str, str], folder: Path = TEMPLATES) -> str:
    """Give a template's text for the plugin of this name, with comments in the user's language."""
    text = translated_template(template, folder)
    return Template(text).substitute(words, name=name, title=label_from_name(name))


def extension_words(game: Game) -> dict[str, str]:
    """Give the words for an extension's templates: the game's hooks, and an answer to one."""
    hooks = declared_hooks(game.hookspecs)
    if not hooks:
        none = "    " + _("(none: an extension can still draw, and have keys)")
        return {"game": game.name, "hooks": none, "answer": "", "imports": ""}
    lines = []
    for name, function in hooks.items():
        description = game.translate(" ".join((inspect.getdoc(function) or "").split()))
        # It goes into a docstring, which quotes or a backslash could break.
        description = description.replace('"""', "'''").replace("\\", "/")
        lines.append(f"    {name}({', '.join(['self', *arguments_of(function)])})")
        lines += textwrap.wrap(description, 84, initial_indent=" " * 8, subsequent_indent=" " * 8)
    need_no_result = [name for name in hooks if hooks[name].__annotations__.get("return") is None]
    answered = (need_no_result or list(hooks))[0]
    answer = f"\n    @hookimpl\n    def {answered}(self) -> None:\n        self.count += 1\n"
    return {"game": game.name, "hooks": "\n".join(lines), "answer": answer, "imports": ", hookimpl"}
