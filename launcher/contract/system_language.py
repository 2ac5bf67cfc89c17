"""The language that the user's system is set to."""

import os
import re
import sys
from contextlib import suppress
from pathlib import Path

VARIABLES = ("BORNE_LANGUAGE", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
FRENCH_ON_WINDOWS = 0x0C  # the low bits of a language's number; the others tell the country


def system_language() -> str:
    """ "fr", or else "en". Windows sets no variable, nor does macOS outside a terminal."""
    name = next(filter(None, map(os.environ.get, VARIABLES)), None) or _from_preferences()
    return "fr" if re.match(r"fr(ench)?(?![a-z])", name.lower()) else "en"


def _from_preferences() -> str:
    if sys.platform == "win32":
        import ctypes

        number = ctypes.windll.kernel32.GetUserDefaultUILanguage()
        return "fr" if number & 0x3FF == FRENCH_ON_WINDOWS else ""
    if sys.platform == "darwin":
        import plistlib

        file = Path.home() / "Library" / "Preferences" / ".GlobalPreferences.plist"
        with suppress(OSError, ValueError, LookupError):  # none is chosen: English will do
            return str(plistlib.loads(file.read_bytes())["AppleLanguages"][0])
    return ""
