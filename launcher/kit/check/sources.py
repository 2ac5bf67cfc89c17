"""What can be checked by reading a plugin's files: its imports and its translations."""

import ast
import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

from launcher.contract.bot import Bot
from launcher.contract.game import Extension, Game
from launcher.contract.mode import Mode
from launcher.contract.settings import fields_of
from launcher.contract.translation import (
    LANGUAGES,
    LAUNCHER_FOLDER,
    _,
    in_words,
    read_po,
)
from launcher.kit.check.finding import Finding
from launcher.loading.catalog import Failure, Plugin

Place = tuple[str, int | None]
Key = tuple[str | None, str]  # a text, after its context if it has one
PLACEHOLDER = re.compile(r"\{[^{}]*\}")


def nodes_in(path: Path | None) -> Iterator[tuple[str, ast.AST]]:
    """Every piece of syntax in a file or a folder, with its file. Tests are left out."""
    if path is None:
        return
    for file in sorted(path.rglob("*.py")) if path.is_dir() else [path]:
        if not any(
            part in ("tests", "build") or part.startswith(".")
            for part in file.relative_to(path).parts
        ):
            yield from _nodes_of(str(file), file.read_bytes())


@lru_cache(maxsize=100)  # each check reads them, for each part of a plugin
def _nodes_of(file: str, source: bytes) -> list[tuple[str, ast.AST]]:
    return [(file, node) for node in ast.walk(ast.parse(source, file))]


def line_holding(plugin: Plugin, text: str) -> Place:
    """Where a text is written in a plugin, or the name that it was made from."""
    for file, node in nodes_in(plugin.path):
        names = (getattr(node, field, None) for field in ("id", "name", "attr"))
        value = node.value if isinstance(node, ast.Constant) else next(filter(None, names), None)
        if isinstance(value, str) and text in (value, in_words(value)):
            return file, getattr(node, "lineno", None)
    return str(plugin.path), None


def check_imports(plugin: Plugin) -> Iterator[Finding]:
    for file, node in nodes_in(plugin.path):
        if isinstance(node, ast.Import | ast.ImportFrom):
            names = (
                [node.module or ""]
                if isinstance(node, ast.ImportFrom)
                else [one.name for one in node.names]
            )
            if any(name.partition(".")[0] == "pyglet" for name in names):
                advice = _("Draw on the canvas, name keys in controls=, and use context.sound.")
                yield Finding(
                    Failure(plugin.name, _("It imports pyglet."), file, node.lineno), advice
                )


def marked_texts(path: Path | None) -> dict[Key, Place]:
    """The texts that are marked for translation."""
    texts: dict[Key, Place] = {}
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


def translations_in(file: Path) -> dict[Key, tuple[str, str]]:
    """Each entry's text and its translation; of a plural entry, both forms together."""
    entries = read_po(file).translated_entries() if file.exists() else []
    return {
        (entry.msgctxt, entry.msgid): (
            entry.msgid + entry.msgid_plural,
            entry.msgstr + "".join(entry.msgstr_plural.values()),
        )
        for entry in entries
    }


def has_same_placeholders(text: str, translation: str) -> bool:
    return set(PLACEHOLDER.findall(text)) == set(PLACEHOLDER.findall(translation))


def declared_texts(part: Game | Extension | Mode | Bot) -> list[str]:
    """The texts that the launcher shows for it."""
    if isinstance(part, Bot):
        return [*filter(None, [part.title, part.description])]
    if isinstance(part, Mode):
        levels = () if callable(part.levels) else part.levels
        texts = [part.title, part.description]
        texts += [text for level in levels for text in (level.title, level.description)]
        return [*filter(None, texts)] + [
            text for one in part.own_extensions for text in declared_texts(one)
        ]
    texts = [part.title, part.description, *map(part.label, part.controls)]
    for field in fields_of(part.settings).values():
        choices = [in_words(choice) for choice in field.choices if isinstance(choice, str)]
        texts += [field.label, field.description, field.empty, *choices]
    return [text for text in texts if text]


def check_translations(plugin: Plugin, part: Game | Extension | Mode | Bot) -> Iterator[Finding]:
    """A plugin that translates nothing is left alone. One that starts must go all the way."""
    for source, node in nodes_in(plugin.path):
        match node:
            case ast.Call(func=ast.Name(id="_"), args=[ast.JoinedStr()]):
                failure = Failure(
                    plugin.name, _("An f-string cannot be translated."), source, node.lineno
                )
                yield Finding(
                    failure, _("Write: {code}").format(code='_("Score: {n}").format(n=5)')
                )
    marked = marked_texts(plugin.path)
    files = [part.folder / "locale" / f"{code}.po" for code in LANGUAGES]
    present = [file for file in files if file.exists()]
    if not marked and not (present and part.folder == plugin.path):
        return
    for file in present or [part.folder / "locale" / "fr.po"]:
        try:
            known = translations_in(LAUNCHER_FOLDER / "locale" / file.name) | translations_in(file)
        except (OSError, ValueError) as error:
            advice = _('Write it as pairs of lines msgid "…" and msgstr "…".')
            yield Finding(Failure(plugin.name, str(error), str(file)), advice)
            continue
        for key in dict.fromkeys([*marked, *((None, text) for text in declared_texts(part))]):
            text = key[1]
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
            failure = Failure(
                plugin.name,
                reason.format(text=text),
                *(marked.get(key) or line_holding(plugin, text)),
            )
            yield Finding(failure, advice.format(file=file, text=text))
