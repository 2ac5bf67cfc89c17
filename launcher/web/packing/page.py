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
from msgspec.structs import replace

from launcher.contract.drawing import palette
from launcher.contract.game import Game
from launcher.contract.translation import LANGUAGES, _, language, set_language
from launcher.storage.history.record_file import LIMIT
from launcher.ui import sticks
from launcher.ui.layout import HEIGHT, WIDTH
from launcher.web import edition
from launcher.web.packing.contents import Contents
from launcher.web.packing.libraries import launcher_files, library_files
from launcher.web.packing.runtime import Runtime

SOURCES = Path(edition.__file__).with_name("page")
SCRIPTS: tuple[str, ...] = ("paint", "sound", "keyboard", "pointer", "touch", "pads", "dialogs")
SCRIPTS += ("storage", "notes", "editions", "main")
RUNTIME = {
    "pyodide.mjs": "text/javascript",
    "pyodide.asm.mjs": "text/javascript",
    "pyodide.asm.wasm": "application/wasm",
    "python_stdlib.zip": "application/zip",
}


def page_of(title: str, contents: Contents, runtime: Runtime) -> bytes:
    libraries, licences = library_files(runtime, contents.imported)
    files = launcher_files() | libraries | contents.files
    games, digest = _games_of(contents), _digest([contents.edition, files])
    files[edition.FILE] = msgspec.json.encode(replace(contents.edition, games=games, digest=digest))
    words = {code: _words(code) for code in LANGUAGES}
    names = sorted(files)
    places = itertools.pairwise([0, *itertools.accumulate(len(files[name]) for name in names)])
    facts = {
        "store": _store_name(contents),
        "games": games,
        "id_in_2_0": _id_in_2_0(contents),
        "files": [[name, *place] for name, place in zip(names, places, strict=True)],
        "runtime": list(RUNTIME),
        "lock": json.loads(runtime.read("pyodide-lock.json"))["info"],
        "root": edition.ROOT,
        "home": edition.HOME,
        "size": [WIDTH, HEIGHT],
        "background": palette.BACKGROUND,
        "largest_file": LIMIT,
        "pad": {"pushed": sticks.PUSHED, "let_go": sticks.LET_GO, "at_rest": sticks.AT_REST},
        "words": words,
    }
    payloads = [_payload(name, kind, runtime.read(name)) for name, kind in RUNTIME.items()]
    payloads.append(_payload("files", "", b"".join(map(files.__getitem__, names))))
    page = Template(_source("index.html")).substitute(
        title=html.escape(title),
        no_script="".join(
            f'<p lang="{code}">{html.escape(words[code]["no_script"])}</p>' for code in LANGUAGES
        ),
        licences=html.escape(licences),
        facts=json.dumps(facts).replace("<", "\\u003c"),
        payloads="\n".join(payloads),
        style=_source("style.css"),
        first_script=_source("loading.js"),
        script="\n".join(_source(f"{name}.js") for name in SCRIPTS),
    )
    return page.encode(errors="replace")


def is_a_page(file: Path) -> bool:
    """One of ours, which a new edition may replace."""
    if not file.is_file():
        return False
    with file.open("rb") as page:
        return b'<meta name="generator" content="Borne">' in page.read(200)


def _games_of(contents: Contents) -> list[str]:
    """The names of the games that the page offers. A challenge's page has none."""
    parts = [part for plugin in contents.plugins for part in plugin.parts]
    games = [part.name for part in parts if isinstance(part, Game)]
    return sorted(name for name in games if contents.edition.rules.get(name, {}).get("enabled"))


def _store_name(contents: Contents) -> str:
    """The name under which the browser keeps the scores, for any address of the site.

    It is that of the page's games, or of its challenge's round. No title counts.
    """
    if challenge := contents.edition.challenge:
        return f"borne challenge {challenge.digest()[:16]}"
    return f"borne games {' '.join(_games_of(contents))}"


def _id_in_2_0(contents: Contents) -> str:
    """What a page of release 2.0 put after its address, to name its store."""
    challenge = contents.given_challenge
    as_then = msgspec.structs.replace(challenge, format=2) if challenge else None
    return hashlib.sha256(msgspec.json.encode(as_then)).hexdigest()[:12]


def _digest(value: object) -> str:
    return hashlib.sha256(msgspec.json.encode(value, order="deterministic")).hexdigest()[:16]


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
        "no_script": _(
            "This game cannot start, since its JavaScript is forbidden here. An iPad or an iPhone "
            "forbids it in any saved file: open the page from a website. If you are on one, ask "
            "for the file, and open it on a computer."
        ),
        "never_began": _("The page is incomplete, or this browser is too old for it."),
        "forbidden": _(
            "This site forbids something that the game needs. "
            "Ask for the page's file, and open it on a computer."
        ),
        "no_wasm": _("This browser refuses WebAssembly, which the game needs. Try another one."),
        "no_memory": _("The game is short of memory. Close other tabs, and load it again."),
        "no_pads": _("This site forbids gamepads: use the keyboard, the mouse or the screen."),
        "hand_in": _(
            "This site may forbid downloads. If you have received no file, "
            "copy this whole text, and hand it in instead."
        ),
        "copy": _("Copy"),
        "copied": _("Copied"),
        "close": _("Close"),
        "turn": _("Turn the screen for a larger picture."),
    }
    set_language(before)
    return words
