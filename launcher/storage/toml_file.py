"""One TOML file: read it, or change it and keep all else that the user typed."""

import codecs
import os
import re
import tomllib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from launcher.contract.errors import UserError
from launcher.contract.translation import _
from launcher.storage.text import KB, read_text, replace_file

LIMIT = 256 * KB
DEEPEST = 16
LOCK_SECONDS = 3
# tomllib's cost grows with the square of the number of dots in a key.
DEEP_KEY = re.compile(
    rf"""^(?:(?:"[^"\n]*"|'[^'\n]*'|[^.=#"'\n])*+\.){{{DEEPEST}}}""", re.MULTILINE
)


def read_toml(path: Path) -> dict[str, Any]:
    return _parse(path, _text(path))


def change_toml(path: Path, change: Callable[[Any], None]) -> None:
    """Apply `change` to the file's tomlkit document. A broken file raises UserError."""
    import tomlkit  # these two are slow to import, and only needed to write
    from filelock import FileLock
    from tomlkit.exceptions import TOMLKitError

    path.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(path.with_name(".lock"), timeout=LOCK_SECONDS):
        text = _text(path)
        _parse(path, text)
        try:
            document = tomlkit.parse(text)
            change(document)
        except (TOMLKitError, RecursionError) as error:
            raise _broken(path, error) from None
        text = document.as_string()
        _parse(path, text)  # never write what could not be read back
        before = path.read_bytes() if path.exists() else b""
        if b"\r" in before:
            text = text.replace("\n", "\r\n")
        mark = codecs.BOM_UTF8 if before.startswith(codecs.BOM_UTF8) else b""
        replace_file(path, mark + text.encode())


def _text(path: Path) -> str:
    return read_text(path, LIMIT) if os.path.exists(path) else ""


def _parse(path: Path, text: str) -> dict[str, Any]:
    too_deep = _("it is nested too deeply")
    if DEEP_KEY.search(text):
        raise _broken(path, too_deep)
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise _broken(path, too_deep) from None
    except ValueError as error:
        reason, number = _split(str(error), text)
        line = text.split("\n")[number - 1]
        raise _broken(path, _advice(line) or reason, number) from None


def _split(message: str, text: str) -> tuple[str, int]:
    """tomllib's reason and line, which only its message holds before Python 3.14."""
    reason, _separator, place = message.partition(" (at ")
    number = re.search(r"line (\d+)", place)
    return reason, int(number[1]) if number else text.rstrip().count("\n") + 1


def _advice(line: str) -> str:
    value = line.partition("=")[2].partition("#")[0].strip()
    if value.lower() in ("true", "false", "vrai", "faux", "yes", "no", "oui", "non"):
        return _("write true or false, in lower case")
    if "\\" in value:
        return _("put a path in 'single quotes'")
    if re.fullmatch(r"\d+,\d+", value):
        return _("write a decimal point, not a comma")
    if value[:1].isalpha() or value.startswith(("“", "«", "‘", "/")):
        return _('put a text in "straight quotes"')
    return ""


def _broken(path: Path, reason: object, line: int | None = None) -> UserError:
    place = _("{file}, line {line}").format(file=path, line=line) if line else path
    message = _("{place}: {reason}. The file is left as it is, and not used.")
    return UserError(message.format(place=place, reason=reason))
