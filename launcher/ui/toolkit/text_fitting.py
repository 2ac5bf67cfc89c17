"""Wraps, shrinks and places a text. The front end says how wide its letters are."""

from bisect import bisect_left
from collections.abc import Callable
from functools import lru_cache

from launcher.contract.drawing.fonts import letters_of
from launcher.contract.drawing.shapes import ANCHORS, LINE_HEIGHT, MEASURED_SIZE, Text
from launcher.contract.player import short_name

SMALLEST, LARGEST = 4, 400  # a font's size, in pixels
SHRINK_AT_MOST = 0.65  # beyond this, a text is cut short instead
LONGEST_TEXT, LONGEST_LINE = 2000, 300  # characters
CAPITAL_HEIGHT = 0.72  # times the font's size
THIN_LETTERS, WIDE_LETTERS = " .,:;!'’()/-·fiîïjlrtI", "mwMWœŒ…—%@"
Measure = Callable[[str, int], float]  # the width of a line, in a font of so many pixels


class Label(Text, frozen=True):
    """A text of the launcher's own, which is cut short rather than shrunk below some size."""

    smallest: float
    is_centred: bool  # whether y is the middle of all its lines, and not of the first


def first_line(shape: Text, count: int) -> float:
    """Give the `line_number` of a text's first line, once it is known to have so many."""
    return (1 - count) / 2 if isinstance(shape, Label) and shape.is_centred else 0


def least_pixels(shape: Text, zoom: float) -> int:
    """Give the size that a text is not shrunk below, or 0 if it names none."""
    return pixels_of(shape.smallest, zoom) if isinstance(shape, Label) else 0


def pixels_of(size: float, zoom: float) -> int:
    """Give the font's size in pixels, or 0 if it would be too small to see."""
    return 0 if size * zoom < SMALLEST else min(round(size * zoom), LARGEST)


def baseline(size: int, line_number: float) -> int:
    """Give how many pixels a line's baseline is below its text's y. No font changes that."""
    return round(size * (CAPITAL_HEIGHT / 2 + line_number * LINE_HEIGHT))


def widening(shape: Text, zoom: float, width_of: Callable[[str], float]) -> float:
    """Give how many times wider a text's `stretch` makes it. `width_of` measures a line."""
    if not (shape.effects and shape.effects.stretch):
        return 1
    lines = letters_of(shape.text[:LONGEST_TEXT]).split("\n")
    return shape.effects.stretch * zoom / max(1, *map(width_of, lines))


def place_letters(
    shape: Text, zoom: float, width_of: Callable[[str], float]
) -> tuple[int, list[tuple[str, int, int]]]:
    """Lay out a text that has a plugin's font, with the width of each letter at MEASURED_SIZE.

    Give its size, and each letter with where it starts: so many pixels right of x and below y.
    """

    def measure(line: str, size: int) -> float:
        return sum(round(width_of(letter)) for letter in line) * size / MEASURED_SIZE

    width = shape.width * zoom if shape.width else None
    wanted_size = pixels_of(shape.size, zoom)
    size, lines = fit(letters_of(shape.text), wanted_size, width, max(1, shape.lines), measure)
    placed = []
    for number, line in enumerate(lines):
        x = -measure(line, size) * ANCHORS[shape.align]
        for letter in line:
            placed.append((letter, round(x), baseline(size, number)))
            x += measure(letter, size)
    return size, placed


def fit(
    text: str, pixels: int, width: float | None, most: int, measure: Measure, least: int = 0
) -> tuple[int, list[str]]:
    """Give the font size and the lines with which a text fits a width and `most` lines."""
    text = text[:LONGEST_TEXT]
    if width is None:
        return pixels, text.split("\n")
    size, smallest = pixels, max(1, least, round(pixels * SHRINK_AT_MOST))

    def should_fit(line: str) -> bool:
        """Estimate from the first size, which spares loading every size on the way down."""
        return measure(line, pixels) * size / pixels <= width

    def fits(line: str) -> bool:
        return measure(line, size) <= width

    def has_too_many_lines() -> bool:
        return len(_wrap(text, should_fit)) > most or len(_wrap(text, fits)) > most

    while size > smallest and has_too_many_lines():
        size -= 1
    lines = _wrap(text, fits)
    if len(lines) > most:
        lines = lines[: int(most) - 1]
        rest = _after(text, lines).replace("\n", " ")
        lines.append(_cut(rest, fits))
    return size, lines


def _after(text: str, lines: list[str]) -> str:
    """Give what is left of a text after its first few wrapped lines."""
    for line in lines:
        text = text.partition(line)[2] if line else text
    return text.strip()


def _cut(text: str, fits: Callable[[str], bool]) -> str:
    """Keep as much of a text's two ends as fits."""
    lengths = range(1, min(len(text), LONGEST_LINE) + 1)
    longest = bisect_left(lengths, True, key=lambda length: not fits(short_name(text, length)))
    return short_name(text, max(1, longest))


def likely_width(line: str, size: float, bold: bool = False) -> float:
    """Estimate a line's width, for a screen that must lay it out before any font is known."""
    thin, wide = sum(map(line.count, THIN_LETTERS)), sum(map(line.count, WIDE_LETTERS))
    capitals = sum(map(str.isupper, line))
    ems = 0.62 * len(line) - 0.28 * thin + 0.32 * wide + 0.08 * capitals
    return ems * size * (1.14 if bold else 1)


@lru_cache(maxsize=512)
def likely_lines(text: str, size: float, width: float, bold: bool = False) -> tuple[str, ...]:
    """Wrap a text by that estimate."""
    return tuple(_wrap(text[:LONGEST_TEXT], lambda line: likely_width(line, size, bold) <= width))


def lines_needed(text: str, size: float, width: float, bold: bool = False) -> int:
    return len(likely_lines(text, size, width, bold))


def likely_height(text: str, size: float, width: float) -> float:
    return lines_needed(text, size, width) * size * LINE_HEIGHT


def _wrap(text: str, fits: Callable[[str], bool]) -> list[str]:
    """Break a text into lines that fit, between words where that is possible."""
    lines = []
    for paragraph in text.split("\n"):
        if fits(paragraph):
            lines.append(paragraph)
            continue
        line = ""
        for word in paragraph.split(" "):
            if line and fits(f"{line} {word}"):
                line += " " + word
                continue
            lines += [line] if line else []
            line = ""
            for letter in [word] if fits(word) else word:  # a long path is cut anywhere
                if line and not fits(line + letter):
                    lines.append(line)
                    line = ""
                line += letter
        lines.append(line)
    return lines
