"""What can be checked by reading a plugin's files: its imports and its translations."""

import ast
import re
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path

from launcher.contract.encoding import decode
from launcher.contract.game import Bot, Extension, Game
from launcher.contract.mode import Mode
from launcher.contract.settings import fields_of
from launcher.contract.translation import (
    LANGUAGES,
    LAUNCHER_FOLDER,
    _,
    label_from_name,
    read_po,
)
from launcher.kit.check.finding import Finding
from launcher.kit.tracing import Location
from launcher.loading.catalog import Failure, Plugin
from launcher.loading.neighbours import is_draft

TextKey = tuple[str | None, str]  # a text's context if it has one, and the text
SET_WORDS = ("set", "frozenset", "hash", "held", "keys")
PLACEHOLDER = re.compile(r"\{[^{}]*\}")


def nodes_in(path: Path | None) -> Iterator[tuple[str, ast.AST]]:
    """Give every piece of syntax in a file or a folder, with its file.

    Tests are left out, and so is a draft that Python cannot read.
    """
    if path is None:
        return
    for file in sorted(path.rglob("*.py")) if path.is_dir() else [path]:
        names = file.relative_to(path).parts
        if not any(name in ("tests", "build") or name.startswith(".") for name in names):
            try:
                yield from _nodes_of(str(file), file.read_bytes())
            except (SyntaxError, ValueError):
                if not is_draft(file, path):
                    raise


def nodes_with_neighbours(plugin: Plugin) -> list[tuple[str, ast.AST]]:
    """Give the syntax of a plugin, and of the modules beside it that it imports."""
    return [node for path in plugin.paths for node in nodes_in(path)]


@lru_cache(maxsize=100)  # each check reads them, for each part of a plugin
def _nodes_of(file: str, source: bytes) -> list[tuple[str, ast.AST]]:
    return [(file, node) for node in ast.walk(ast.parse(decode(source).text, file))]


def forget_syntax() -> None:
    """Empty the cache, which would otherwise fill with each version of a file being edited."""
    _nodes_of.cache_clear()


def name_of(node: ast.AST) -> str:
    """Give the last word of a name: "image" for canvas.image. Anything else gives ""."""
    return getattr(node, "id", "") or getattr(node, "attr", "")


def line_holding(plugin: Plugin, text: str) -> Location:
    """Find where a text is written in a plugin, or the name that it was made from."""
    for file, node in nodes_with_neighbours(plugin):
        value = _text_or_name_of(node)
        if isinstance(value, str) and text in (value, label_from_name(value)):
            return file, getattr(node, "lineno", None)
    return str(plugin.path), None


def _text_or_name_of(node: ast.AST) -> object:
    if isinstance(node, ast.Constant):
        return node.value
    return getattr(node, "id", None) or getattr(node, "name", None) or getattr(node, "attr", None)


def check_imports(plugin: Plugin) -> Iterator[Finding]:
    """Find the lines that import pyglet."""
    for file, node in nodes_with_neighbours(plugin):
        if isinstance(node, ast.ImportFrom):
            modules = [node.module or ""]
        elif isinstance(node, ast.Import):
            modules = [alias.name for alias in node.names]
        else:
            continue
        if any(module.partition(".")[0] == "pyglet" for module in modules):
            failure = Failure(plugin.name, _("It imports pyglet."), file, node.lineno)
            advice = _("Draw on the canvas, name keys in controls=, and use context.sound.")
            yield Finding(failure, advice)


def may_use_sets(plugin: Plugin) -> bool:
    """Whether a plugin, or a helper beside it, writes a set or names something that gives one."""
    try:
        return any(
            isinstance(node, ast.Set | ast.SetComp) or _text_or_name_of(node) in SET_WORDS
            for _file, node in nodes_in(plugin.path and plugin.path.parent)
        )
    except (SyntaxError, ValueError):  # one of the files is no Python, so there is no telling
        return True


def may_sleep(plugin: Plugin) -> bool:
    """Whether a plugin names `sleep`."""
    return any(_text_or_name_of(node) == "sleep" for _file, node in nodes_with_neighbours(plugin))


