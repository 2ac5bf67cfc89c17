"""Beside the field: the hold, the queue, the figures, and the name of the last clear."""

from launcher import Box, Canvas, Ranking, _, palette

from .blocks import ACCENTS, Layout, draw_piece
from .model import Tetris
from .modern import Modern
from .motion import progress
from .puzzle import Puzzle
from .scoring import Clear
from .tally import SPLIT_LINES
from .timing import TICKS_PER_SECOND

WIDTH, GAP, TOP = 170, 22, 456
HEADING, PIECE_ROW, FIGURE_ROW = 26, 50, 30
NAME_TICKS = 90
GLASS, DARK = "#0c0c24f7", "#14102a"


def draw_panels(game: Tetris, canvas: Canvas, layout: Layout) -> None:
    left, right, top = layout.left - GAP - WIDTH, layout.left + layout.width + GAP, TOP
    if isinstance(game, Puzzle):
        draw_puzzle(game, canvas, left, right)
    else:
        if isinstance(game, Modern):
            draw_pieces(game, canvas, _("Hold"), [game.held or ""], left, not game.can_hold)
            top -= HEADING + PIECE_ROW + 24
        draw_figures(game, canvas, left, top)
    if game.queue:
        draw_pieces(game, canvas, _("Next"), list(game.queue)[: game.previews], right)
    landing = game.last_clear
    if landing and game.ticks - landing.tick < NAME_TICKS:
        swell = 8 * (1 - progress(game, canvas, landing, 0.15))
        for row, name in enumerate(names_of(landing.clear)):
            box = Box(right - swell, 122 - 35 * row, WIDTH + 2 * swell, 30)
            color = palette.TEXT if row else palette.GOLD
            canvas.rect(box.x, box.y, box.width, box.height, color, radius=15)
            write(canvas, name, right, box.center[1], 18, DARK)


def write(
    canvas: Canvas, text: object, left: float, y: float, size: int, color: str, lines: int = 1
) -> None:
    """Write a text in the middle of a panel, in bold if it is large."""
    middle, room = left + WIDTH / 2, WIDTH - 20
    canvas.text(
        text, middle, y, size, color, align="center", bold=size > 14, width=room, lines=lines
    )


def draw_card(
    game: Tetris, canvas: Canvas, title: str, left: float, top: float, height: float
) -> None:
    canvas.rect(left, top - height, WIDTH, height, GLASS, radius=10)
    canvas.rect(left, top - HEADING, WIDTH, HEADING, ACCENTS[game.goal], radius=10)
    write(canvas, title.upper(), left, top - HEADING / 2, 15, DARK)


def draw_pieces(
    game: Tetris, canvas: Canvas, title: str, kinds: list[str], left: float, dimmed: bool = False
) -> None:
    draw_card(game, canvas, title, left, TOP, HEADING + PIECE_ROW * len(kinds) + 12)
    for row, kind in enumerate(kinds):
        middle = TOP - HEADING - 6 - PIECE_ROW * (row + 0.5)
        if not kind:
            write(canvas, _("Keep a piece for later"), left, middle, 12, palette.MUTED)
        else:
            draw_piece(canvas, game.new_bloc(kind), left + WIDTH / 2, middle, 20, dimmed)


