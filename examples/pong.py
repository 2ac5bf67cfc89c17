"""Pong for two: seats, keys that are held, and a bot."""

from launcher import Bot, Canvas, Context, Game, Model, Round, Seat, hookimpl, palette

WIDTH, HEIGHT, REACH, RADIUS, GOAL = 640, 480, 44, 8, 5
PADDLE_X = (24, WIDTH - 24)


class Pong(Model):
    ticks_per_second = 60

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.paddles = [HEIGHT // 2, HEIGHT // 2]
        self.serve(towards=context.random.choice([-1, 1]))

    def serve(self, towards: int) -> None:
        self.x, self.y = WIDTH // 2, HEIGHT // 2
        self.dx, self.dy = 4 * towards, self.context.random.choice([-3, -2, 2, 3])

    def tick(self) -> None:
        left, right = self.context.seats
        for seat in (left, right):
            y = self.paddles[seat] + 6 * (("up" in seat.held) - ("down" in seat.held))
            self.paddles[seat] = min(HEIGHT - REACH, max(REACH, y))
        self.x, self.y = self.x + self.dx, self.y + self.dy
        if not RADIUS < self.y < HEIGHT - RADIUS:
            self.dy = abs(self.dy) if self.y <= RADIUS else -abs(self.dy)
        seat, other = (right, left) if self.dx > 0 else (left, right)
        offset = self.y - self.paddles[seat]
        if abs(self.x - PADDLE_X[seat]) <= 12 and abs(offset) <= REACH + RADIUS:
            speed = min(12, abs(self.dx) + 1)
            self.dx = -speed if self.dx > 0 else speed
            self.dy = round(offset / 6) or self.dy  # the paddle's ends send it off at an angle
            self.context.sound("turn")
        elif not 0 < self.x < WIDTH:
            other.score += 1
            self.context.sound("hit")
            self.serve(towards=1 if seat == right else -1)
            if other.score == GOAL:
                self.end(winners=[other])


def draw(game: Pong, canvas: Canvas) -> None:
    canvas.rect(WIDTH / 2 - 1, 0, 2, HEIGHT, palette.RAISED)
    for seat, x in zip(game.context.seats, (260, 380), strict=True):
        bottom = game.paddles[seat] - REACH
        canvas.rect(PADDLE_X[seat] - 5, bottom, 10, 2 * REACH, seat.color, radius=5)
        canvas.text(seat.score, x, 440, 40, seat.color, align="center", bold=True)
        canvas.mark(seat, x, 400, 8)
    canvas.circle(game.x, game.y, RADIUS, palette.TEXT)


def follow(round: Round, seat: Seat) -> list[str]:
    """Go for the ball once it is in the bot's half. A fast one at an angle gets past."""
    game = round.model
    is_near = abs(game.x - PADDLE_X[seat]) < WIDTH / 2
    gap = (game.y if is_near else HEIGHT / 2) - game.paddles[seat]
    if abs(gap) <= REACH / 2:
        return []
    return ["up"] if gap > 0 else ["down"]


@hookimpl
def borne_games() -> list[Game]:
    game = Game(
        "pong",
        "Pong",
        Pong,
        draw,
        description="For two players. The first to five goals wins.",
        controls={"up": ["Up"], "down": ["Down"]},
        players=(2, 2),
        starts_paused=True,
        version=2,  # the first had four controls, and no seats
    )
    return [game]


@hookimpl
def borne_bots() -> list[Bot]:
    return [Bot("follower", "Follower", "pong", follow)]