def marked_texts(path: Path | None) -> dict[TextKey, Location]:
    """Give the texts that are marked for translation, each with where it first stands."""
    texts: dict[TextKey, Location] = {}
    for file, node in nodes_in(path):
        match node:
            case ast.Call(
                func=ast.Name(id="_" | "ngettext" | "Phrase"),
                args=[ast.Constant(value=str(text)), *_more],
            ):
                texts.setdefault((None, text), (file, node.lineno))
            case ast.Call(
                func=ast.Name(id="pgettext"),
                args=[ast.Constant(value=str(context)), ast.Constant(value=str(text))],
            ):
                texts.setdefault((context, text), (file, node.lineno))
    return texts


def translations_in(file: Path) -> dict[TextKey, tuple[str, str]]:
    """Give each entry's text and its translation. Of a plural entry, the forms are joined."""
    entries = read_po(file).translated_entries() if file.exists() else []
    return {
        (entry.msgctxt, entry.msgid): (
            entry.msgid + entry.msgid_plural,
            entry.msgstr + "".join(entry.msgstr_plural.values()),
        )
        for entry in entries
    }


@cache
def _launchers_translations(file_name: str) -> dict[TextKey, tuple[str, str]]:
    return translations_in(LAUNCHER_FOLDER / "locale" / file_name)


def has_same_placeholders(text: str, translation: str) -> bool:
    return set(PLACEHOLDER.findall(text)) == set(PLACEHOLDER.findall(translation))


def declared_texts(part: Game | Extension | Mode | Bot) -> list[str]:
    """List the texts that the launcher shows for a part: its title, its labels and so on."""
    texts = [part.title, part.description]
    if isinstance(part, Mode):
        for level in () if callable(part.levels) else part.levels:
            texts += [level.title, level.description]
        for extension in part.own_extensions:
            texts += declared_texts(extension)
    elif not isinstance(part, Bot):
        texts += [part.label(action) for action in part.controls]
        for field in fields_of(part.settings).values():
            choices = [
                label_from_name(choice) for choice in field.choices if isinstance(choice, str)
            ]
            texts += [field.label, field.description, field.empty, *choices]
    return [text for text in texts if text]


def check_translations(plugin: Plugin, part: Game | Extension | Mode | Bot) -> Iterator[Finding]:
    """Find the texts that lack a translation. A plugin that translates nothing is left alone."""
    yield from _check_f_strings(plugin)
    marked = {key: at for path in plugin.paths for key, at in marked_texts(path).items()}
    files = [part.folder / "locale" / f"{code}.po" for code in LANGUAGES]
    present = [file for file in files if file.exists()]
    has_own_files = bool(present) and part.folder == plugin.path
    if not marked and not has_own_files:
        return
    declared = [(None, text) for text in declared_texts(part)]
    for file in present or [part.folder / "locale" / "fr.po"]:
        try:
            known = _launchers_translations(file.name) | translations_in(file)
        except (OSError, ValueError) as error:
            advice = _('Write it as pairs of lines msgid "…" and msgstr "…".')
            yield Finding(Failure(plugin.name, str(error), str(file)), advice)
            continue
        for key in dict.fromkeys([*marked, *declared]):
            _context, text = key
            if not any(map(str.isalpha, text)):  # "2048" is the same in every language
                continue
            if key not in known:
                reason = _("“{text}” has no translation.")
                advice = _('Add to {file}: msgid "{text}", and on the next line msgstr "…".')
            elif not has_same_placeholders(*known[key]):
                reason = _("The translation of “{text}” has other names in braces.")
                advice = _("In {file}, copy what is in braces as it is.")
            else:
                continue
            location = marked.get(key) or line_holding(plugin, text)
            failure = Failure(plugin.name, reason.format(text=text), *location)
            yield Finding(failure, advice.format(file=file, text=text))


def _check_f_strings(plugin: Plugin) -> Iterator[Finding]:
    for file, node in nodes_with_neighbours(plugin):
        match node:
            case ast.Call(func=ast.Name(id="_"), args=[ast.JoinedStr()]):
                reason = _("An f-string cannot be translated.")
                advice = _("Write: {code}").format(code='_("Score: {n}").format(n=5)')
                yield Finding(Failure(plugin.name, reason, file, node.lineno), advice)
