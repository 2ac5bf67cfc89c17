"""A game whose score depends on every kind of input, on its setup and on each seat's settings."""

from typing import Annotated

from msgspec import Struct

from launcher import Game, Model, hookimpl, setting


class Settings(Struct, frozen=True):
    pen: Annotated[int, setting("Points for a key", 1, 9, personal=True, splits_scores=False)] = 1


class Doodle(Model):
    ticks_per_second = 10

    def __init__(self, context):
        super().__init__(context)
        self.score = context.setup + context.random.randrange(10)

    def press(self, action):
        self.score += self.context.seat.settings.pen
        self.context.seat.score += self.context.seat.settings.pen

    def release(self, action):
        self.score += 10

    def type(self, character):
        self.score += ord(character)

    def pointer(self, x, y, button):
        self.score += int(x)

    def pointer_up(self, x, y, button):
        self.score += int(y)

    def tick(self):
        self.score += int(self.context.mouse.x)


def draw(doodle, canvas):
    canvas.text(str(doodle.score), 320, 240)


def prepare(context, player):
    return player.memory.get("best", 0)


def remember(doodle, player):
    player.memory["best"] = max(doodle.score, player.memory.get("best", 0))


@hookimpl
def borne_games():
    return [
        Game(
            "doodle",
            "Doodle",
            Doodle,
            draw,
            controls={"dot": ["Space"]},
            settings=Settings,
            players=(1, 2),
            mouse=True,
            endless=True,
            prepare=prepare,
            remember=remember,
        )
    ]
