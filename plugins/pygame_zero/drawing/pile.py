"""What stays on a surface: nothing clears it, but what can no longer be seen is forgotten."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Iterator

from launcher import _, format_number

from ..errors import ScriptError
from .marks import Mark, Sides

MOST_MARKS = 20_000  # that can be seen at once. Beyond this, the oldest vanish.
SPARE_MARKS = 1000  # so many may be added before the hidden ones are looked for
UNSEEN = 0.02  # what shows through less than this counts as hidden
COATS = 2  # so many layers of nearly opaque pictures hide what was drawn since the first one


class Pile:
    """The marks on a surface, from the oldest to the newest."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.marks: list[Mark] = []
        self.clip: Sides | None = None  # new marks are cut to this box
        self._limit = SPARE_MARKS
        self._old = 0  # at most so many of the marks are from earlier frames

    def add(self, mark: Mark) -> None:
        if self.clip:
            if not (part := mark.within(self.clip)):
                return
            mark = part
        self.marks.append(mark)
        if len(self.marks) > self._limit:
            self._tidy()

    def replace(self, marks: list[Mark]) -> None:
        self.marks, self._old = marks, 0

    def fill(self, marks: list[Mark]) -> None:
        """Add marks that hide the whole surface, or all of its clip."""
        if self.clip:
            for mark in marks:
                self.add(mark)
        else:
            self.replace(marks)

    def next_frame(self) -> None:
        self._old = len(self.marks)

    def to_paint(self) -> list[Mark]:
        """List the marks to paint. Those of a single frame are not worth sorting out."""
        return self.visible() if self._old else self.marks

    def visible(self) -> list[Mark]:
        """List the marks that can still be seen."""
        kept: list[Mark] = []
        nearly_hidden, coats = HiddenArea(self.width, self.height), 0
        for number, mark in self._unhidden():
            if coats >= COATS and number < self._old:
                return self._under_first_coat(number + 1) + kept[::-1]
            kept.append(mark)
            if mark.nearly_covers() and nearly_hidden.add(mark.sides()):
                nearly_hidden, coats = HiddenArea(self.width, self.height), coats + 1
        return kept[::-1]

    def _under_first_coat(self, count: int) -> list[Mark]:
        """Of the `count` oldest marks, list those that show through the first coat's holes."""
        coats = (number for number in range(count) if self.marks[number].nearly_covers())
        under = Pile(self.width, self.height)
        under.replace(self.marks[: next(coats, count)])
        return under.visible()

    def _unhidden(self) -> Iterator[tuple[int, Mark]]:
        """Go from the newest mark to the oldest, with its index, past those that others hide."""
        hidden = HiddenArea(self.width, self.height)
        # How much shows through the later copies of a mark, and through the veils on a box.
        through_copies: dict[Mark, float] = {}
        through_veils: dict[Sides, float] = {}
        for number in reversed(range(len(self.marks))):
            mark = self.marks[number]
            showing = through_copies.get(mark, 1)
            if showing < UNSEEN or hidden.holds(sides := mark.sides()):
                continue
            if not (strength := mark.strength()):
                continue
            yield number, mark
            through_copies[mark] = showing * (1 - strength)
            if cover := mark.cover():
                through_veils[sides] = through_veils.get(sides, 1) * (1 - cover)
                if through_veils[sides] < UNSEEN and hidden.add(sides):
                    return

    def _tidy(self) -> None:
        """Forget what is hidden, and then the oldest marks if there are still too many."""
        new = len(self.marks) - self._old
        self.marks = self.visible()
        if len(self.marks) > MOST_MARKS:
            if new > MOST_MARKS:
                message = _("More than {number} things are drawn at once: Borne cannot show them.")
                raise ScriptError(message.format(number=format_number(MOST_MARKS)))
            del self.marks[1 : 1 - MOST_MARKS]  # the first is the background
        self._old = max(0, len(self.marks) - new)
        # Leave room for as many again, or a program that draws a lot is tidied at every frame.
        self._limit = min(2 * len(self.marks), MOST_MARKS * 5 // 4) + SPARE_MARKS


class HiddenArea:
    """The pixels of a surface that are covered.

    Rows that are alike make a band. Each band is a number, with one bit for each covered column.
    """

    def __init__(self, width: int, height: int) -> None:
        self._width, self._height = width, height
        self._tops = [0]
        self._bands = [0]
        self._full = (1 << width) - 1
        self._rows_left = height  # those that are not wholly covered

    def holds(self, sides: Sides) -> bool:
        """Tell whether every pixel of a box is covered, or off the surface."""
        left, top, right, bottom = sides
        if right <= 0 or bottom <= 0 or left >= self._width or top >= self._height:
            return True
        first = bisect_right(self._tops, top) - 1 if top > 0 else 0
        if not self._bands[first]:
            return False
        columns = self._columns(math.floor(left), math.ceil(right))
        for band in range(first, bisect_left(self._tops, bottom)):
            if self._bands[band] & columns != columns:
                return False
        return True

    def add(self, sides: Sides) -> bool:
        """Cover a box, and tell whether the whole surface now is."""
        left, top, right, bottom = map(round, sides)
        columns = self._columns(left, right)
        tops, bands = self._tops, self._bands
        for band in range(self._split(top), self._split(bottom)):
            if bands[band] != self._full:
                bands[band] |= columns
                if bands[band] == self._full:
                    end = tops[band + 1] if band + 1 < len(tops) else self._height
                    self._rows_left -= end - tops[band]
        return not self._rows_left

    def _columns(self, left: int, right: int) -> int:
        left, right = max(0, left), min(self._width, right)
        return (1 << right) - (1 << left) if left < right else 0

    def _split(self, row: int) -> int:
        """Have a band start at this row, and give its number."""
        if row >= self._height:
            return len(self._tops)
        band = bisect_left(self._tops, row)
        if row > 0 and (band == len(self._tops) or self._tops[band] != row):
            self._tops.insert(band, row)
            self._bands.insert(band, self._bands[band - 1])
        return band
