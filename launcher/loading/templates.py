"""Finds the templates of `new`, and translates their comments."""

import re
from functools import partial
from pathlib import Path

from launcher.contract.translation import LAUNCHER_FOLDER, translate
from launcher.loading.catalog import Catalog
from launcher.loading.guard import guard

TEMPLATES = LAUNCHER_FOLDER / "kit" / "templates"
SINGLE_FILE = TEMPLATES / "single.py.in"
STARTER_FOLDER = "starter"  # where a plugin may keep its templates, which no page needs
COMMENT = re.compile(r'"""(?P<docstring>.+?)"""|# (?P<comment>[^\n]+)', re.DOTALL)


def templates_in(catalog: Catalog) -> dict[str, Path]:
    """Give the template of each kind that a plugin adds to `new`."""
    templates: dict[str, Path] = {}
    for plugin in catalog.plugins.values():
        if plugin.templates:
            with guard([plugin], blame_all=True):
                for answer in plugin.templates():
                    templates |= {kind: Path(file) for kind, file in answer.items()}
    return templates


def translated_template(template: Path, folder: Path) -> str:
    """Give a template's text, with its comments translated by a folder's locale."""
    return COMMENT.sub(partial(_translated, folder), template.read_text(encoding="utf-8"))


def _translated(folder: Path, comment: re.Match[str]) -> str:
    """Translate a comment or a docstring with a folder's locale, and keep the marks around it."""
    text = comment["docstring"] or comment["comment"]
    return comment[0].replace(text, translate(text, folder))
