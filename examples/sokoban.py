"""Sokoban: a mode with levels that open in order, a camera that follows the player, and undo."""

from launcher import Canvas, Context, Game, Level, Mode, Model, Ranking, _, hookimpl, palette

STEPS = {"up": (0, 1), "down": (0, -1), "left": (-1, 0), "right": (1, 0)}
TILE, GLIDE_SECONDS = 56, 0.1
ROOMS = {  # rows from the top: # is a wall, $ a crate, . a goal, and @ the player
    "First push": "#######/#     #/#@ $ .#/#     #/#######",
    "Round the corner": "#######/#.   ##/# #$  #/#   $ #/#. # @#/#######",
    "Three in a row": "########/#   #  #/# $  $ #/## #$  #/# ...@ #/#      #/########",
    "The long hall": "##############/#   ###   #  #/#@$     $   .#/#   ### #   .#/##############",
}


class Sokoban(Model):
    ranking = Ranking(lowest_wins=True, unit="moves", wins_only=True)

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        rows = context.setup.split("/")[::-1]
        self.room = {(x, y): sign for y, row in enumerate(rows) for x, sign in enumerate(row)}
        self.walls, self.goals, self.crates = self.find("#"), self.find("."), self.find("$")
        self.player = self.came_from = self.find("@").pop()
        self.history: list[tuple[tuple[int, int], set[tuple[int, int]]]] = []

    def find(self, sign: str) -> set[tuple[int, int]]:
        return {cell for cell in self.room if self.room[cell] == sign}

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


def draw(game: Sokoban, canvas: Canvas) -> None:
    (from_x, from_y), (x, y) = game.came_from, game.player
    to_go = max(0, 1 - canvas.since / GLIDE_SECONDS)
    here_x, here_y = x + (from_x - x) * to_go, y + (from_y - y) * to_go
    with canvas.camera(here_x, here_y, zoom=TILE):  # inside, a square measures 1
        for (x, y), sign in game.room.items():
            color = palette.OUTLINE if sign == "#" else palette.PANEL
            canvas.rect(x - 0.48, y - 0.48, 0.96, 0.96, color, radius=0.08)
            if sign == ".":
                canvas.circle(x, y, 0.2, palette.GREEN, outline=0.07)
        for x, y in sorted(game.crates):
            color = palette.GREEN if (x, y) in game.goals else palette.GOLD
            canvas.rect(x - 0.42, y - 0.42, 0.84, 0.84, color, radius=0.1)
            canvas.rect(x - 0.3, y - 0.3, 0.6, 0.6, "#00000050", outline=0.06)
        canvas.circle(here_x, here_y, 0.38, palette.BLUE)
        for side in (-0.13, 0.13):
            canvas.circle(here_x + side, here_y + 0.08, 0.06, palette.BACKGROUND)
    canvas.rect(0, 436, 640, 44, palette.RAISED)
    canvas.text(_("Moves: {moves}").format(moves=game.score), 20, 458, 20, bold=True)


@hookimpl
def borne_games() -> list[Game]:
    keys = {action: [action.title()] for action in STEPS} | {"undo": ["Backspace", "U"]}
    about = "Push each crate onto a green ring."
    return [Game("sokoban", "Sokoban", Sokoban, draw, description=about, controls=keys)]


@hookimpl
def borne_modes() -> list[Mode]:
    levels = []
    for number, (title, room) in enumerate(ROOMS.items(), 1):
        levels.append(Level(f"room{number}", title, setup=room))
    return [Mode("rooms", "Rooms", "sokoban", levels=levels, in_order=True)]
