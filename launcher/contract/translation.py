"""The player's language, and texts translated into it.

Each plugin has its own translations, in locale/<language>.po.
"""

import os
import re
import sys
from contextlib import suppress
from functools import cache, lru_cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

from launcher.contract.encoding import decode
from launcher.contract.paths import caller_folder

if TYPE_CHECKING:
    from polib import POFile

# The environment variables that may name a language. The first that is set decides.
LANGUAGE_VARIABLES = ("BORNE_LANGUAGE", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
LANGUAGE_BITS = 0x3FF  # of Windows' number for a language; the other bits tell the country
FRENCH_ON_WINDOWS = 0x0C
LANGUAGES = ("en", "fr")
PLURAL_FORMS = {"en": "nplurals=2; plural=n != 1;", "fr": "nplurals=2; plural=n > 1;"}
DECIMAL_MARKS = {"en": ".", "fr": ","}
LAUNCHER_FOLDER = Path(__file__).absolute().parents[1]


def system_language() -> str:
    """Return "fr" if the user's system is in French, and else "en"."""
    name = _language_in_variables() or _language_in_preferences()
    is_french = re.match(r"fr(ench)?(?![a-z])", name.lower())  # as in "fr_CA" or "French_France"
    return "fr" if is_french else "en"


def _language_in_variables() -> str:
    for variable in LANGUAGE_VARIABLES:
        if name := os.environ.get(variable):
            return name
    return ""


def _language_in_preferences() -> str:
    """Ask the system, since Windows sets no variable, nor does macOS outside a terminal."""
    if sys.platform == "win32":
        import ctypes

        number = ctypes.windll.kernel32.GetUserDefaultUILanguage()
        return "fr" if number & LANGUAGE_BITS == FRENCH_ON_WINDOWS else ""
    if sys.platform == "darwin":
        import plistlib

        file = Path.home() / "Library" / "Preferences" / ".GlobalPreferences.plist"
        with suppress(OSError, ValueError, LookupError):  # none is chosen: English will do
            return str(plistlib.loads(file.read_bytes())["AppleLanguages"][0])
    return ""


_language = system_language()


def language() -> str:
    """Return the language of the screens: "en" or "fr"."""
    return _language


def set_language(code: str) -> None:
    """Change the language of the screens to "en" or "fr", or with "auto" to the system's."""
    global _language
    _language = system_language() if code == "auto" else code


def _(text: str) -> str:
    """Translate a text into the player's language, with the `locale` folder of your plugin.

    Fill it in afterwards, as in `_("Level {number}").format(number=3)`.
    """
    return translate(text, caller_folder(2))


def ngettext(singular: str, plural: str, count: int) -> str:
    """Translate the singular or the plural, as the count needs. In French, 0 is singular."""
    return load_translations(caller_folder(2), _language).ngettext(singular, plural, count)


def pgettext(context: str, text: str) -> str:
    """Translate a text that has two meanings. `context` is its `msgctxt` in the .po file."""
    return load_translations(caller_folder(2), _language).pgettext(context, text)


def translate(text: str, folder: Path) -> str:
    """Translate a text with the translations of the plugin in this folder."""
    if not text:  # gettext would answer with the file's header
        return text
    return load_translations(folder, _language).gettext(text)


class Phrase:
    """One of the launcher's texts, which is translated only when it is shown.

    So a message that is kept follows a change of language. A value that fills it in may be another
    phrase, an error that holds one, or a function to call.
    """

    def __init__(self, text: str, /, **values: object) -> None:
        self.text, self.values = text, values

    def format(self, **values: object) -> "Phrase":
        """Return the same text, filled in with these values instead."""
        return Phrase(self.text, **values)

    def __str__(self) -> str:
        values = {
            name: value() if callable(value) else value for name, value in self.values.items()
        }
        return translate(self.text, LAUNCHER_FOLDER).format(**values).strip()


@cache
def load_translations(folder: Path, code: str) -> NullTranslations:
    """Load a folder's translations into one language.

    A text that they lack is looked up in the launcher's own, so that "Left" is translated once. A
    broken file translates nothing; the `check` command says what is wrong with it.
    """
    texts = NullTranslations()
    with suppress(OSError, ValueError):
        file = folder / "locale" / f"{code}.po"
        texts = GNUTranslations(BytesIO(_compiled(file, file.read_bytes())))
    if folder != LAUNCHER_FOLDER:
        texts.add_fallback(load_translations(LAUNCHER_FOLDER, code))
    return texts


@lru_cache(maxsize=32)  # when the plugins are loaded again, only a changed file is parsed again
def _compiled(file: Path, _content: bytes) -> bytes:
    entries = read_po(file)
    # The file's header may be wrong or missing. We know its encoding and its language better.
    entries.metadata["Content-Type"] = "text/plain; charset=UTF-8"
    entries.metadata["Plural-Forms"] = PLURAL_FORMS[file.stem]
    entries.encoding = "utf-8"
    return entries.to_binary()


def read_po(path: Path) -> "POFile":
    """Read a file of translations. Raise OSError or ValueError if it is missing or broken."""
    text = decode(path.read_bytes()).text
    import polib  # only now: a plugin with no such file needs no parser

    # polib would take a text without quotes, and silently drop its first and last letters.
    if mistake := re.search(r'^msg(id|str) +[^"\s]', text, re.MULTILINE):
        line = text.count("\n", 0, mistake.start()) + 1
        raise ValueError(f"Quotes are missing (line {line})")
    return polib.pofile(text, encoding="utf-8")


def label_from_name(name: str) -> str:
    """Make a label from a name in the code: "soft_drop" gives "Soft drop"."""
    return name[:1].upper() + name[1:].replace("_", " ")


def format_number(number: float, places: int | None = None) -> str:
    """Write a number as the player's language does: 1.5 is "1,5" in French.

    It has this many decimal `places`, or by default as many as it needs. Use it in a view or in
    `stats()`, but never in the rules, which must not depend on the language.
    """
    text = str(number).removesuffix(".0") if places is None else f"{number:.{places}f}"
    return text.replace(".", DECIMAL_MARKS[_language])


def labelled(label: object, value: object) -> str:
    """Join a label and a value with a colon, which in French has a space before it."""
    return _("{label}: {value}").format(label=label, value=value)
