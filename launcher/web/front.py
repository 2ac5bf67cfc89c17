"""Runs the App inside the page. The scripts in page/ only paint, sound and send events."""

import os
import warnings
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

import msgspec

from launcher.contract.cues import CUE_RATE, cue_wave
from launcher.contract.drawing import pictures
from launcher.contract.drawing.canvas import Canvas
from launcher.contract.errors import UserError
from launcher.contract.translation import _, language
from launcher.host.session import Session
from launcher.host.sharing import file_stem
from launcher.storage import folders
from launcher.ui import events
from launcher.ui.app import App
from launcher.web.edition import FILE, ROOT, Edition
from launcher.web.strokes import Strokes

# bs4 only decodes text here, so the page does without its CSS selectors, which are slow to load.
warnings.filterwarnings("ignore", "The soupsieve package")


class Front:
    def __init__(
        self, measure: Callable[[str, int, bool], float], download: Callable[[str, str], None]
    ) -> None:
        os.chdir(ROOT)  # a setting's default may be a relative path, whose file is packed here
        edition = msgspec.json.decode(Path(ROOT, FILE).read_bytes(), type=Edition)
        pictures.KNOWN_SIZES |= {Path(ROOT, name): one for name, one in edition.pictures.items()}
        session = self._session = Session([Path(ROOT, one) for one in edition.plugin_folders])
        self._download, session.hand_out = download, self._hand_out
        self._journal: list[Callable[[Any], Any]] = []
        session.database.on_write = self._journal.append
        self._adopt(edition.rules)
        app = self._app = App(session, has_a_window=False)
        self._strokes = Strokes(measure)
        self._painted: tuple[Canvas, int, int] | None = None
        if edition.challenge:
            app.routes.challenge(edition.challenge).is_the_last = True
        else:
            app.routes.open_only_game()

    def _adopt(self, rules: dict[str, dict[str, Any]]) -> None:
        """Once for each edition: after that, the settings are the player's."""
        session, mark = self._session, folders.data() / "edition"
        digest = str(zlib.crc32(msgspec.json.encode(rules)))
        if not mark.exists() or mark.read_text() != digest:
            for name, values in rules.items():
                if part := session.catalog.parts.get(name):  # else the menu says why it is missing
                    section = session.preferences.section(part)
                    now = section.values()
                    values = {key: section.fields[key].check(values[key]) for key in values}
                    section.update({key: one for key, one in values.items() if one != now[key]})
            os.makedirs(mark.parent, exist_ok=True)
            mark.write_text(digest)

    def _hand_out(self, name: str, data: bytes) -> str:
        file = f"{file_stem(name)}.json"
        self._download(file, data.decode())
        return _("Downloaded: {file}").format(file=file)

    # Events and frames

    def handle(self, kind: str, fields: str) -> bool:
        """Whether it was a key that has done something."""
        values = msgspec.json.decode(fields)
        if kind == "Drop":
            self._app.handle(events.Drop(Path(values["file"])))
        else:
            self._app.handle(msgspec.convert(values, getattr(events, kind)))
        return self._app.key_was_used

    def has_text_field(self) -> bool:
        return self._app.stack.top.has_text_field

    def has_right_click(self, x: float, y: float) -> bool:
        return self._app.has_right_click(x, y)

    def advance(self, now: float, width: int, height: int) -> str:
        """The App's Output, as JSON. It has no strokes if the picture is the same."""
        output, strokes = self._app.advance(now), None
        if self._painted != (output.picture, width, height):
            self._painted = output.picture, width, height
            strokes = self._strokes.of(*self._painted)
        fields = msgspec.structs.asdict(output) | {"picture": strokes, "language": language()}
        fields["touch"] = self._app.stack.top.touch_keys()
        return msgspec.json.encode(fields, enc_hook=str).decode()

    def repaint(self) -> None:
        self._painted = None

    def set_full_screen(self, full: bool) -> None:
        """The browser may leave it, or refuse it."""
        if self._session.options.values()["full_screen"] != full:
            self._session.options.update({"full_screen": full})

    # Sounds

    def cue(self, name: str) -> str:
        """As JSON. An unknown one is silent."""
        try:
            return msgspec.json.encode({"rate": CUE_RATE, "samples": cue_wave(name)}).decode()
        except UserError as error:
            self._app.tell(events.Trouble(("sound", name), str(error)))
            return "null"

    def cannot_decode(self, file: str) -> None:
        message = _("This browser cannot read {file}.").format(file=Path(file).name)
        self._app.tell(events.Trouble(file, message))

    # Storage

    def storage_refused(self, refused: bool) -> None:
        message = _("This browser keeps nothing: scores and saves last until the page is closed.")
        self._app.tell(events.Trouble("storage", message if refused else ""))

    def writes(self) -> int:
        """How many the database has had that the browser has not stored."""
        return len(self._journal)

    def stored(self, writes: int) -> None:
        del self._journal[:writes]

    def catch_up(self) -> None:
        """The files are now those that another tab has stored: make our writes again, on them."""
        writes, self._journal[:] = self._journal.copy(), []
        for work in writes:
            self._session.database.write(work)
        self._app.stack.top.come_back()
