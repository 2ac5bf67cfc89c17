"""Keeps a player's file safe from odd names, from editors and from two games at once.

It is only ever appended to. What its lines say is in classes.py.
"""

import datetime
import os
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from launcher import UserError, _, decode, read_bytes

LONGEST_PSEUDO = 32
LARGEST_FILE = 16 * 1024 * 1024
DATE = r"(\d{1,4})([/.-])(\d{1,2})\2(\d{1,4})"
RESULT = re.compile(DATE + r" *:[^@]{1,200}@ *\d")
# What no file name may hold, or be, on one system or another. It is written as %2F and so on.
UNSAFE = re.compile(
    r'[<>:"/\\|?*%]|^\.|\.$|^(?=(con|prn|aux|nul|com[\d¹²³]|lpt[\d¹²³]|conin\$|conout\$) *(\.|$)).',
    re.IGNORECASE,
)


class PlayerFile:
    """The file of one player's results, in annexes/joueurs."""

    def __init__(self, folder: Path, pseudo: str) -> None:
        from filelock import FileLock  # slow to import

        self.pseudo = unicodedata.normalize("NFC", " ".join(pseudo.split()))
        if not (0 < len(self.pseudo) <= LONGEST_PSEUDO and self.pseudo.isprintable()):
            raise UserError(
                _("A nickname has 1 to {count} printable characters.").format(count=LONGEST_PSEUDO)
            )
        self.folder = folder / "annexes" / "joueurs"
        self.lock = FileLock(self.folder.parent / ".lock", timeout=5)
        self._name = UNSAFE.sub(lambda match: f"%{ord(match[0]):02X}", self.pseudo) + ".txt"

    def existing_paths(self) -> list[Path]:
        """List this player's files. Linux can hold both Zoé.txt and zoé.txt."""
        name = _caseless(self._name)
        return sorted(path for path in self.folder.glob("*") if _caseless(path.name) == name)

    @property
    def path(self) -> Path:
        """The file that is written to."""
        existing = self.existing_paths()
        return existing[0] if existing else self.folder / self._name

    def is_blank(self) -> bool:
        return not any(line.strip() for line in lines_of(self.path))

    def append(self, *lines: str) -> None:
        with self.lock, self.path.open("ab") as file:
            file.write(_continuation(_read(self.path), lines))
            file.flush()
            os.fsync(file.fileno())


def lines_of(path: Path) -> Iterator[str]:
    """Yield a file's lines. Each is decoded by itself, so that a damaged one spoils no other."""
    data = _read(path)
    encoding = _encoding_of(data)
    mark = data[:2] if encoding.startswith("utf-16") else b""  # `decode` knows UTF-16 by it
    line_ends = b"|".join(end.encode(encoding) for end in ("\r\n", "\r", "\n"))
    for line in re.split(line_ends, data.removeprefix(mark)):
        yield decode(mark + line).text if line else ""


def is_title(line: str) -> bool:
    """Whether a line is a file's title, "Résultats de …", and nothing more."""
    line = " ".join(line.split())
    starts_as_title = _caseless(line[:20]).startswith(("résultats de ", "resultats de "))
    return starts_as_title and not RESULT.search(line[-300:])  # a result may have been glued to it


def read_date(text: str) -> datetime.date | None:
    """Read 31/3/2019, also as someone may have retyped it: 31.03.19, 2019-03-31."""
    match = re.fullmatch(DATE, text)
    if match is None:
        return None
    day, month, year = int(match[1]), int(match[3]), int(match[4])
    if len(match[1]) == 4:
        day, year = year, day
    try:
        return datetime.date(year + 2000 if year < 100 else year, month, day)
    except ValueError:
        return None


def _caseless(text: str) -> str:
    return unicodedata.normalize("NFC", text.casefold())


def _read(path: Path) -> bytes:
    return read_bytes(path, LARGEST_FILE) if path.exists() else b""


def _encoding_of(data: bytes) -> str:
    """Find a file's encoding from its start alone: damage further on would mislead `decode`."""
    marked = decode(data[:2] + b"  ").encoding  # a mark counts only with a character after it
    return marked if marked.startswith("utf-16") else decode(data.partition(b"\n")[0]).encoding


def _continuation(before: bytes, lines: tuple[str, ...]) -> bytes:
    """Encode new lines to match the file, whose encoding and line ends an editor may change."""
    encoding = _encoding_of(before)
    line_end = "\r\n" if b"\r" in before else "\n"
    text = "".join(line + line_end for line in lines)
    if before and not before.endswith("\n".encode(encoding)):
        text = line_end + text
    cut_in_a_character = encoding.startswith("utf-16") and len(before) % 2 == 1
    try:
        return (b"\0" if cut_in_a_character else b"") + text.encode(encoding)
    except UnicodeEncodeError:  # Greek in a Windows-1252 file: this one line is in UTF-8
        return text.encode()
