"""The language that the user's system is set to."""

import os
import re
import sys
from contextlib import suppress
from pathlib import Path

# The environment variables that may name a language. The first that is set decides.
VARIABLES = ("BORNE_LANGUAGE", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
LANGUAGE_BITS = 0x3FF  # of Windows' number for a language; the other bits tell the country
FRENCH_ON_WINDOWS = 0x0C


def system_language() -> str:
    """Return "fr" if the user's system is in French, and else "en"."""
    name = _language_in_variables() or _language_in_preferences()
    is_french = re.match(r"fr(ench)?(?![a-z])", name.lower())  # as in "fr_CA" or "French_France"
    return "fr" if is_french else "en"


def _language_in_variables() -> str:
    for variable in VARIABLES:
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
