"""Copies files, folders and zips into a scratch folder, within limits."""

import os
import re
import shutil
import stat
import unicodedata
import zlib
from pathlib import Path, PureWindowsPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from launcher.contract.errors import UserError, shortened
from launcher.contract.translation import _

MOST_MEGABYTES = 100  # in one hand-in
MOST_FILES = 2000  # in one hand-in, where a folder counts as a file
MOST_FOLDERS_DEEP = 20
MOST_ZIPS_DEEP = 3
PUPILS_IN_A_CLASS = 20  # a zip of the whole class may hold so many times more than a hand-in
CLUTTER = ("__macosx", "__pycache__", "venv", "env", "site-packages", "thumbs.db", "desktop.ini")
CODE_PAGES = ("cp850", "cp1252")  # Windows names the files of a zip in the first
WORD = re.compile(r"(?:[A-Za-z]|[^\x00-\x7f°])+")  # letters, and what may be one, but "n°" is usual
ENCRYPTED, UTF_8 = 0x1, 0x800  # flags of a zip's member
DAMAGE = (BadZipFile, EOFError, NotImplementedError, ValueError, zlib.error)


def is_clutter(name: str) -> bool:
    return name.startswith(".") or name.lower() in CLUTTER


def is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and path.is_file()


def entries_of(folder: Path) -> list[Path]:
    return [path for path in sorted(folder.iterdir()) if not is_clutter(path.name)]


def name_of(path: Path) -> str:
    """Give a file's name with its accents, whichever system wrote it."""
    return _decoded(os.fsencode(path.name))


def _decoded(name: bytes) -> str:
    """Decode a name of which a zip may not give the encoding: UTF-8, or a Windows code page."""
    try:
        return unicodedata.normalize("NFC", name.decode())
    except UnicodeDecodeError:
        readings = [name.decode(code_page, "replace") for code_page in CODE_PAGES]
        return min(readings, key=_count_garbled_words)  # the first, if they are as good


def _count_garbled_words(text: str) -> int:
    """Count the words such as "M³ller" and "ZoÚ", which hold a sign or a stray capital."""
    return sum(
        not (word.isalpha() and (word.islower() or word.isupper() or word.istitle()))
        for word in WORD.findall(text)
    )


class Unpacker:
    """Copies and unzips, and counts all that it writes. A whole class has `times` the limits."""

    def __init__(self, times: int = 1) -> None:
        self.most_files, self.most_megabytes = times * MOST_FILES, times * MOST_MEGABYTES
        self._files = self._bytes = 0

    def copy(self, source: Path, target: Path, depth: int = 0) -> None:
        """Copy a file or a folder. A zip becomes a folder."""
        if depth and source.is_symlink():
            raise link_error(source.name)
        if is_zip(source):
            self.unzip_all(source, target)
        elif source.is_dir():
            self._count(0, depth)
            target.mkdir(parents=True, exist_ok=True)
            for path in entries_of(source):
                self.copy(path, target / name_of(path), depth + 1)
        elif source.is_file():
            self._count(source.stat().st_size, depth)
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, target)

    def unzip_all(self, source: Path, target: Path, nesting: int = 1) -> None:
        """Unpack a zip, and the zips that it holds."""
        check_nesting(nesting)
        for inner in filter(is_zip, self.unzip(source, target)):
            aside = inner.with_name(".packed") / inner.name
            aside.parent.mkdir(exist_ok=True)
            self.unzip_all(inner.replace(aside), inner, nesting + 1)

    def unzip(self, source: Path, target: Path) -> list[Path]:
        """Unpack a zip, and give the paths. Nothing is written unless all its members are allowed.

        A member cannot lie about its size: zipfile reads no more than that.
        """
        try:
            with ZipFile(source) as archive:
                members = {self._path_of(member, source): member for member in archive.infolist()}
                members.pop((), None)
                target.mkdir(parents=True, exist_ok=True)
                for parts, member in members.items():
                    path = target.joinpath(*parts)
                    is_folder = member.filename.endswith(("/", "\\"))
                    (path if is_folder else path.parent).mkdir(parents=True, exist_ok=True)
                    if not is_folder:
                        with archive.open(member) as packed, path.open("wb") as file:
                            shutil.copyfileobj(packed, file)
        except DAMAGE as error:
            reason = shortened(error)
            if isinstance(error, BadZipFile):  # the usual case, whose own words are in English
                reason = _("it is damaged, or is no zip")
            message = _("{file} cannot be unpacked: {reason}.")
            raise UserError(message.format(file=source.name, reason=reason)) from None
        return [target.joinpath(*parts) for parts in members]

    def _path_of(self, member: ZipInfo, source: Path) -> tuple[str, ...]:
        """Check a member, and give its folders and its name. Clutter has none."""
        raw = member.orig_filename.encode("utf-8" if member.flag_bits & UTF_8 else "cp437")
        name = _decoded(raw)
        path = PureWindowsPath(name)  # it knows both slashes, and drives
        names_a_drive = any(PureWindowsPath(part).drive for part in path.parts)
        if path.anchor or ".." in path.parts or names_a_drive:
            raise UserError(_("The path {file} leads out of its zip.").format(file=shortened(name)))
        if any(map(is_clutter, path.parts)):
            return ()
        if stat.S_ISLNK(member.external_attr >> 16):
            raise link_error(name)
        if member.flag_bits & ENCRYPTED:
            raise UserError(_("{file} needs a password.").format(file=source.name))
        # zipfile unpacks the other kinds in one piece, which a tiny file can make gigabytes long.
        if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            message = _("{file} is a rare kind of zip: make it again with your system's own tool.")
            raise UserError(message.format(file=source.name))
        self._count(member.file_size, len(path.parts))
        return path.parts

    def _count(self, size: int, depth: int) -> None:
        self._files += 1
        self._bytes += size
        if self._files > self.most_files:
            raise UserError(_("It holds more than {count} files.").format(count=self.most_files))
        if self._bytes > self.most_megabytes * 10**6:
            raise UserError(_("It holds more than {count} MB.").format(count=self.most_megabytes))
        if depth > MOST_FOLDERS_DEEP:
            message = _("Its folders lie more than {count} deep.")
            raise UserError(message.format(count=MOST_FOLDERS_DEEP))


def check_nesting(zips: int) -> None:
    """Refuse so many zips inside one another, if they are too many."""
    if zips > MOST_ZIPS_DEEP:
        raise UserError(_("Its zips lie more than {count} deep.").format(count=MOST_ZIPS_DEEP))


def reason_for(error: UserError | OSError, name: str) -> str:
    """Say why the file or folder of this name could not be copied."""
    if isinstance(error, UserError):
        return str(error)
    message = _("{file} cannot be read: {reason}.")
    return message.format(file=Path(error.filename or name).name, reason=error.strerror or error)


def link_error(name: str) -> UserError:
    return UserError(_("{file} is a link: hand in the file itself.").format(file=shortened(name)))
