"""Puts the workshop together: one HTML file, with everything else inside it."""

import json
from pathlib import Path
from string import Template

from launcher.contract.translation import read_po
from launcher.host.session import Session
from launcher.web.packing.runtime import Runtime
from launcher.web.workshop.frame_page import frame_payload
from launcher.web.workshop.starters import starter_facts

HERE = Path(__file__).parent
SOURCES = HERE / "page"
FIRST = ("style.css", "words.js", "elements.js")  # the other files use these as they load
LAST = "main.js"


def workshop_html(session: Session, runtime: Runtime) -> bytes:
    """Make the bytes of the HTML file."""
    facts = {  # all that the scripts need to know, which they have as `facts`
        "french": {entry.msgid: entry.msgstr for entry in read_po(HERE / "locale" / "fr.po")},
        **starter_facts(session.catalog),
    }
    payloads: list[str] = []  # for `unpack` in elements.js
    payloads.append(frame_payload(session, runtime))
    text = Template((SOURCES / "index.html").read_text("utf-8")).substitute(
        facts=json.dumps(facts).replace("<", "\\u003c"),  # or a "</script>" in a text would end it
        payloads="\n".join(payloads),
        style=_joined("*.css"),
        script=_joined("*.js"),
    )
    return text.encode(errors="replace")


def is_a_workshop(file: Path) -> bool:
    """Tell whether a file is a workshop that Borne has made, which a new edition may replace."""
    if not file.is_file():
        return False
    with file.open("rb") as page:
        return b'<meta name="generator" content="Borne workshop">' in page.read(200)


def _joined(pattern: str) -> str:
    """Join the page's scripts or its styles. So each script can use the others' names."""
    files = sorted(SOURCES.glob(pattern))
    files.sort(key=lambda file: (file.name not in FIRST, file.name == LAST))
    return "\n".join(file.read_text("utf-8") for file in files)
