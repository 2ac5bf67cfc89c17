"""A game that follows the mouse, and never ends."""

from launcher import Canvas, Game, Model, hookimpl


class Idle(Model):
    """Scores a point for each tick."""

    ticks_per_second = 60

    def tick(self) -> None:
        self.score += 1


def view(model: Idle, canvas: Canvas) -> None:
    """Draw nothing."""


@hookimpl
def borne_games() -> list[Game]:
    return [Game("idle", "Idle", Idle, view, mouse=True)]
