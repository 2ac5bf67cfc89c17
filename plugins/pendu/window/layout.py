"""Where things are on the canvas: on a computer, and on a phone held either way."""

from typing import NamedTuple

from launcher import Box, Canvas

UPRIGHT_SIZE = (360, 560)


class Layout(NamedTuple):
    """The place of each part of the picture."""

    horizon: float  # where the desert stands
    title: Box
    hearts: Box
    board: Box  # behind the word and the clue
    tally: Box  # the points of a streak or a lesson
    word: Box
    message: Box
    clue: Box
    keys: Box
    columns: int  # of keys, unless the alphabet needs more
    rows: int
    first_button: Box
    second_button: Box
    bottom: Box  # the keys and the buttons, for what replaces them at the end
    text_size: int
    title_size: int


COMPUTER = Layout(
    horizon=200,
    title=Box(272, 460, 265, 28),
    hearts=Box(555, 460, 230, 28),
    board=Box(264, 200, 522, 250),
    tally=Box(275, 422, 500, 24),
    word=Box(275, 301, 500, 121),
    message=Box(275, 253, 500, 24),
    clue=Box(275, 204, 500, 44),
    keys=Box(30, 15, 600, 168),
    columns=9,
    rows=3,
    first_button=Box(640, 104, 146, 76),
    second_button=Box(640, 20, 146, 76),
    bottom=Box(14, 12, 772, 172),
    text_size=16,
    title_size=20,
)
SIDEWAYS = Layout(
    horizon=228,
    title=Box(252, 462, 330, 32),
    hearts=Box(590, 462, 200, 32),
    board=Box(244, 228, 550, 228),
    tally=Box(252, 426, 534, 28),
    word=Box(252, 323, 534, 103),
    message=Box(252, 290, 534, 32),
    clue=Box(252, 230, 534, 58),
    keys=Box(0, 2, 650, 219),
    columns=9,
    rows=3,
    first_button=Box(654, 115, 142, 100),
    second_button=Box(654, 8, 142, 100),
    bottom=Box(4, 6, 792, 210),
    text_size=21,
    title_size=22,
)
UPRIGHT = Layout(
    horizon=396,
    title=Box(140, 536, 218, 22),
    hearts=Box(146, 486, 208, 28),
    board=Box(4, 260, 352, 130),
    tally=Box(140, 514, 218, 22),
    word=Box(8, 320, 344, 68),
    message=Box(150, 404, 202, 72),
    clue=Box(10, 260, 340, 60),
    keys=Box(0, 0, 360, 200),
    columns=7,
    rows=4,
    first_button=Box(4, 204, 173, 50),
    second_button=Box(183, 204, 173, 50),
    bottom=Box(4, 4, 352, 250),
    text_size=15,
    title_size=16,
)


def layout_of(canvas: Canvas) -> Layout:
    if canvas.height > canvas.width:
        return UPRIGHT
    return SIDEWAYS if canvas.touch else COMPUTER


def three_buttons(layout: Layout) -> list[Box]:
    """Share the room of the two large buttons among three: in a row if upright, else a column."""
    first, second, gap = layout.first_button, layout.second_button, 5
    if layout is UPRIGHT:
        step = (second.right - first.x + gap) / 3
        return [
            Box(first.x + place * step, first.y, step - gap, first.height) for place in range(3)
        ]
    step = (first.top - second.y + gap) / 3
    return [Box(first.x, second.y + place * step, first.width, step - gap) for place in (2, 1, 0)]


def write(canvas: Canvas, text: object, box: Box, size: float, color: str) -> None:
    """Write a text from the top of a box, centred, on as many lines as the box can hold."""
    lines = max(1, int(box.height / size / 1.25))
    y = box.top - box.height / lines / 2
    canvas.text(text, box.center[0], y, size, color, align="center", width=box.width, lines=lines)
