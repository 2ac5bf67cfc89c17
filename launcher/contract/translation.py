"""Texts in the player's language, from each plugin's own locale/<language>.po."""

import re
from contextlib import suppress
from functools import cache
from pathlib import Path

from launcher.contract.encoding import decode
from launcher.contract.origin import caller_folder
from launcher.contract.system_language import system_language

LANGUAGES = ("en", "fr")
LAUNCHER_FOLDER = Path(__file__).absolute().parents[1]


_language = system_language()


def language() -> str:
    """The language of the screens: "en" or "fr"."""
    return _language


def set_language(code: str) -> None:
    global _language
    _language = system_language() if code == "auto" else code


def _(text: str) -> str:
    """The text as the calling plugin translates it."""
    return translate(text, caller_folder(2))


def translate(text: str, folder: Path) -> str:
    return catalogue(str(folder), _language).get(text, text)  # a str is quicker to look up


@cache
def catalogue(folder: str | Path, code: str) -> dict[str, str]:
    """A folder's texts over the launcher's own, so that "Left" is translated once.

    A broken file translates nothing; the `check` command says what is wrong with it.
    """
    texts = {} if Path(folder) == LAUNCHER_FOLDER else catalogue(str(LAUNCHER_FOLDER), code)
    with suppress(OSError, ValueError):
        return texts | read_po(Path(folder, "locale", f"{code}.po"))
    return texts


def read_po(path: Path) -> dict[str, str]:
    text = decode(path.read_bytes())
    import polib  # English needs no file, and so no parser

    if unquoted := re.search(r'^msg(id|str) +[^"\s]', text, re.MULTILINE):  # polib would crop it
        number = text.count("\n", 0, unquoted.start()) + 1
        raise ValueError(f"Quotes are missing (line {number})")
    entries = polib.pofile(text, encoding="utf-8").translated_entries()
    return {entry.msgid: entry.msgstr for entry in entries}


def in_words(name: str) -> str:
    """A label made from a name: "soft_drop" gives "Soft drop"."""
    return name[:1].upper() + name[1:].replace("_", " ")
