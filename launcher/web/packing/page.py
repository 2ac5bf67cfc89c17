"""Puts the page together: one HTML file, with everything else inside it, gzipped and in base64."""

import base64
import gzip
import hashlib
import html
import json
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from string import Template
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from launcher.contract.drawing import palette
from launcher.contract.drawing.maps.layout import TILED_ENDINGS
from launcher.contract.game import Game
from launcher.contract.translation import LANGUAGES, _, language, set_language
from launcher.storage.history.record_file import LIMIT
from launcher.ui import events
from launcher.web import edition
from launcher.web.packing.contents import Contents
from launcher.web.packing.libraries import FOR_TILED, Files, launcher_files, library_files
from launcher.web.packing.runtime import Runtime

SOURCES = Path(edition.__file__).with_name("page")
# These are joined into one module, so each can use the others' names. main.js starts them all.
SCRIPTS = (
    *("fitting", "paint", "sound", "keyboard", "field", "pointer", "fingers", "touch", "phone"),
    *("pads", "decoding", "dialogs", "storage", "editions", "alarm", "main"),
)
RUNTIME = {  # Pyodide's files and their media types, in the order in which main.js takes them
    "pyodide.mjs": "text/javascript",
    "pyodide.asm.mjs": "text/javascript",
    "pyodide.asm.wasm": "application/wasm",
    "python_stdlib.zip": "application/zip",
}
RUNTIME_MARK = "<!--Pyodide-->"  # it stands on each side of those files


class Page:
    """All the files that a page unpacks for its Python. It is tried with these, then written."""

    def __init__(self, contents: Contents, runtime: Runtime) -> None:
        self.contents = contents
        has_tiled_map = any(name.lower().endswith(TILED_ENDINGS) for name in contents.files)
        imported = contents.imported.union(FOR_TILED if has_tiled_map else ())
        libraries, self.licences = self._libraries(runtime, imported)
        self.files = launcher_files() | libraries | contents.files
        digest = _digest([contents.edition, self.files])
        whole_edition = replace(contents.edition, games=contents.games, digest=digest)
        self.files[edition.FILE] = msgspec.json.encode(whole_edition)

    def _libraries(self, runtime: Runtime, imported: Collection[str]) -> tuple[Files, str]:
        return library_files(runtime, imported)


class Additions(NamedTuple):
    """What a page that does more than play its own games adds to the usual one."""

    facts: Mapping[str, object] = {}
    script: str = ""
    style: str = ""


NO_ADDITIONS = Additions()


def title_for(games: Sequence[Game], other_titles: Sequence[str] = ()) -> str:
    """Give a page the title of its game, if it has only one."""
    titles = [*(game.translate(game.title) for game in games), *other_titles]
    return titles[0] if len(titles) == 1 else "Borne"


def html_of(
    title: str,
    page: Page,
    runtime: Runtime,
    more: Additions = NO_ADDITIONS,
    holds_runtime: bool = True,
) -> bytes:
    """Make the bytes of the HTML file. Unless it `holds_runtime`, the caller must put that in."""
    contents = page.contents
    words = {code: words_in(code) for code in LANGUAGES}
    joined_files, file_index = _joined(page.files)
    facts = {  # all that the scripts need to know, which they have as `facts`
        "store": _store_name(contents),
        "games": contents.games,
        "id_in_2_0": _id_in_2_0(contents),
        "files": file_index,
        "runtime": list(RUNTIME),
        "lock": json.loads(runtime.read("pyodide-lock.json"))["info"],
        "root": edition.ROOT,
        "home": edition.HOME,
        "background": palette.BACKGROUND,
        "largest_file": LIMIT,
        "pad": {"pushed": events.PUSHED, "let_go": events.LET_GO, "at_rest": events.AT_REST},
        "words": words,
        "front": ["launcher.web.front", "Front"],  # its module and its class
        **more.facts,
    }
    held = RUNTIME if holds_runtime else {}
    pyodide = [payload(name, kind, runtime.read(name)) for name, kind in held.items()]
    payloads = [RUNTIME_MARK, *pyodide, RUNTIME_MARK, payload("files", "", joined_files)]
    text = Template(_source("index.html")).substitute(
        title=html.escape(title),
        no_script=no_script_html(words),
        stage=_source("stage.html"),
        licences=html.escape(page.licences),
        facts=json_in_html(facts),
        payloads="\n".join(payloads),
        style=_source("style.css") + more.style,
        first_script=_source("loading.js"),
        script="\n".join([*(_source(f"{name}.js") for name in SCRIPTS), more.script]),
    )
    return text.encode(errors="replace")


def no_script_html(words: dict[str, dict[str, str]]) -> str:
    """Say in every language that scripts are forbidden: no script is there to choose one."""
    return "".join(
        f'<p lang="{code}">{html.escape(words[code]["no_script"])}</p>' for code in LANGUAGES
    )


def json_in_html(value: object) -> str:
    """Write JSON for a <script> tag, which a "</script>" in one of its texts must not end."""
    return json.dumps(value).replace("<", "\\u003c")


def _joined(files: Files) -> tuple[bytes, list[tuple[str, int, int]]]:
    """Put files end to end. Also return each one's name, start and end."""
    data = bytearray()
    index = []
    for name, content in sorted(files.items()):
        index.append((name, len(data), len(data) + len(content)))
        data += content
    return bytes(data), index


def _store_name(contents: Contents) -> str:
    """Make the name under which the browser keeps the scores, for any address of the site.

    It comes from the page's games, or from its challenge's round. No title counts.
    """
    if challenge := contents.edition.challenge:
        return f"borne challenge {challenge.digest()[:16]}"
    return f"borne games {' '.join(contents.games)}"


def _id_in_2_0(contents: Contents) -> str:
    """Work out what a page of release 2.0 put after its address, to name its store."""
    challenge = contents.given_challenge
    in_format_2 = replace(challenge, format=2) if challenge else None
    return hashlib.sha256(msgspec.json.encode(in_format_2)).hexdigest()[:12]


def _digest(value: object) -> str:
    return hashlib.sha256(msgspec.json.encode(value, order="deterministic")).hexdigest()[:16]


def _source(name: str) -> str:
    return (SOURCES / name).read_text("utf-8")


def payload(name: str, kind: str, data: bytes) -> str:
    """Wrap a file in a tag that the browser does not run, for `unpack` in main.js."""
    packed = base64.b64encode(gzip.compress(data, 6, mtime=0)).decode()
    return f'<script type="text/plain" id="{name}" data-type="{kind}">{packed}</script>'


def words_in(code: str) -> dict[str, str]:
    """Translate the texts that are shown before Python runs, or outside its picture."""
    own_language = language()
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
        "type_here": _("Type here"),
    }
    set_language(own_language)
    return words
