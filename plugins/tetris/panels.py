"""Around a lone field: the hold, the queue, the figures, and a puzzle's goal."""

from launcher import Box, Canvas, Ranking, _, palette

from .blocks import ACCENTS, Layout
from .cards import GLASS, Cards
from .model import Tetris
from .modern import Modern
from .puzzle import Puzzle
from .timing import TICKS_PER_SECOND

WIDTH, GAP, TOP = 170, 22, 456  # of the panels on a computer
FIGURE_ROW = 30
Figure = tuple[str, object]  # a label and its value


def draw_panels(game: Tetris, canvas: Canvas, layout: Layout) -> None:
    """Draw the panels for a computer, which has room for every figure."""
    cards = Cards(game, canvas, ACCENTS[game.goal.title], 15)
    left, right, top = layout.left - GAP - WIDTH, layout.left + layout.width + GAP, TOP
    if isinstance(game, Puzzle):
        draw_puzzle(game, cards, left, right)
    else:
        if isinstance(game, Modern):
            hold = Box(left, TOP - 82, WIDTH, 82)
            cards.hold(hold)
            if not game.held:
                cards.write(_("Keep a piece for later"), hold, hold.y + 29, 12, palette.MUTED)
            top -= 94
        draw_figures(game, cards, left, top)
    draw_queue(cards, right, TOP, WIDTH, heading=30, step=50)
    cards.last_clear(Box(right, 16, WIDTH, 140))


def draw_upright_panels(game: Tetris, canvas: Canvas) -> None:
    """Draw one narrow column on the right of the field, and a puzzle's goal above both."""
    cards = Cards(game, canvas, ACCENTS[game.goal.title], 16)
    left, width, top = 258, 100, 536
    if isinstance(game, Puzzle):
        draw_goal(game, cards, Box(2, 436, 356, 100))
        top = 430
    elif isinstance(game, Modern):
        cards.hold(Box(left, top - 72, width, 72))
        top -= 78
    draw_queue(cards, left, top, width, heading=32, step=36)
    draw_main_figures(game, cards, Box(left, 4, width, 208 if isinstance(game, Puzzle) else 236))
    cards.last_clear(Box(left, 4, width, 236), lines=2)


def draw_sideways_panels(game: Tetris, canvas: Canvas, layout: Layout) -> None:
    """Draw few panels with large texts, for a phone on its side."""
    cards = Cards(game, canvas, ACCENTS[game.goal.title], 23)
    width, top = min(240, layout.left - GAP - 4), 490
    left, right = layout.left - GAP - width, layout.left + layout.width + GAP
    if isinstance(game, Puzzle):
        draw_goal(game, cards, Box(left, 250, width, 240))
    elif isinstance(game, Modern):
        cards.hold(Box(left, top - 110, width, 110))
    draw_queue(cards, right, top, width, heading=44, step=58)
    draw_main_figures(game, cards, Box(left, 10, width, 230 if isinstance(game, Puzzle) else 358))
    cards.last_clear(Box(right, 4, width, 148))


def draw_queue(cards: Cards, x: float, top: float, width: float, heading: int, step: int) -> None:
    """Draw the pieces to come, if there are any, on a card that is `step` higher for each."""
    if places := min(len(cards.game.queue), cards.game.previews):
        height = heading + step * places
        cards.queue(Box(x, top - height, width, height), places)


