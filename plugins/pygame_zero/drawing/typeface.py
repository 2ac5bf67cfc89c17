"""The measures of fonts. A text is laid out from them, so it takes the same room everywhere."""

import struct
from functools import lru_cache
from pathlib import Path
from unicodedata import east_asian_width, normalize

from msgspec import Struct

from launcher import Canvas, _

from ..errors import ScriptError

# The widths of the letters from " " to "~", in thousandths of the size, in fonts like Arial.
BOLD_WIDTHS = """
    278 333 474 556 556 889 722 238 333 333 389 584 278 333 278 278 556 556 556 556 556 556 556 556
    556 556 333 333 584 584 584 611 975 722 722 722 722 667 611 778 722 278 556 722 611 833 722 778
    667 778 722 667 611 722 667 944 667 667 611 333 278 333 584 556 333 556 611 556 611 556 333 611
    611 278 278 556 278 889 611 611 611 611 389 556 333 611 556 778 556 556 500 389 280 389 584
"""
REGULAR_WIDTHS = """
    278 278 355 556 556 889 667 191 333 333 389 584 278 333 278 278 556 556 556 556 556 556 556 556
    556 556 278 278 584 584 584 556 1015 667 667 722 722 667 611 778 722 278 500 667 556 833 722
    778 667 778 722 667 611 722 667 944 667 667 611 278 278 278 469 556 333 556 556 500 556 556 278
    556 556 222 222 500 222 833 556 556 556 556 333 500 278 556 500 722 500 500 500 334 260 334 584
"""
FONT_ENDINGS = (".ttf", ".otf")
OTHER_WIDTH = 0.6  # times the size: that of an unknown letter, and of a typewriter's
TYPEWRITERS = ("mono", "courier", "consol")


class Typeface(Struct, frozen=True, eq=False):
    """A font's measures, as shares of its size."""

    widths: dict[str, float]
    ascent: float  # from the top of a line to its baseline
    height: float
    spacing: float  # from one line to the next
    file: str | None = None  # None for Borne's usual font
    bold: bool = False
    shrink: float = 1  # pygame draws its own font smaller than it is asked to

    def width_of(self, letter: str) -> float:
        if letter in self.widths:
            return self.widths[letter]
        if east_asian_width(letter) in "WF":
            return 1
        return self.widths.get(normalize("NFD", letter)[0], OTHER_WIDTH)


def _widths(table: str) -> dict[str, float]:
    return {chr(code): int(width) / 1000 for code, width in enumerate(table.split(), ord(" "))}


DEFAULT = Typeface(_widths(BOLD_WIDTHS), 0.8, 1, 1.09, bold=True, shrink=0.6875)
SYSTEM = Typeface(_widths(REGULAR_WIDTHS), 0.905, 1.117, 1.15)
SYSTEM_BOLD = Typeface(DEFAULT.widths, 0.905, 1.117, 1.15, bold=True)
TYPEWRITER = Typeface({}, 0.833, 1.133, 1.133)


def system_typeface(name: object, bold: bool) -> Typeface:
    """Give what stands for one of the computer's fonts, which differ from one to the next."""
    if not name:
        return DEFAULT
    if any(word in str(name).lower() for word in TYPEWRITERS):
        return TYPEWRITER
    return SYSTEM_BOLD if bold else SYSTEM


def own_typeface(folder: Path, file: str) -> Typeface:
    """Measure a TTF or OTF file in the program's folder."""
    return _measured(folder, file, (folder / file).stat().st_mtime_ns)


@lru_cache(maxsize=32)
def _measured(folder: Path, file: str, changed: int) -> Typeface:
    try:
        Canvas(1, 1, folder).text("", 0, 0, font=file)  # this says what is wrong with a file
        return _read((folder / file).read_bytes(), file)
    except ValueError as error:
        raise ScriptError(str(error)) from None
    except (struct.error, LookupError, ZeroDivisionError):
        raise ScriptError(_("The font “{file}” is damaged.").format(file=file)) from None


def _read(data: bytes, file: str) -> Typeface:
    """Read a font's measures from the tables that OpenType specifies."""
    (count,) = struct.unpack_from(">4xH", data)
    tables = dict(struct.iter_unpack(">4s4xI4x", data[12 : 12 + 16 * count]))
    (units,) = struct.unpack_from(">18xH", data, tables[b"head"])
    ascent, descent, gap, glyphs = struct.unpack_from(">4x3h24xH", data, tables[b"hhea"])
    advances = struct.unpack_from(">" + "H2x" * glyphs, data, tables[b"hmtx"])
    numbers = _glyph_numbers(data, tables[b"cmap"])
    widths = {letter: advances[min(glyph, glyphs - 1)] / units for letter, glyph in numbers.items()}
    height = ascent - descent
    return Typeface(widths, ascent / units, height / units, (height + gap) / units, file)


def _glyph_numbers(data: bytes, cmap: int) -> dict[str, int]:
    """Read which glyph each letter has, from the subtable of format 4 that most fonts have."""
    (count,) = struct.unpack_from(">2xH", data, cmap)
    offsets = struct.unpack_from(">" + "4xI" * count, data, cmap + 4)
    starts = [cmap + offset for offset in offsets if data.startswith(b"\0\4", cmap + offset)]
    if not starts:
        return {}
    (length,) = struct.unpack_from(">6xH", data, starts[-1])  # of each of the four lists, in bytes
    numbers, next_code = {}, 0
    for at in range(starts[-1] + 14, starts[-1] + 14 + length, 2):
        places = at, at + 2 + length, at + 2 + 2 * length, at + 2 + 3 * length
        last, first, delta, jump = (int.from_bytes(data[place : place + 2]) for place in places)
        for code in range(max(first, next_code), last + 1):
            place = places[3] + jump + 2 * (code - first)
            glyph = int.from_bytes(data[place : place + 2]) if jump else code
            if glyph and (glyph := (glyph + delta) % 0x10000):
                numbers[chr(code)] = glyph
        next_code = max(next_code, last + 1)
    return numbers
