"""Towers of Hanoi: drag and drop in a turn-based game, with a disc that glides into place."""

from typing import Annotated

from msgspec import Struct

from launcher import Canvas, Context, Game, Model, Ranking, _, hookimpl, palette, setting

PEG_X, FLOOR, THICKNESS, GLIDE_SECONDS = [120, 320, 520], 120, 26, 0.2
COLORS = [palette.RED, palette.GOLD, palette.GREEN, palette.BLUE, palette.VIOLET]


class Settings(Struct, frozen=True):
    discs: Annotated[int, setting("How many discs the tower has", 3, 8)] = 4


def nearest_peg(x: float) -> int:
    return min(range(3), key=lambda peg: abs(PEG_X[peg] - x))


class Hanoi(Model):
    ranking = Ranking(lowest_wins=True, unit="moves", wins_only=True)

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.pegs = [list(range(context.settings.discs, 0, -1)), [], []]  # sizes, bottom first
        self.moves: list[tuple[int, int]] = []
        self.source = 0  # the peg that the disc in hand comes from
        self.in_hand: int | None = None
        self.dropped: dict[int, tuple[float, float]] = {}  # the disc just let go, and where

    def pointer(self, x: float, y: float, button: str) -> None:
        self.dropped = {}  # `since` starts again at each input: the last disc must not glide twice
        if button == "left" and self.pegs[nearest_peg(x)]:
            self.source = nearest_peg(x)
            self.in_hand = self.pegs[self.source][-1]

    def pointer_up(self, x: float, y: float, button: str) -> None:
        disc, target = self.in_hand, nearest_peg(x)
        self.in_hand = None
        self.dropped = {disc: (x, y)} if disc else {}
        if disc is None or target == self.source:
            return
        if self.pegs[target] and self.pegs[target][-1] < disc:
            self.context.sound("error")
        else:
            self.moves.append((self.source, target))
            self.move(self.source, target)

    def press(self, action: str) -> None:
        self.in_hand, self.dropped = None, {}
        if action == "undo" and self.moves:
            source, target = self.moves.pop()
            self.move(target, source)

    def move(self, source: int, target: int) -> None:
        self.pegs[target].append(self.pegs[source].pop())
        self.score = len(self.moves)
        self.context.sound("drop")
        if not self.pegs[0] and not self.pegs[1]:
            self.end(won=True)


def draw_disc(game: Hanoi, canvas: Canvas, disc: int, x: float, y: float) -> None:
    if disc == game.in_hand:
        x, y = canvas.mouse or (x, y + THICKNESS)  # a replay has no mouse
    elif disc in game.dropped and canvas.since < GLIDE_SECONDS:
        from_x, from_y = game.dropped[disc]
        done = canvas.since / GLIDE_SECONDS
        x, y = from_x + (x - from_x) * done, from_y + (y - from_y) * done
    width, color = 40 + 18 * disc, COLORS[disc % len(COLORS)]
    layer = 2 if disc == game.in_hand else 1
    canvas.rect(x - width / 2, y - 12, width, 24, color, radius=12, layer=layer)


def draw(game: Hanoi, canvas: Canvas) -> None:
    fewest = 2**game.context.settings.discs - 1
    canvas.text(_("Moves: {moves}").format(moves=game.score), 24, 446, 25, bold=True)
    canvas.text(_("Best possible: {moves}").format(moves=fewest), 616, 446, 25, align="right")
    canvas.text(_("Drag the tower to the gold peg."), 320, 396, 25, palette.MUTED, align="center")
    for x, discs in zip(PEG_X, game.pegs, strict=True):
        color = palette.GOLD if x == PEG_X[-1] else palette.OUTLINE
        canvas.rect(x - 5, FLOOR - 10, 10, 240, color, radius=5)
        canvas.rect(x - 95, FLOOR - 12, 190, 12, color, radius=6)
        for level, disc in enumerate(discs):
            draw_disc(game, canvas, disc, x, FLOOR + (level + 0.5) * THICKNESS)
    canvas.rect(240, 14, 160, 80, palette.RAISED, radius=8, action="undo")
    canvas.text(_("Undo"), 320, 54, 25, align="center")


@hookimpl
def borne_games() -> list[Game]:
    about = "Drag the tower to the gold peg. No disc may rest on a smaller one."
    return [Game("hanoi", "Towers of Hanoi", Hanoi, draw, description=about, settings=Settings)]
