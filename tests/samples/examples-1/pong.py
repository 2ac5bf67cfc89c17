"""Pong for two: keys that are held, and one pad for each player."""

from launcher import Canvas, Context, Game, Model, Ranking, hookimpl, palette

WIDTH, HEIGHT, REACH, RADIUS, GOAL = 640, 480, 44, 8, 5
PADDLE_X = {"left": 24, "right": WIDTH - 24}


class Pong(Model):
    ticks_per_second = 60
    ranking = Ranking(unit="returns")

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.held: set[str] = set()
        self.paddles = {"left": HEIGHT // 2, "right": HEIGHT // 2}
        self.goals = {"left": 0, "right": 0}
        self.serve(towards=1)

    def serve(self, towards: int) -> None:
        self.x, self.y = WIDTH // 2, HEIGHT // 2
        self.dx, self.dy = 4 * towards, self.context.random.choice([-3, -2, 2, 3])

    def press(self, action: str) -> None:
        self.held.add(action)

    def release(self, action: str) -> None:
        self.held.discard(action)

    def tick(self) -> None:
        for side, y in self.paddles.items():
            y += 6 * ((f"{side}_up" in self.held) - (f"{side}_down" in self.held))
            self.paddles[side] = min(HEIGHT - REACH, max(REACH, y))
        self.x, self.y = self.x + self.dx, self.y + self.dy
        if not RADIUS < self.y < HEIGHT - RADIUS:
            self.dy = abs(self.dy) if self.y <= RADIUS else -abs(self.dy)
        side, other = ("right", "left") if self.dx > 0 else ("left", "right")
        offset = self.y - self.paddles[side]
        if abs(self.x - PADDLE_X[side]) <= 12 and abs(offset) <= REACH + RADIUS:
            speed = min(12, abs(self.dx) + 1)
            self.dx, self.dy = (-speed if self.dx > 0 else speed), round(offset / 8)
            self.score += 1
            self.context.sound("turn")
        elif not 0 < self.x < WIDTH:
            self.goals[other] += 1
            self.context.sound("hit")
            self.serve(towards=1 if side == "right" else -1)
            if self.goals[other] == GOAL:
                self.end(won=True)


def draw(game: Pong, canvas: Canvas) -> None:
    canvas.rect(WIDTH / 2 - 1, 0, 2, HEIGHT, palette.RAISED)
    for side, color, x in [("left", palette.BLUE, 260), ("right", palette.GOLD, 380)]:
        canvas.rect(PADDLE_X[side] - 5, game.paddles[side] - REACH, 10, 2 * REACH, color, radius=5)
        canvas.text(game.goals[side], x, 440, 40, color, align="center", bold=True)
    canvas.circle(game.x, game.y, RADIUS, palette.TEXT)


@hookimpl
def borne_games() -> list[Game]:
    controls = {
        "left_up": ["E", "Pad1:dpup"],
        "left_down": ["D", "Pad1:dpdown"],
        "right_up": ["Up", "Pad2:dpup"],
        "right_down": ["Down", "Pad2:dpdown"],
    }
    about = "For two players. The first to five goals wins."
    return [
        Game("pong", "Pong", Pong, draw, description=about, controls=controls, starts_paused=True)
    ]
