from launcher import Canvas, Context, Game, Model, hookimpl


class Catch(Model):
    ticks_per_second = 8  # left out: turn-based, no ticks

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.paddle, self.x, self.y = 8, context.random.randrange(16), 11

    def press(self, action: str) -> None:
        self.paddle = min(15, max(0, self.paddle + (1 if action == "right" else -1)))

    def tick(self) -> None:
        self.y -= 1
        if self.y == 0 and self.x != self.paddle:
            self.end(won=False)
        elif self.y == 0:
            self.score += 1
            self.x, self.y = self.context.random.randrange(16), 11


def draw(game: Catch, canvas: Canvas) -> None:
    canvas.rect(game.paddle * 40, 0, 40, 12, "white")
    canvas.circle(game.x * 40 + 20, game.y * 40 + 20, 10, "#f5b942")


@hookimpl
def borne_games() -> list[Game]:
    controls = {"left": ["Left"], "right": ["Right"]}
    return [Game("catch", "Catch", model=Catch, view=draw, controls=controls)]
