"""The fonts in a plugin's folder."""

from functools import cache, lru_cache
from pathlib import Path
from unicodedata import normalize

from launcher.contract.drawing.shapes import Font
from launcher.contract.files import own_file
from launcher.contract.translation import _

FONT_ENDINGS = (".ttf", ".otf")
UNSEEN = str.maketrans("\t", " ", "\r\N{SOFT HYPHEN}")  # a tab is a space, and the others vanish
# A web page has no Pillow. It fills this with why each file is no font, or with "" if it is one.
KNOWN_FONTS: dict[Path, str] = {}
_refused: dict[Font, str] = {}  # why the window could not paint with each


@lru_cache(maxsize=1024)
def font_for(folder: str, name: str, text: str) -> Font:
    """Find a font in a plugin's folder. Raise ValueError if it cannot write this text."""
    font = _own_font(folder, name)
    if font in _refused:
        raise ValueError(_refused[font])
    if font.path not in KNOWN_FONTS:
        from launcher.contract.drawing.font_file import check_letters  # Pillow is slow to load

        check_letters(font, letters_of(text))
    return font


@cache  # an entry is small, and to forget one would be to read its file again
def _own_font(folder: str, name: str) -> Font:
    try:
        path = own_file(folder, name)
    except ValueError:
        message = _('there is no font {name} in the plugin\'s folder: name a file, as "title.ttf"')
        raise ValueError(message.format(name=repr(name))) from None
    if problem := font_problem(path):
        raise ValueError(problem)
    return Font(path, path.stat().st_mtime_ns)


def font_problem(path: Path) -> str:
    """Say why a file cannot be used as a font, or give "" if it can."""
    if path in KNOWN_FONTS:
        return KNOWN_FONTS[path]
    from launcher.contract.drawing.font_file import USUAL_LETTERS, check_letters

    try:
        check_letters(Font(path, path.stat().st_mtime_ns), USUAL_LETTERS)
    except ValueError as error:
        return str(error)
    return ""


def letters_of(text: str) -> str:
    """Give a text as it is drawn: each accent joined to its letter, and nothing UNSEEN."""
    return normalize("NFC", text).translate(UNSEEN)


def refuse_font(font: Font, problem: str) -> None:
    """Have the next view that uses a font fail at its own line, unless the file has changed."""
    _refused[font] = problem
    forget_own_fonts()


def forget_own_fonts() -> None:
    """Empty the caches, so that each font is read from its file again."""
    _own_font.cache_clear()
    font_for.cache_clear()
