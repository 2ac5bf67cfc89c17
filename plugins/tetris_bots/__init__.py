"""Four bots for Tetris, made of nothing but the public names of `plugins.tetris`."""

from launcher import Bot, hookimpl

from .spinner import Spinner
from .stacker import Stacker


class Easy(Stacker):
    usual_pace, doubt, slips = 30, 12.0, 0.2


class Normal(Stacker):
    usual_pace, doubt, slips = 14, 3.0, 0.01


class Hard(Stacker):
    usual_pace, doubt, slips = 8, 1.0, 0.0
    holds = attacks = True


class Expert(Spinner):
    usual_pace, doubt, slips = 5, 0.0, 0.0


@hookimpl
def borne_bots() -> list[Bot]:
    return [
        Bot("easy", "Easy bot", "tetris", Easy, description="Slow, and often wrong."),
        Bot("normal", "Normal bot", "tetris", Normal, description="Steady, and seldom attacks."),
        Bot("hard", "Hard bot", "tetris", Hard, description="Quick, and saves up for Tetrises."),
        Bot("expert", "Expert bot", "tetris", Expert, description="Very quick, and does T-spins."),
    ]
