"""A player's results, in annexes/joueurs/<pseudo>.txt. The file is only ever appended to."""

import codecs
import datetime
import os
import re
import unicodedata
from pathlib import Path

from launcher import UserError, _

LONGEST_PSEUDO = 32
LARGEST_FILE = 16 * 1024 * 1024
TITLE = "Résultats de "
RESULT = re.compile(r"(\d{1,4})([/.-])(\d{1,2})\2(\d{1,4}) *:([^@]{1,200})@ *(\d{1,9})")
# What no file name may hold, or be, on one system or another. It is written as %2F and so on.
UNSAFE = re.compile(
    r'[<>:"/\\|?*%]|^\.|\.$|^(?=(con|prn|aux|nul|com[\d¹²³]|lpt[\d¹²³]|conin\$|conout\$) *(\.|$)).',
    re.IGNORECASE,
)
UTF_16 = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}

Score = tuple[int, str, str]  # points, word, date


class PlayerFile:
    def __init__(self, folder: Path, pseudo: str) -> None:
        self.pseudo = unicodedata.normalize("NFC", " ".join(pseudo.split()))
        if not (0 < len(self.pseudo) <= LONGEST_PSEUDO and self.pseudo.isprintable()):
            raise UserError(
                _("A nickname has 1 to {count} printable characters.").format(count=LONGEST_PSEUDO)
            )
        self.folder = folder / "annexes" / "joueurs"
        self._name = UNSAFE.sub(lambda match: f"%{ord(match[0]):02X}", self.pseudo) + ".txt"

    def _existing(self) -> list[Path]:
        """Linux can hold Zoé.txt beside zoé.txt: both are this player's."""
        return sorted(
            path for path in self.folder.glob("*") if _fold(path.name) == _fold(self._name)
        )

    def append(self, *added: str) -> Path:
        """Add these lines, if any. A new file first gets its title. May raise OSError."""
        from filelock import FileLock  # slow to import

        self.folder.mkdir(parents=True, exist_ok=True)
        with FileLock(self.folder.parent / ".lock", timeout=5):
            path = next(iter(self._existing()), self.folder / self._name)
            before = _read(path) if path.exists() else b""
            title = [] if any(map(str.strip, _lines(before))) else [TITLE + self.pseudo]
            if lines := [*title, *added]:
                with path.open("ab") as file:
                    file.write(_continuation(before, lines))
                    file.flush()
                    os.fsync(file.fileno())
        return path

    def add_win(self, word: str, points: int) -> None:
        self.append(f"{_written(datetime.date.today())}:{word}@{points}")

    def take_over(self, other: "PlayerFile") -> None:
        """Move another's lines, damaged ones too, to the end of this file."""
        if _fold(other._name) == _fold(self._name):
            return
        for path in other._existing():
            lines = [line for line in _lines(_read(path)) if line.strip() and not _is_title(line)]
            self.append(*lines)
            path.unlink()

    def delete(self) -> None:
        for path in self._existing():
            path.unlink()

    def read(self) -> tuple[list[Score], list[str]]:
        """The scores in the file's order, and a message for each damaged line."""
        scores, damaged = [], []
        for path in self._existing():
            for number, line in enumerate(_lines(_read(path)), 1):
                line = " ".join(line.split())
                if score := _score(line):
                    scores.append(score)
                elif line and not _is_title(line):
                    message = _(
                        "{file}, line {line}: not date:word@points. It is skipped and kept."
                    )
                    damaged.append(message.format(file=path.name, line=number))
        return scores, damaged


def _fold(text: str) -> str:
    return unicodedata.normalize("NFC", text.casefold())


def _is_title(line: str) -> bool:
    starts_so = _fold(line[:20]).startswith((TITLE.lower(), "resultats de "))
    return starts_so and not RESULT.search(line[-300:])  # a result may have been glued to it


def _written(date: datetime.date) -> str:
    return f"{date.day}/{date.month}/{date.year}"


def _read(path: Path) -> bytes:
    if path.stat().st_size > LARGEST_FILE:
        raise UserError(_("{file} is too large: the limit is 16 MB.").format(file=path))
    return path.read_bytes()


def _lines(data: bytes) -> list[str]:
    """Line by line rather than with read_text: one damaged byte must not spoil the others."""
    if data[:2] in UTF_16:
        data = data.decode("utf-16", errors="replace").encode()
    lines = data.removeprefix(codecs.BOM_UTF8).splitlines()
    return [line.decode(_encoding(line), errors="replace") for line in lines]


def _encoding(data: bytes) -> str:
    try:
        data.decode()
    except UnicodeDecodeError:
        return "cp1252"
    return "utf-8"


def _continuation(before: bytes, lines: list[str]) -> bytes:
    """New lines in the encoding and with the line ends that an editor may have given the file."""
    encoding = UTF_16.get(before[:2]) or _encoding(before.partition(b"\n")[0])
    line_end = "\r\n" if b"\r" in before else "\n"
    text = "".join(line + line_end for line in lines)
    if before and not before.endswith("\n".encode(encoding)):
        text = line_end + text
    padding = b"\0" * (len(before) % 2) if before[:2] in UTF_16 else b""
    try:
        return padding + text.encode(encoding)
    except UnicodeEncodeError:  # Greek in a Windows-1252 file: this one line is in UTF-8
        return text.encode()


def _score(line: str) -> Score | None:
    match = RESULT.fullmatch(line)
    if match is None or "\ufffd" in line or not match[5].strip().isprintable():
        return None
    day, month, year = int(match[1]), int(match[3]), int(match[4])
    if len(match[1]) == 4:  # 2019-03-31
        day, year = year, day
    try:
        date = datetime.date(year + 2000 if year < 100 else year, month, day)
    except ValueError:
        return None
    return int(match[6]), unicodedata.normalize("NFC", match[5].strip()), _written(date)
