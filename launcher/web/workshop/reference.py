"""Renders what the button "Reference" shows: a starter's own page, or the first of Borne's."""

from pathlib import Path

from markdown_it import MarkdownIt

from launcher.contract.translation import LAUNCHER_FOLDER
from launcher.web.workshop.starters import Starter

PAGES = {"en": "reference.md", "fr": "reference-fr.md"}


def reference_of(starter: Starter) -> dict[str, str]:
    """Give a starter's reference as HTML, by language. Any HTML in its Markdown stays text."""
    markdown = MarkdownIt("js-default").disable("image")
    return {
        code: markdown.render(words.reference or (_docs() / PAGES[code]).read_text("utf-8"))
        for code, words in starter.words.items()
    }


def _docs() -> Path:
    """Give the folder of these pages, which a wheel puts inside the launcher."""
    in_wheel = LAUNCHER_FOLDER / "docs"
    return in_wheel if in_wheel.is_dir() else LAUNCHER_FOLDER.parent / "docs"
