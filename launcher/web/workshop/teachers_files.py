"""The starting files that a teacher puts in the workshop with --from. None of them is run."""

import base64
import io
import os
import zipfile
from collections.abc import Iterator
from pathlib import Path

from launcher.contract.drawing.maps.layout import TILED_ENDINGS
from launcher.contract.encoding import decode
from launcher.contract.errors import UserError
from launcher.contract.translation import _, labelled
from launcher.host.plugin_paths import source_at
from launcher.loading.catalog import Catalog, plugin_path
from launcher.loading.neighbours import is_source
from launcher.loading.scripts import MAIN, script_at
from launcher.storage.text import MB, read_bytes
from launcher.storage.unpacker import name_of
from launcher.web.packing.file_names import composed
from launcher.web.packing.plugin_files import MEDIA_ENDINGS, PluginFiles, files_under, is_private
from launcher.web.workshop.starters import starters_in

MOST_FILES, MOST_MEGABYTES = 500, 50  # as in any project: see page/file-rules.js
TO_PICK_FROM = (*MEDIA_ENDINGS, *TILED_ENDINGS, ".tsx", ".tsj")  # taken even if no code names them
EXCERPT_LINES = 9


class TeachersProject:
    """A file, a folder or a zip, of which each pupil may start a copy."""

    def __init__(self, path: Path, catalog: Catalog) -> None:
        source, given = source_at(path), plugin_path(path)
        self.name = name_of(given if given.is_dir() else Path(given.stem))
        self._folder = source if source.is_dir() else source.parent
        named = PluginFiles(source, other_plugins=catalog.plugins)
        around = set(_files_around(source, catalog))
        spare = {f for f in around if f.suffix.lower() in TO_PICK_FROM and not is_private(f)}
        # A module that lies above a folder would have no place in a project.
        taken = {file for file in named.taken if file.is_relative_to(self._folder)} | spare
        self.taken = sorted(taken)
        self.left_out = sorted({*around, *named.taken, *named.left_out} - taken)
        self._main = source if source.is_file() else _main_file(source)
        self._refuse_if_too_large(path)

    def path_of(self, file: Path) -> str:
        """Give a file's path in the project."""
        return composed(Path(os.path.relpath(file, self._folder)).as_posix())

    def shown(self, file: Path) -> str:
        """Name a file for the teacher, who may have given several projects."""
        return f"{self.name}/{self.path_of(file)}"

    def facts(self) -> dict[str, str]:
        """Give what the choice screen needs. It opens the zip as it would a pupil's."""
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w") as archive:
            for file in self.taken:
                content = read_bytes(file, MOST_MEGABYTES * MB)
                archive.writestr(zipfile.ZipInfo(self.path_of(file)), content, zipfile.ZIP_DEFLATED)
        lines = decode(read_bytes(self._main)).text.splitlines()[:EXCERPT_LINES]
        return {
            "name": self.name,
            "excerpt": "\n".join(lines),
            "zip": base64.b64encode(packed.getvalue()).decode(),
        }

    def _refuse_if_too_large(self, path: Path) -> None:
        if len(self.taken) > MOST_FILES:
            reason = _("It holds more than {count} files.").format(count=MOST_FILES)
            raise UserError(labelled(path, reason))
        if sum(file.stat().st_size for file in self.taken) > MOST_MEGABYTES * MB:
            reason = _("It holds more than {count} MB.").format(count=MOST_MEGABYTES)
            raise UserError(labelled(path, reason))


def _files_around(source: Path, catalog: Catalog) -> Iterator[Path]:
    """Give a folder's files or, for a script of one file, those of its images/ and the like."""
    if source.is_dir():
        yield from files_under(source)
    elif script_at(source, catalog):
        for starter in starters_in(catalog):
            for name in starter.folders.names():
                if not (folder := source.parent / name).is_symlink():
                    yield from files_under(folder)


def _main_file(folder: Path) -> Path:
    sources = sorted(filter(is_source, folder.iterdir()))
    return next((file for file in sources if file.name in (MAIN, "__init__.py")), sources[0])
