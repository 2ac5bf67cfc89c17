"""One TOML file: read it, or change it and keep all else that the user typed."""

import codecs
import os
import re
import tomllib
import zlib
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any

from launcher.contract.errors import UserError
from launcher.contract.files import replace_file
from launcher.contract.settings import as_typed
from launcher.contract.translation import _
from launcher.storage.text import KB, read_text

if TYPE_CHECKING:
    from tomlkit import TOMLDocument

LIMIT = 256 * KB
LOCK_SECONDS = 3
MOST_DOTS = 200  # in a line: tomllib's cost grows with the square of those in a key
Address = tuple[str, ...]  # ("catch", "controls") is [catch.controls]; () is the top of the file
# Texts and comments are matched whole, so that a word inside one is not taken for a value.
PIECES = re.compile(
    r"""
      "{3} (?: \\[\s\S]? | [^\\] )*? (?: "{3,5} | \Z )  # a text of several lines
    | '{3} [\s\S]*? (?: '{3,5} | \Z )
    | " (?: \\. | [^"\\\n] )* "?                       # a text of one line
    | ' [^'\n]* '?
    | \# .*                                           # a comment
    | [\w-]+                                          # a bare word
    """,
    re.VERBOSE,
)


def read_toml(path: Path) -> dict[str, Any]:
    return _parse(path, _with_toml_booleans(_text(path)))


def is_untouched(path: Path) -> bool:
    """Whether the file is still as `write_defaults` left it, or is not there."""
    first_line, _end, rest = _text(path).partition("\n")
    return first_line.endswith(_checksum(rest)) or not os.path.lexists(path)


def _checksum(text: str) -> str:
    """Give the checksum that ends a file's first line, by which an edit is noticed."""
    return f"({zlib.crc32(text.encode()):08x})"


def write_defaults(path: Path, fill: Callable[["TOMLDocument"], None]) -> None:
    """Write a tomlkit document that `fill` makes, unless the file holds something of the user's."""
    with _editing(path) as tomlkit:
        if is_untouched(path):
            document = tomlkit.document()
            fill(document)
            text = "\n" + document.as_string()
            note = _("Borne keeps this file up to date until you change it.")
            replace_file(path, f"# {note} {_checksum(text)}\n{text}".encode())


def change_toml(
    path: Path, change: Callable[["TOMLDocument"], None], changed: Collection[Address]
) -> None:
    """Apply `change` to the file's tomlkit document.

    It raises UserError if the file is broken, or if a key outside `changed` would not stay.
    """
    with _editing(path) as tomlkit:
        text = _with_toml_booleans(_text(path))
        must_stay = {
            key: value
            for key, value in _leaves(_parse(path, text))
            if not any(key[: len(address)] == address for address in changed)
        }
        try:
            document = tomlkit.parse(text)
            change(document)
            text = document.as_string()
            # tomlkit can put a new table between dotted keys, which then belong to it.
            after = dict(_leaves(tomllib.loads(text)))
            if not must_stay.items() <= after.items():
                raise ValueError
        except (tomlkit.exceptions.TOMLKitError, ValueError, RecursionError):
            message = _(
                "{file} is left as it is: to change it here, write each table under its [name]."
            )
            raise UserError(message.format(file=path)) from None
        # The file keeps the line ends and the byte order mark that its editor gave it.
        before = path.read_bytes() if path.exists() else b""
        if b"\r" in before:
            text = text.replace("\n", "\r\n")
        mark = codecs.BOM_UTF8 if before.startswith(codecs.BOM_UTF8) else b""
        replace_file(path, mark + text.encode())


@contextmanager
def _editing(path: Path) -> Iterator[ModuleType]:
    """Keep other launchers from writing in the file's folder, and give the tomlkit module."""
    import tomlkit  # these two are slow to import, and only needed to write
    from filelock import FileLock

    path.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(path.with_name(".lock"), timeout=LOCK_SECONDS):
        yield tomlkit


def _leaves(table: dict[str, Any], address: Address = ()) -> Iterator[tuple[Address, str]]:
    """Go through every value that is not a table, with its address in lower case."""
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _leaves(value, (*address, key.lower()))
        else:
            yield (*address, key.lower()), as_typed(value)


def _text(path: Path) -> str:
    return read_text(path, LIMIT) if os.path.exists(path) else ""


def _with_toml_booleans(text: str) -> str:
    """Put True and False, as Python spells them, in the lower case that TOML asks for."""

    def mended(piece: re.Match[str]) -> str:
        return piece[0].lower() if piece[0].lower() in ("true", "false") else piece[0]

    return PIECES.sub(mended, text)


def _parse(path: Path, text: str) -> dict[str, Any]:
    """Parse TOML, or raise a UserError that names the line and says how to mend it."""
    too_deep = _("it is nested too deeply")
    for number, line in enumerate(text.split("\n"), 1):
        if line.count(".") > MOST_DOTS and not line.lstrip().startswith("#"):
            raise _broken(path, too_deep, number)
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise _broken(path, too_deep) from None
    except ValueError as error:
        reason, number = _reason_and_line(str(error), text)
        line = text.split("\n")[number - 1]
        raise _broken(path, _advice(line, reason) or reason, number) from None


def _reason_and_line(message: str, text: str) -> tuple[str, int]:
    """Take the reason and the line out of tomllib's message. Python 3.14 gives them apart."""
    reason, _separator, place = message.partition(" (at ")
    number = re.search(r"line (\d+)", place)
    return reason, int(number[1]) if number else text.rstrip().count("\n") + 1


def _advice(line: str, reason: str) -> str:
    """Say how to mend a line that tomllib has refused, if its mistake is a usual one."""
    value = line.partition("=")[2].partition("#")[0].strip()
    if reason.startswith(("Cannot overwrite", "Cannot declare")):
        return _("this name is already given above: keep only one")
    if "\xa0" in line or "\u202f" in line:
        return _("replace the no-break space with a plain one")
    if value.lower() in ("vrai", "faux", "yes", "no", "oui", "non"):
        return _("write true or false")
    if "\\" in value:
        return _("put a path in 'single quotes'")
    if re.fullmatch(r"\d+,\d+", value):
        return _("write a decimal point, not a comma")
    if re.match(r"(true|false|[\d.]+)\s*[\s;,]", value):
        return _("write nothing after the value, or put # before it")
    if value[:1].isalpha() or value.startswith(("“", "«", "‘", "/")):
        return _('put a text in "straight quotes"')
    return ""


def _broken(path: Path, reason: object, line: int | None = None) -> UserError:
    place = _("{file}, line {line}").format(file=path, line=line) if line else path
    message = _("{place}: {reason}. The file is left as it is, and not used.")
    return UserError(message.format(place=place, reason=reason))
