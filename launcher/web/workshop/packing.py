"""Puts the workshop together: one HTML file, with everything else inside it."""

import html
import json
from collections.abc import Sequence
from pathlib import Path
from string import Template

from markdown_it import MarkdownIt

from launcher.contract.translation import LANGUAGES, LAUNCHER_FOLDER, read_po
from launcher.host.session import Session
from launcher.web.packing import page
from launcher.web.packing.libraries import FOR_TILED, library_files
from launcher.web.packing.runtime import Runtime
from launcher.web.workshop import codemirror
from launcher.web.workshop.frame_page import frame_payload
from launcher.web.workshop.project_rules import rules_for_page
from launcher.web.workshop.starters import Starter, gallery_facts, starter_facts, starters_in
from launcher.web.workshop.teachers_files import TeachersProject

HERE = Path(__file__).parent
SOURCES = HERE / "page"
FIRST = ("style.css", "words.js", "elements.js")  # the other files use these as they load
LAST = "main.js"
REFERENCE_PAGES = {"en": "reference.md", "fr": "reference-fr.md"}


def workshop_html(
    session: Session, runtime: Runtime, from_teacher: Sequence[TeachersProject] = ()
) -> bytes:
    """Make the bytes of the HTML file."""
    starters = starters_in(session.catalog)
    words = {code: page.words_in(code) for code in LANGUAGES}
    facts = {  # all that the scripts need to know, which they have as `facts`
        "words": words,
        "references": {starter.kind: _reference_of(starter) for starter in starters},
        "french": {entry.msgid: entry.msgstr for entry in read_po(HERE / "locale" / "fr.po")},
        "teachers_projects": [project.facts() for project in from_teacher],
        "project_rules": rules_for_page(),
        "gallery": gallery_facts(),
        **starter_facts(session.catalog),
    }
    modules = json.dumps(codemirror.modules(runtime)).encode()
    payloads = [page.payload("codemirror", "", modules)]  # for `unpack` in elements.js
    payloads.append(frame_payload(session, runtime))
    _code, licences = library_files(runtime, FOR_TILED)
    text = Template((SOURCES / "index.html").read_text("utf-8")).substitute(
        facts=page.json_in_html(facts),
        payloads="\n".join(payloads),
        no_script=page.no_script_html(words),
        licences=html.escape(f"{codemirror.LICENCE.read_text('utf-8')}\n\n{licences}"),
        first_script=(page.SOURCES / "loading.js").read_text("utf-8"),
        style=_joined("*.css"),
        script=_joined("*.js"),
    )
    return text.encode(errors="replace")


def _reference_of(starter: Starter) -> dict[str, str]:
    """Give a starter's own reference, or else Borne's, by language. Any HTML in it stays text."""
    in_wheel = LAUNCHER_FOLDER / "docs"
    docs = in_wheel if in_wheel.is_dir() else LAUNCHER_FOLDER.parent / "docs"
    markdown = MarkdownIt("js-default").disable("image")
    return {
        code: markdown.render(words.reference or (docs / REFERENCE_PAGES[code]).read_text("utf-8"))
        for code, words in starter.words.items()
    }


def _joined(pattern: str) -> str:
    """Join the page's scripts or its styles. So each script can use the others' names."""
    files = sorted(SOURCES.glob(pattern))
    files.sort(key=lambda file: (file.name not in FIRST, file.name == LAST))
    return "\n".join(file.read_text("utf-8") for file in files)
