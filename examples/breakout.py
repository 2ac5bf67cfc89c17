"""Breakout: a paddle that follows the mouse, and boxes that collide."""

from launcher import Box, Canvas, Context, Game, Model, _, hookimpl, palette

WIDTH, HEIGHT, RADIUS = 640, 480, 6
ROW_COLORS = {310: palette.BLUE, 336: palette.GREEN, 362: palette.GOLD, 388: palette.RED}


class Breakout(Model):
    ticks_per_second = 60

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.bricks = [Box(x, y, 58, 22) for y in ROW_COLORS for x in range(12, 600, 62)]
        self.paddle = Box(272, 24, 96, 12)
        self.ball = Box(314, 36, 2 * RADIUS, 2 * RADIUS)
        self.lives, self.dx, self.dy = 3, 0, 0  # with no speed, the ball waits on the paddle

    def pointer(self, x: float, y: float, button: str) -> None:
        if self.dy == 0:
            self.dx, self.dy = self.context.random.choice([-2, 2]), 5

    def tick(self) -> None:
        ball, paddle = self.ball, self.paddle
        paddle.x = min(WIDTH - paddle.width, max(0, self.context.mouse.x - paddle.width / 2))
        ball.x, ball.y = ball.x + self.dx, ball.y + self.dy
        if ball.x < 0 or ball.right > WIDTH:
            self.dx = abs(self.dx) if ball.x < 0 else -abs(self.dx)
        if self.dy == 0:
            ball.x, ball.y = paddle.center[0] - RADIUS, paddle.top
        elif ball.top > HEIGHT:
            self.dy = -abs(self.dy)
        elif ball.y < 0:
            self.lives, self.dx, self.dy = self.lives - 1, 0, 0
            self.context.sound("hit")
        elif self.dy < 0 and ball.overlaps(paddle):
            self.dx = round((ball.center[0] - paddle.center[0]) / 8)  # the ends send it sideways
            self.dy = 5 + self.score // 100  # faster as the wall comes down
            self.context.sound("turn")
        elif touched := [brick for brick in self.bricks if brick.overlaps(ball)]:
            brick = touched[0]
            if brick.y < ball.center[1] - self.dy < brick.top:  # it came from the side
                self.dx = -self.dx
            else:
                self.dy = -self.dy
            self.bricks.remove(brick)
            self.score += 10
            self.context.sound("eat")
        if self.lives == 0 or not self.bricks:
            self.end(won=not self.bricks)


def draw(game: Breakout, canvas: Canvas) -> None:
    canvas.text(_("Score: {score}").format(score=game.score), 12, 456, 25, bold=True)
    canvas.text(_("Lives: {lives}").format(lives=game.lives), 628, 456, 25, align="right")
    for box in game.bricks:
        canvas.rect(box.x, box.y, box.width, box.height, ROW_COLORS[int(box.y)], radius=4)
    paddle = game.paddle
    canvas.rect(paddle.x, paddle.y, paddle.width, paddle.height, palette.VIOLET, radius=6)
    canvas.circle(*game.ball.center, RADIUS, palette.TEXT)
    if game.dy == 0 and not game.over:
        advice = _("Tap to serve") if canvas.touch else _("Click to serve")
        canvas.text(advice, WIDTH / 2, 170, 25, palette.MUTED, align="center")


@hookimpl
def borne_games() -> list[Game]:
    about = "Move the paddle, and break every brick."
    return [Game("breakout", "Breakout", Breakout, draw, description=about, mouse=True)]