def clock(ticks: int) -> str:
    """Write a time in tenths of a second: a steadier figure is easier to read."""
    return Ranking(unit="ms").format(ticks * 10 // TICKS_PER_SECOND * 100)[:-1]


def figures_of(game: Tetris) -> tuple[list[tuple[str, object]], float]:
    """Give the figures to show, the main two first, and how near the goal is, from 0 to 1."""
    goal = game.goal
    points, level = (_("Points"), game.points), (_("Level"), game.level)
    time, pace = (_("Time"), clock(game.ticks)), (_("Pieces a second"), game.pace)
    lines = _("Lines"), f"{game.lines} / {goal.lines}" if goal.lines else game.lines
    if goal.garbage:
        left = game.garbage_left()
        return [(_("Rows to dig"), left), time, lines, pace], 1 - left / goal.garbage
    if goal.ticks:
        time = _("Time left"), clock(goal.ticks - game.ticks)
        return [time, points, lines, level, pace], game.ticks / goal.ticks
    if goal.lines and goal.timed:
        left = max(0, goal.lines - game.lines)
        return [(_("Lines left"), left), time, pace], game.lines / goal.lines
    done = game.lines / goal.lines if goal.lines else game.lines % 10 / 10  # or to the next level
    return [points, lines, level, time, pace], done


def draw_figures(game: Tetris, canvas: Canvas, left: float, top: float) -> None:
    (first, second, *others), done = figures_of(game)
    rows = [(label, value, palette.TEXT) for label, value in others]
    for index, split in enumerate(game.tally.splits):
        gap, label = game.tally.gap(index), _("{count} lines")
        color = {"-": palette.GREEN, "+": palette.RED, "": palette.TEXT}[gap[:1]]
        time = gap or Ranking(unit="ms").format(split)
        rows.append((label.format(count=SPLIT_LINES * (index + 1)), time, color))
    draw_card(game, canvas, _(game.ranking.table), left, top, 196 + FIGURE_ROW * len(rows))
    write(canvas, first[0], left, top - 44, 13, palette.MUTED)
    write(canvas, first[1], left, top - 76, 38, palette.TEXT)
    canvas.rect(left + 14, top - 114, WIDTH - 28, 8, palette.RAISED, radius=4)
    if done > 0:
        length = max(8, (WIDTH - 28) * min(1, done))
        canvas.rect(left + 14, top - 114, length, 8, ACCENTS[game.goal], radius=4)
    write(canvas, second[0], left, top - 135, 13, palette.MUTED)
    write(canvas, second[1], left, top - 161, 26, palette.TEXT)
    for row, (label, value, color) in enumerate(rows):
        y = top - 203 - FIGURE_ROW * row
        canvas.text(label, left + 12, y, 12, palette.MUTED, width=92)
        canvas.text(value, left + WIDTH - 12, y, 15, color, align="right", bold=True, width=56)


def draw_puzzle(game: Puzzle, canvas: Canvas, left: float, right: float) -> None:
    plan = game.plan
    draw_card(game, canvas, _(plan.title or "Puzzles"), left, TOP, 250)
    write(canvas, plan.goal_in_words(), left, TOP - 54, 21, palette.GOLD, lines=2)
    write(canvas, _("Pieces left"), left, TOP - 120, 13, palette.MUTED)
    write(canvas, len(plan.pieces) - game.pieces, left, TOP - 151, 38, palette.TEXT)
    write(canvas, _("Time"), left, TOP - 196, 13, palette.MUTED)
    write(canvas, clock(game.ticks), left, TOP - 221, 22, palette.TEXT)
    if plan.tip:
        x, top = (left, TOP - 262) if len(plan.pieces) > 1 else (right, TOP)
        draw_card(game, canvas, _("Tip"), x, top, 124)
        write(canvas, _(plan.tip), x, top - 46, 14, palette.TEXT, lines=4)


def names_of(clear: Clear) -> list[str]:
    """Name all that is notable in a clear, such as "Tetris" and "Back-to-back"."""
    lines = ["", _("Single"), _("Double"), _("Triple"), _("Tetris")][clear.lines]
    spin = {"": "", "mini": _("Mini T-spin"), "full": _("T-spin")}[clear.spin]
    names = [
        f"{spin} {lines}".strip() if spin or clear.lines > 1 else "",
        _("Back-to-back") if clear.back_to_back else "",
        _("Combo × {count}").format(count=clear.combo) if clear.combo else "",
        _("Perfect clear") if clear.perfect else "",
    ]
    return [name for name in names if name]
