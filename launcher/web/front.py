"""Runs the App inside the page. The scripts in page/ only paint, sound and send events."""

import os
import warnings
import zlib
from collections.abc import Callable
from pathlib import Path

import msgspec
from msgspec.structs import replace

from launcher.contract.drawing import pictures
from launcher.contract.drawing.canvas import Canvas
from launcher.contract.drawing.fonts import KNOWN_FONTS
from launcher.contract.errors import UserError
from launcher.contract.sounds import CUE_RATE, cue_wave
from launcher.contract.translation import _, language, set_language
from launcher.host.session import Session
from launcher.host.sharing import file_stem
from launcher.loading.catalog import KNOWN_BUNDLED
from launcher.ui import events
from launcher.ui.app import PAGE_VIEWPORT, App
from launcher.ui.destinations import ToChallenge
from launcher.ui.toolkit.layout import KeyboardLayout, Viewport
from launcher.web.edition import FILE, ROOT, Edition
from launcher.web.journal import Journal
from launcher.web.strokes import strokes_of
from launcher.web.visitor_settings import defaults_of, fit_settings

# bs4 only decodes text here, so the page does without its CSS selectors, which are slow to load.
warnings.filterwarnings("ignore", "The soupsieve package")


class Front:
    """The one Python object that the page's scripts talk to. They call its public methods.

    What is more than a text or a number passes as JSON, in both directions.
    """

    def __init__(self, download: Callable[[str, str], bool]) -> None:
        """Load the edition's plugins. `download` is a function of the page's scripts.

        It gets a file's name and text, and tells whether the browser surely allows it.
        """
        os.chdir(ROOT)  # a setting's default may be a relative path, whose file is packed here
        edition = msgspec.json.decode(Path(ROOT, FILE).read_bytes(), type=Edition)
        self.edition = edition
        pictures.KNOWN_SIZES |= {Path(ROOT, name): size for name, size in edition.pictures.items()}
        KNOWN_FONTS.update({Path(ROOT, name): problem for name, problem in edition.fonts.items()})
        KNOWN_BUNDLED.update(edition.bundled)
        plugin_folders = [Path(ROOT, name) for name in edition.plugin_folders]
        session = Session(
            plugin_folders,
            hand_out=self._hand_out,
            defaults=defaults_of(edition),
            namespaces=edition.hand_ins,
            paths=[Path(ROOT, name) for name in edition.given],
        )
        self.session = session
        self._download = download
        self._journal = Journal(session.database)
        self._viewport = PAGE_VIEWPORT
        self._painted: Canvas | None = None  # the last picture

    def fonts(self) -> str:
        """Return the paths of the plugins' fonts, as JSON. They are loaded before `open`."""
        paths = [str(path) for path, problem in KNOWN_FONTS.items() if not problem]
        return msgspec.json.encode(paths).decode()

    def refuse_font(self, file: str) -> None:
        """Make a view fail if it uses this font, which the browser cannot load."""
        KNOWN_FONTS[Path(file)] = _("This browser cannot read {file}.").format(file=Path(file).name)

    def open(self) -> None:
        """Show the first screen, once all that was stored is in place."""
        fit_settings(self.session, self.edition)
        set_language(self.session.options.values()["language"])
        app = self._app = App(self.session, self._viewport)
        if self.edition.challenge:
            app.router.go(ToChallenge(self.edition.challenge, has_way_back=False))
        else:
            app.router.open_only_game()

    def _hand_out(self, name: str, data: bytes) -> str:
        """Have the browser download a record, and return what to tell the player."""
        file = f"{file_stem(name)}.json"
        if self._download(file, data.decode()):
            return _("Downloaded: {file}").format(file=file)
        message = _("If your browser has not saved {file}, use the text that was shown instead.")
        return message.format(file=file)

    # Events and frames

    def handle(self, kind: str, fields: str) -> bool:
        """Give the App an event of ui/events.py. Tell whether it was a key that the App used."""
        values = msgspec.json.decode(fields)
        if kind == "Drop":
            self._app.handle(events.Drop(Path(values["file"])))
        else:
            self._app.handle(msgspec.convert(values, getattr(events, kind)))
        return self._app.key_was_used

    def refuse_pad(self, name: str, is_plugged_in: bool) -> None:
        """Show a notice about a pad whose buttons are unknown, for as long as it is plugged in."""
        message = _("The pad “{name}” is not used: this browser does not know its buttons.")
        message = message.format(name=name.partition(" (")[0])  # without its maker's numbers
        self._app.tell(events.Trouble(("pad", name), message if is_plugged_in else ""))

    def resize(self, width: float, height: float, touch: bool) -> None:
        """Take the picture's room, in CSS pixels, and whether the player uses a touch screen."""
        viewport = Viewport.of(width, height, "page", touch)
        self._viewport = replace(viewport, keyboard=self._viewport.keyboard)
        self.repaint()

    def set_keyboard(self, layout: KeyboardLayout) -> None:
        """Take the keyboard's layout, so that the screens name the letters that are on its keys."""
        self._viewport = replace(self._viewport, keyboard=layout)

    def advance(self, now: float) -> str:
        """Advance the App, and return its Output as JSON, with strokes for its picture.

        If the picture is the same as the last time, it is null.
        """
        output = self._app.advance(now, self._viewport)
        strokes = None
        if self._painted != output.picture:
            self._painted = output.picture
            strokes = strokes_of(output.picture)
        fields = msgspec.structs.asdict(output) | {"picture": strokes, "language": language()}
        fields["size"] = self._viewport.width, self._viewport.height
        return msgspec.json.encode(fields, enc_hook=str).decode()

    def repaint(self) -> None:
        """Make the next output have a picture, even if nothing has changed."""
        self._painted = None

    def set_full_screen(self, full: bool) -> None:
        """Make the option follow the browser, which may leave full screen or refuse it."""
        if self.session.options.values()["full_screen"] != full:
            self.session.options.update({"full_screen": full})

    # Sounds

    def cue(self, name: str) -> str:
        """Return a cue's rate and samples as JSON. An unknown cue gives null, and a notice."""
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
        """Show a notice for as long as the browser refuses to store anything."""
        message = _("This browser keeps nothing: scores and saves last until the page is closed.")
        self._app.tell(events.Trouble("storage", message if refused else ""))

    def take_over(self, earlier_home: str) -> None:
        """Take what an earlier edition has stored. Its files are in this folder."""
        from launcher.web.earlier_edition import take_over  # most starts do without it

        take_over(self.session, self.edition, Path(earlier_home))

    def cannot_take_over(self) -> None:
        message = _("What an earlier edition of this page has stored cannot be read for now.")
        self.session.notices.add(message)

    def begin_storing(self, has_changes: bool) -> None:
        self._journal.begin_storing(has_changes)

    def end_storing(self) -> None:
        self._journal.end_storing()

    def note(self, changed_files: str) -> str:
        """Write a note of all that the browser has not stored. The files' paths come as JSON."""
        return self._journal.note(map(Path, msgspec.json.decode(changed_files)))

    def apply_note(self, note: str) -> None:
        """Make the changes that another tab has left in a note."""
        try:
            self._journal.apply_note(note)
        except (ValueError, zlib.error):
            self.session.notices.add(_("The last moves of a closed tab cannot be read."))

    def catch_up(self) -> None:
        """Make our writes again, now that the files are those that another tab has stored."""
        self._journal.write_again()

    def refresh(self) -> None:
        """Show what another tab has changed. That tab may be of another edition."""
        fit_settings(self.session, self.edition)
        self._app.stack.top.come_back()
