"""The author's files as a page holds them: with no trace of their author, and within a limit."""

from pathlib import Path

from launcher.contract.drawing.fonts import font_problem
from launcher.contract.drawing.pictures import Measures
from launcher.contract.errors import UserError
from launcher.contract.translation import _
from launcher.loading.neighbours import is_source
from launcher.storage.text import MB
from launcher.web.edition import ROOT, Edition
from launcher.web.packing.conversions import (
    is_ogg,
    picture_without_notes,
    sound_for_page,
    without_home,
)
from launcher.web.packing.file_names import composed
from launcher.web.packing.libraries import Files
from launcher.web.packing.runtime import OGG_DECODER, Runtime

LIMIT = 100 * MB  # for all the plugins' files together
DECODER_FILE = "ogg-decoder.js"  # where decoding.js looks for it


class PackedFiles:
    """Converts and keeps each file of the author's. The edition learns of pictures and fonts."""

    def __init__(self, edition: Edition, runtime: Runtime) -> None:
        self._edition, self._runtime = edition, runtime
        self.files: Files = {}
        self.origins: dict[str, Path] = {}  # the author's file for each absolute path of the page
        self.reported: list[Path] = []  # the files that the author is told of
        self.warnings: list[str] = []
        self._size = 0  # in bytes

    def put(self, name: str, source: Path, data: bytes) -> None:
        """Put what `source` gives in the page, under a path that starts from ROOT."""
        name = composed(name)
        if not is_source(source):
            try:  # a page cannot measure a picture itself, and any file may be drawn as one
                self._edition.pictures[name], data = self._picture(source)
            except ValueError as error:
                self._edition.pictures[name] = str(error).replace(str(source), source.name)
            self._edition.fonts[name] = font_problem(source)
        if b"\0" not in data:  # it is a text
            data = without_home(data)
        self._size += len(data) - len(self.files.get(name, b""))
        if self._size > LIMIT:
            message = _("With {file}, the page's plugins hold over {count} MB.")
            raise UserError(message.format(file=source, count=LIMIT // MB))
        self.files[name] = data
        self.origins[f"{ROOT}/{name}"] = source

    def put_copy(self, name: str, source: Path, data: bytes) -> None:
        """Put in a file that a setting names. It may lie anywhere, so the author is told."""
        self.put(name, source, data)
        self.report(source.absolute())

    def report(self, file: Path) -> None:
        if file not in self.reported:
            self.reported.append(file)

    def playable(self, sound: Path) -> bytes:
        """Return a sound as the page holds it. For an Ogg file, also add the decoder."""
        try:
            data = self._sound(sound)
        except UserError as error:  # as in the window, the game goes on without it
            self.warnings.append(str(error))
            data = b""
        if is_ogg(data):
            self.files[DECODER_FILE] = self._runtime.read(OGG_DECODER)
        return data

    # The workshop replaces these two, since a browser has neither Pillow nor miniaudio.

    def _picture(self, file: Path) -> tuple[Measures, bytes]:
        """Return a picture's measures, and its bytes for a page. Raise ValueError if it is none."""
        from launcher.contract.drawing.picture_file import measures_of

        return measures_of(file), picture_without_notes(file)

    def _sound(self, file: Path) -> bytes:
        return sound_for_page(file)