def clock(ticks: int) -> str:
    """Write a time in tenths of a second: a steadier figure is easier to read."""
    return Ranking(unit="ms").format(ticks * 10 // TICKS_PER_SECOND * 100)[:-1]


def figures_of(game: Tetris) -> tuple[list[Figure], float]:
    """Give the figures to show, the main two first, and how near the goal is, from 0 to 1."""
    goal = game.goal
    points, level = (_("Points"), game.points), (_("Level"), game.level)
    time, pace = (_("Time"), clock(game.ticks)), (_("Pieces a second"), game.pace)
    lines = _("Lines"), f"{game.lines} / {goal.lines}" if goal.lines else game.lines
    if isinstance(game, Puzzle):
        pieces = len(game.plan.pieces)
        return [(_("Pieces left"), pieces - game.pieces), time], game.pieces / pieces
    if goal.garbage:
        left = game.garbage_left()
        return [(_("Rows to dig"), left), time, lines, pace], 1 - left / goal.garbage
    if goal.ticks:
        time = _("Time left"), clock(goal.ticks - game.ticks)
        return [time, points, lines, level, pace], game.ticks / goal.ticks
    if goal.lines and goal.timed:
        left = max(0, goal.lines - game.lines)
        return [(_("Lines left"), left), time, *latest_split(game), pace], game.lines / goal.lines
    done = game.lines / goal.lines if goal.lines else game.lines % 10 / 10  # or to the next level
    return [points, lines, level, time, pace], done


def latest_split(game: Tetris) -> list[Figure]:
    """Give a sprint's latest split, as a gap if there is a best. The end screen lists them all."""
    splits = game.tally.splits
    if game.over or not splits:
        return []
    label = _("{count} lines").format(count=game.tally.split_lines * len(splits))
    return [(label, game.tally.gap(len(splits) - 1) or Ranking(unit="ms").format(splits[-1]))]


def color_of(value: object) -> str:
    """Give green for a gap ahead of the best, red for one behind it, and else the usual colour."""
    return {"-": palette.GREEN, "+": palette.RED}.get(str(value)[0], palette.TEXT)


def draw_progress(cards: Cards, box: Box, y: float, done: float) -> None:
    left, width = box.x + 12, box.width - 24
    cards.canvas.rect(left, y, width, 8, palette.RAISED, radius=4)
    if done > 0:
        cards.canvas.rect(left, y, max(8, width * min(1, done)), 8, cards.color, radius=4)


def draw_figures(game: Tetris, cards: Cards, left: float, top: float) -> None:
    (first, second, *others), done = figures_of(game)
    height = 196 + FIGURE_ROW * len(others)
    box = cards.card(_(game.ranking.table), Box(left, top - height, WIDTH, height))
    cards.write(first[0], box, top - 44, 13, palette.MUTED)
    cards.write(first[1], box, top - 76, 38, palette.TEXT)
    draw_progress(cards, box, top - 114, done)
    cards.write(second[0], box, top - 135, 13, palette.MUTED)
    cards.write(second[1], box, top - 161, 26, palette.TEXT)
    for row, (label, value) in enumerate(others):
        y, color = top - 203 - FIGURE_ROW * row, color_of(value)
        cards.canvas.text(label, left + 12, y, 12, palette.MUTED, width=92)
        cards.canvas.text(value, box.right - 12, y, 15, color, align="right", bold=True, width=56)


def draw_main_figures(game: Tetris, cards: Cards, box: Box) -> None:
    """Draw the first three figures, each value over its label, and how near the goal is."""
    figures, done = figures_of(game)
    figures, size = figures[:3], cards.size
    cards.canvas.rect(box.x, box.y, box.width, box.height, GLASS, radius=8)
    draw_progress(cards, box, box.top - 16, done)
    step = (box.height - 18) / len(figures)
    for row, (label, value) in enumerate(figures):
        y = box.top - 18 - step * (row + 0.5) + 1.1 * size
        cards.write(value, box, y, 1.45 * size, color_of(value))
        cards.write(label, box, y - 1.35 * size, size, palette.MUTED, lines=2)


def draw_goal(game: Puzzle, cards: Cards, box: Box) -> None:
    """Draw a puzzle's goal, and its tip under it."""
    room, size = cards.card(_(game.plan.title or "Puzzles"), box), cards.size
    cards.write(game.plan.goal_in_words(), room, room.top - size, size + 1, palette.GOLD)
    lines = int(room.height / size / 1.25) - 1
    cards.write(_(game.plan.tip), room, room.top - 2.4 * size, size, palette.TEXT, lines)


def draw_failure(game: Puzzle, canvas: Canvas) -> None:
    """Say why a puzzle has failed, over the top of its field."""
    size, why = 16 if canvas.height > canvas.width else 23, game.why_failed()
    cards, height = Cards(game, canvas, palette.RED, size), 6.4 * size
    room = cards.card(_("Not solved"), Box(canvas.width / 2 - 175, 428 - height, 350, height))
    cards.write(why[0].upper() + why[1:], room, room.top - size, size, palette.TEXT, lines=3)


def draw_puzzle(game: Puzzle, cards: Cards, left: float, right: float) -> None:
    plan = game.plan
    box = cards.card(_(plan.title or "Puzzles"), Box(left, TOP - 250, WIDTH, 250))
    cards.write(plan.goal_in_words(), box, TOP - 54, 21, palette.GOLD, lines=2)
    (pieces, time), _done = figures_of(game)
    cards.write(pieces[0], box, TOP - 120, 13, palette.MUTED)
    cards.write(pieces[1], box, TOP - 151, 38, palette.TEXT)
    cards.write(time[0], box, TOP - 196, 13, palette.MUTED)
    cards.write(time[1], box, TOP - 221, 22, palette.TEXT)
    if plan.tip:
        x, top = (left, TOP - 262) if len(plan.pieces) > 1 else (right, TOP)
        cards.card(_("Tip"), Box(x, top - 124, WIDTH, 124))
        words = Box(x + 7, top - 124, WIDTH - 14, 124)
        cards.write(_(plan.tip), words, top - 46, 14, palette.TEXT, lines=4)
