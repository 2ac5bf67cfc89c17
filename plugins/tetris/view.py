"""The picture of a round of Tetris: the field in the middle, and a panel on each side."""

from functools import cache

from launcher import Canvas, Ranking, _, palette

from .bloc import Color
from .model import Tetris
from .modern import Modern
from .scoring import Clear
from .timing import TICKS_PER_SECOND

FIELD_WIDTH, FIELD_HEIGHT = 340, 484  # at most, with the rows shown above it
ROWS_ABOVE = 2
PANEL_WIDTH, GAP = 130, 16
SMALL, LARGE = 13, 20
FLASH_TICKS, NAME_TICKS = 15, 90
GRID = "#222a3f"


class Layout:
    def __init__(self, game: Tetris, canvas: Canvas) -> None:
        self.size = min(FIELD_WIDTH / game.width, FIELD_HEIGHT / (game.height + ROWS_ABOVE), 40)
        self.width, self.height = game.width * self.size, game.height * self.size
        self.left = (canvas.width - self.width) / 2
        self.bottom = (canvas.height - self.height - ROWS_ABOVE * self.size) / 2 + 4

    def corner(self, x: int, y: int) -> tuple[float, float]:
        return self.left + x * self.size, self.bottom + y * self.size


def draw(game: Tetris, canvas: Canvas) -> None:
    layout = Layout(game, canvas)
    draw_field(game, canvas, layout)
    if not game.over:
        draw_falling(game, canvas, layout)
    left, right = layout.left - GAP - PANEL_WIDTH, layout.left + layout.width + GAP
    if isinstance(game, Modern):
        draw_pieces(game, canvas, _("Hold"), [game.held], left, dimmed=not game.can_hold)
    draw_pieces(game, canvas, _("Next"), list(game.queue), right)
    draw_figures(game, canvas, left)
    if game.last_clear and not game.over:
        draw_clear(game, canvas, layout, *game.last_clear)


@cache
def lighter(color: Color) -> Color:
    red, green, blue = (part + (255 - part) * 2 // 5 for part in color)
    return red, green, blue


def draw_cell(canvas: Canvas, x: float, y: float, size: float, color: Color) -> None:
    canvas.rect(x + 0.5, y + 0.5, size - 1, size - 1, lighter(color), radius=size / 7)
    canvas.rect(x + size / 9, y + size / 9, size * 7 / 9, size * 7 / 9, color, radius=size / 12)


def draw_field(game: Tetris, canvas: Canvas, layout: Layout) -> None:
    left, bottom, width, height = layout.left, layout.bottom, layout.width, layout.height
    for x in range(1, game.width):
        canvas.rect(*layout.corner(x, 0), 0.5, height, GRID)
    for y in range(1, game.height + 1):
        canvas.rect(*layout.corner(0, y), width, 0.5, GRID)
    canvas.rect(left - 3, bottom - 3, width + 6, 3, palette.OUTLINE)
    for wall in (left - 3, left + width):
        canvas.rect(wall, bottom, 3, height, palette.OUTLINE)
    for x, y, color in game.grille.remplies():
        draw_cell(canvas, *layout.corner(x, y), layout.size, color)


def draw_falling(game: Tetris, canvas: Canvas, layout: Layout) -> None:
    cells, color, size = game.bloc.cases(), game.bloc.getCouleur(), layout.size
    if isinstance(game, Modern) and game.settings.ghost:
        drop = game.grille.chute(cells)
        for x, y in cells:
            left, bottom = layout.corner(x, y - drop)
            canvas.rect(left + 1, bottom + 1, size - 2, size - 2, color, radius=3, outline=1.5)
    for x, y in cells:
        draw_cell(canvas, *layout.corner(x, y), size, color)


def draw_pieces(
    game: Tetris,
    canvas: Canvas,
    title: str,
    kinds: list[str | None],
    left: float,
    dimmed: bool = False,
) -> None:
    """A panel that hangs from the top, with a piece under the other."""
    size, top, middle = 18, 452, left + PANEL_WIDTH / 2
    height = 40 + 54 * len(kinds)
    canvas.rect(left, top - height, PANEL_WIDTH, height, palette.PANEL, radius=10)
    canvas.text(
        title, middle, top - 18, SMALL, palette.MUTED, align="center", width=PANEL_WIDTH - 10
    )
    for row, kind in enumerate(kinds):
        if kind:
            bloc = game.new_bloc(kind)
            xs, ys = zip(*bloc.cases(), strict=True)
            x0 = middle - (min(xs) + max(xs) + 1) * size / 2
            y0 = top - 60 - 54 * row - (min(ys) + max(ys) + 1) * size / 2
            color = (90, 98, 120) if dimmed else bloc.getCouleur()
            for x, y in bloc.cases():
                draw_cell(canvas, x0 + x * size, y0 + y * size, size, color)


def draw_figures(game: Tetris, canvas: Canvas, left: float) -> None:
    mode = game.mode
    tenths = game.ticks * 10 // TICKS_PER_SECOND  # a steadier figure is easier to read
    shown = mode.ticks * 10 // TICKS_PER_SECOND - tenths if mode.ticks else tenths
    figures = {
        _("Points"): game.points,
        _("Level"): game.level,
        _("Lines"): f"{game.lines} / {mode.lines}" if mode.lines else game.lines,
        _("Time"): Ranking(unit="ms").format(shown * 100)[:-1],
        _("Pieces a second"): f"{10 * game.pieces / max(10, tenths):.2f}",
    }
    middle, room = left + PANEL_WIDTH / 2, PANEL_WIDTH - 10
    canvas.rect(left, 12, PANEL_WIDTH, 334, palette.PANEL, radius=10)
    canvas.text(_(game.ranking.table), middle, 326, SMALL, palette.GOLD, align="center", width=room)
    for row, (label, value) in enumerate(figures.items()):
        y = 288 - 57 * row
        canvas.text(label, middle, y, SMALL, palette.MUTED, align="center", width=room)
        canvas.text(value, middle, y - 22, LARGE, align="center", bold=True, width=room)


def draw_clear(
    game: Tetris, canvas: Canvas, layout: Layout, clear: Clear, rows: list[int], tick: int
) -> None:
    age = game.ticks - tick
    if age < FLASH_TICKS:
        for y in rows:
            white = (255, 255, 255, 230 * (FLASH_TICKS - age) // FLASH_TICKS)
            canvas.rect(*layout.corner(0, y), layout.width, layout.size, white)
    if age < NAME_TICKS:
        x = layout.left + layout.width + GAP
        for row, name in enumerate(names_of(clear)):
            canvas.text(
                name, x, 116 - 28 * row, LARGE, palette.GOLD, bold=True, width=canvas.width - x - 8
            )


def names_of(clear: Clear) -> list[str]:
    lines = ["", _("Single"), _("Double"), _("Triple"), _("Tetris")][clear.lines]
    spin = {"": "", "mini": _("Mini T-spin"), "full": _("T-spin")}[clear.spin]
    names = [
        f"{spin} {lines}".strip() if spin or clear.lines > 1 else "",
        _("Back-to-back") if clear.back_to_back else "",
        _("Combo × {count}").format(count=clear.combo) if clear.combo else "",
        _("Perfect clear") if clear.perfect else "",
    ]
    return [name for name in names if name]
