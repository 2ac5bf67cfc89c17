"""The starting files that a teacher puts in the workshop with --from. None of them is run."""

import base64
import io
import os
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path

from launcher.contract.drawing.maps.layout import TILED_ENDINGS
from launcher.contract.encoding import decode
from launcher.contract.errors import UserError
from launcher.contract.translation import labelled
from launcher.host.plugin_paths import source_at
from launcher.loading.catalog import Catalog, plugin_path
from launcher.loading.neighbours import is_source
from launcher.loading.scripts import MAIN, script_at
from launcher.storage.text import MB, read_bytes
from launcher.storage.unpacker import is_clutter, name_of
from launcher.web.packing.file_names import composed
from launcher.web.packing.plugin_files import MEDIA_ENDINGS, PluginFiles, files_under, is_private
from launcher.web.workshop.project_rules import (
    MOST_MEGABYTES,
    path_problem,
    size_problem,
    source_problem,
)
from launcher.web.workshop.starters import starters_in

TO_PICK_FROM = (*MEDIA_ENDINGS, *TILED_ENDINGS, ".tsx", ".tsj")  # taken even if no code names them
EXCERPT_LINES = 9


class TeachersProject:
    """A file, a folder or a zip, of which each pupil may start a copy."""

    def __init__(self, path: Path, catalog: Catalog) -> None:
        source, given = source_at(path), plugin_path(path)
        self.name = name_of(given if given.is_dir() else Path(given.stem))
        self._folder = source if source.is_dir() else source.parent
        around = sorted(_files_around(source, catalog))
        # Sources come first, since the next step parses them.
        self._refuse_unfit_sources(filter(self._has_a_place, files_under(source)))
        named = PluginFiles(source, other_plugins=catalog.plugins)
        media = [file for file in around if file.suffix.lower() in TO_PICK_FROM]
        spare = [file for file in media if not is_private(file)]
        taken = set(filter(self._has_a_place, [*named.taken, *spare])) - set(named.scores)
        self.taken = sorted(taken)
        self.left_out = sorted({*around, *named.taken, *named.left_out} - taken)
        self._main = source if source.is_file() else _main_file(source)
        _refuse(path, size_problem(self.taken))
        self._refuse_unfit_sources(self.taken)
        self._refuse_unfit_paths()

    def _has_a_place(self, file: Path) -> bool:
        """Tell whether a project can hold a file: one that lies above it, or in env/, it cannot."""
        return not any(map(is_clutter, self.path_of(file).split("/")))  # ".." counts as clutter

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

    def _refuse_unfit_sources(self, files: Iterable[Path]) -> None:
        for file in filter(is_source, files):
            _refuse(self.shown(file), source_problem(file))

    def _refuse_unfit_paths(self) -> None:
        paths = [self.path_of(file) for file in self.taken]
        for index, file in enumerate(self.taken):
            _refuse(self.shown(file), path_problem(paths[index], paths[:index]))


def _refuse(name: object, problem: str) -> None:
    """Raise UserError if there is a problem. Else each pupil would meet it, on picking the card."""
    if problem:
        raise UserError(labelled(name, problem))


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
