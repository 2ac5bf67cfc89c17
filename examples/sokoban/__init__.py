"""Sokoban: levels that open in order, level files, a camera that follows the player, and undo."""

from launcher import Canvas, Context, Game, Mode, Model, Ranking, UserError, _, hookimpl, palette

from .levels import add_level, levels
from .notation import CRATES, GOALS, PLAYERS, WALLS, Cell, find, floor_around, mistake_in, signs_of

STEPS = {"up": (0, 1), "down": (0, -1), "left": (-1, 0), "right": (1, 0)}
SMALLEST_TILE, LARGEST_TILE, GLIDE_SECONDS = 28, 56, 0.1
WIDTH, HEIGHT = 640, 436  # of the canvas below its bar


class Sokoban(Model):
    ranking = Ranking(lowest_wins=True, unit="moves", wins_only=True)

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        rows = context.setup.split("/")[::-1]
        if mistake := mistake_in(rows):  # a challenge or a record may hold any text
            raise UserError(mistake[1])
        self.columns, self.rows = max(map(len, rows)), len(rows)
        room = signs_of(rows)
        self.walls, self.goals = find(room, WALLS), find(room, GOALS)
        self.crates = find(room, CRATES)
        self.player = self.came_from = find(room, PLAYERS).pop()
        self.floor = floor_around(self.player, room)
        self.history: list[tuple[Cell, set[Cell]]] = []

    def press(self, action: str) -> None:
        self.came_from = self.player
        if action in STEPS:
            self.walk(*STEPS[action])
        elif action == "undo" and self.history:
            self.player, self.crates = self.history.pop()
        self.score = len(self.history)
        if self.crates == self.goals:
            self.end(won=True)

    def walk(self, dx: int, dy: int) -> None:
        x, y = self.player
        ahead, beyond = (x + dx, y + dy), (x + 2 * dx, y + 2 * dy)
        if ahead in self.walls or (ahead in self.crates and beyond in self.walls | self.crates):
            return
        self.history.append((self.player, self.crates))
        self.context.sound("drop" if ahead in self.crates else "move")
        self.player = ahead
        self.crates = {beyond if crate == ahead else crate for crate in self.crates}


def middle_of_view(player: float, squares: int, in_sight: float) -> float:
    """Along one axis, follow the player as far as the room's edge. Centre a room that fits."""
    if squares <= in_sight:
        return (squares - 1) / 2
    return min(max(player, in_sight / 2 - 0.5), squares - in_sight / 2 - 0.5)


def draw(game: Sokoban, canvas: Canvas) -> None:
    (from_x, from_y), (x, y) = game.came_from, game.player
    to_go = max(0, 1 - canvas.since / GLIDE_SECONDS)
    here_x, here_y = x + (from_x - x) * to_go, y + (from_y - y) * to_go
    tile = max(SMALLEST_TILE, min(LARGEST_TILE, WIDTH // game.columns, HEIGHT // game.rows))
    view_x = middle_of_view(here_x, game.columns, WIDTH / tile)
    view_y = middle_of_view(here_y, game.rows, HEIGHT / tile) + (canvas.height - HEIGHT) / 2 / tile
    with canvas.camera(view_x, view_y, zoom=tile):  # inside, a square measures 1
        for x, y in sorted(game.walls | game.floor):
            color = palette.OUTLINE if (x, y) in game.walls else palette.PANEL
            canvas.rect(x - 0.48, y - 0.48, 0.96, 0.96, color, radius=0.08)
            if (x, y) in game.goals:
                canvas.circle(x, y, 0.2, palette.GREEN, outline=0.07)
        for x, y in sorted(game.crates):
            color = palette.GREEN if (x, y) in game.goals else palette.GOLD
            canvas.rect(x - 0.42, y - 0.42, 0.84, 0.84, color, radius=0.1)
            canvas.rect(x - 0.3, y - 0.3, 0.6, 0.6, "#00000050", outline=0.06)
        canvas.circle(here_x, here_y, 0.38, palette.BLUE)
        if game.player in game.goals:
            canvas.circle(here_x, here_y, 0.44, palette.GREEN, outline=0.07)
        for side in (-0.13, 0.13):
            canvas.circle(here_x + side, here_y + 0.08, 0.06, palette.BACKGROUND)
    canvas.rect(0, HEIGHT, WIDTH, 44, palette.RAISED)
    canvas.text(_("Moves: {moves}").format(moves=game.score), 20, 458, 25, bold=True)


@hookimpl
def borne_games() -> list[Game]:
    keys = {action: [action.title()] for action in STEPS} | {"undo": ["Backspace", "U"]}
    about = "Push each crate onto a green ring."
    return [Game("sokoban", "Sokoban", Sokoban, draw, description=about, controls=keys)]


@hookimpl
def borne_modes() -> list[Mode]:
    return [Mode("rooms", "Rooms", "sokoban", levels=levels, in_order=True, add_level=add_level)]
