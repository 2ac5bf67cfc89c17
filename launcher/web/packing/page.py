"""Puts the page together: one HTML file, with everything else inside it, gzipped and in base64."""

import base64
import gzip
import hashlib
import html
import itertools
import json
from pathlib import Path
from string import Template

import msgspec

from launcher.contract.drawing import palette
from launcher.contract.translation import LANGUAGES, _, language, set_language
from launcher.storage.history.record_file import LIMIT
from launcher.ui import sticks
from launcher.ui.layout import HEIGHT, WIDTH
from launcher.web import edition
from launcher.web.packing.contents import Contents
from launcher.web.packing.libraries import launcher_files, library_files
from launcher.web.packing.runtime import Runtime

SOURCES = Path(edition.__file__).with_name("page")
SCRIPTS = ("paint", "sound", "keyboard", "pointer", "touch", "pads", "storage", "main")
RUNTIME = {
    "pyodide.mjs": "text/javascript",
    "pyodide.asm.mjs": "text/javascript",
    "pyodide.asm.wasm": "application/wasm",
    "python_stdlib.zip": "application/zip",
}


def page_of(title: str, contents: Contents, runtime: Runtime) -> bytes:
    libraries, licences = library_files(runtime, contents.imported)
    files = launcher_files() | libraries | contents.files
    files[edition.FILE] = msgspec.json.encode(contents.edition)
    names = sorted(files)
    places = itertools.pairwise([0, *itertools.accumulate(len(files[name]) for name in names)])
    facts = {
        "id": _identity(contents),
        "files": [[name, *place] for name, place in zip(names, places, strict=True)],
        "runtime": list(RUNTIME),
        "lock": json.loads(runtime.read("pyodide-lock.json"))["info"],
        "root": edition.ROOT,
        "home": edition.HOME,
        "size": [WIDTH, HEIGHT],
        "background": palette.BACKGROUND,
        "largest_file": LIMIT,
        "pad": {"pushed": sticks.PUSHED, "let_go": sticks.LET_GO, "at_rest": sticks.AT_REST},
        "words": {code: _words(code) for code in LANGUAGES},
    }
    payloads = [_payload(name, kind, runtime.read(name)) for name, kind in RUNTIME.items()]
    payloads.append(_payload("files", "", b"".join(map(files.__getitem__, names))))
    page = Template(_source("index.html")).substitute(
        title=html.escape(title),
        no_script=html.escape(_("This game needs JavaScript.")),
        licences=html.escape(licences),
        facts=json.dumps(facts).replace("<", "\\u003c"),
        payloads="\n".join(payloads),
        style=_source("style.css"),
        script="\n".join(_source(f"{name}.js") for name in SCRIPTS),
    )
    return page.encode(errors="replace")


def is_a_page(file: Path) -> bool:
    """One of ours, which a new edition may replace."""
    if not file.is_file():
        return False
    with file.open("rb") as page:
        return b'<meta name="generator" content="Borne">' in page.read(200)


def _identity(contents: Contents) -> str:
    """With its address, it tells whose scores are whose. It outlasts a new edition of the page."""
    return hashlib.sha256(msgspec.json.encode(contents.edition.challenge)).hexdigest()[:12]


def _source(name: str) -> str:
    return (SOURCES / name).read_text("utf-8")


def _payload(name: str, kind: str, data: bytes) -> str:
    packed = base64.b64encode(gzip.compress(data, 6, mtime=0)).decode()
    return f'<script type="text/plain" id="{name}" data-type="{kind}">{packed}</script>'


def _words(code: str) -> dict[str, str]:
    """Those that are needed before Python runs, or outside its picture."""
    before = language()
    set_language(code)
    words = {
        "language": code,
        "loading": _("Loading…"),
        "failed": _("The page has stopped. Load it again, or try a recent browser."),
        "turn": _("Turn the screen for a larger picture."),
    }
    set_language(before)
    return words
