"""Texts in the player's language, from each plugin's own locale/<language>.po."""

import re
from contextlib import suppress
from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

from launcher.contract.encoding import decode
from launcher.contract.origin import caller_folder
from launcher.contract.system_language import system_language

if TYPE_CHECKING:
    from polib import POFile

LANGUAGES = ("en", "fr")
PLURAL_FORMS = {"en": "nplurals=2; plural=n != 1;", "fr": "nplurals=2; plural=n > 1;"}
DECIMAL_MARKS = {"en": ".", "fr": ","}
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


def ngettext(singular: str, plural: str, count: int) -> str:
    """The form that suits the count. In French, 0 takes the singular."""
    return catalogue(caller_folder(2), _language).ngettext(singular, plural, count)


def pgettext(context: str, text: str) -> str:
    """For a text with two meanings, which `msgctxt` tells apart."""
    return catalogue(caller_folder(2), _language).pgettext(context, text)


def translate(text: str, folder: Path) -> str:
    return text and catalogue(folder, _language).gettext(text)  # "" would give the file's header


class Phrase:
    """One of the launcher's texts, put into words only when it is shown, in the language of then.

    What fills it in may be another phrase, an error that holds one, or a function to call.
    """

    def __init__(self, text: str, /, **values: object) -> None:
        self.text, self.values = text, values

    def format(self, **values: object) -> "Phrase":
        return Phrase(self.text, **values)

    def __str__(self) -> str:
        values = {name: one() if callable(one) else one for name, one in self.values.items()}
        return translate(self.text, LAUNCHER_FOLDER).format(**values).strip()


@cache
def catalogue(folder: Path, code: str) -> NullTranslations:
    """A folder's texts over the launcher's own, so that "Left" is translated once.

    A broken file translates nothing; the `check` command says what is wrong with it.
    """
    texts = NullTranslations()
    with suppress(OSError, ValueError):
        entries = read_po(folder / "locale" / f"{code}.po")
        # Whatever its header says, or lacks: it is decoded by now, and its language is known.
        entries.metadata["Content-Type"] = "text/plain; charset=UTF-8"
        entries.metadata["Plural-Forms"] = PLURAL_FORMS[code]
        entries.encoding = "utf-8"
        texts = GNUTranslations(BytesIO(entries.to_binary()))
    if folder != LAUNCHER_FOLDER:
        texts.add_fallback(catalogue(LAUNCHER_FOLDER, code))
    return texts


def read_po(path: Path) -> "POFile":
    text = decode(path.read_bytes()).text
    import polib  # a plugin with no file needs no parser

    if unquoted := re.search(r'^msg(id|str) +[^"\s]', text, re.MULTILINE):  # polib would crop it
        number = text.count("\n", 0, unquoted.start()) + 1
        raise ValueError(f"Quotes are missing (line {number})")
    return polib.pofile(text, encoding="utf-8")


def in_words(name: str) -> str:
    """A label made from a name: "soft_drop" gives "Soft drop"."""
    return name[:1].upper() + name[1:].replace("_", " ")


def format_number(number: float, places: int | None = None) -> str:
    """The number as the player's language writes it: 1.5 is "1,5" in French.

    It has this many decimal `places`, or by default as many as it needs.
    """
    text = str(number).removesuffix(".0") if places is None else f"{number:.{places}f}"
    return text.replace(".", DECIMAL_MARKS[_language])


def labelled(label: object, value: object) -> str:
    """French has a space before the colon."""
    return _("{label}: {value}").format(label=label, value=value)
