"""Rounds set up for a test."""

from launcher import start

from .. import srs


def scene(kind=None, *rows, **settings):
    """A round whose bottom rows are `rows`, top first, with a piece of this kind coming in."""
    setup = "\n".join(["10 20", *["." * 10] * (20 - len(rows)), *rows]) if rows else None
    play = start("tetris", seed=0, settings=settings, setup=setup)
    if kind:
        play.model.spawn(kind)
    return play


def tap(play, actions):
    for action in actions.split():
        play.press(action)
        play.release(action)


def cells(play):
    return sorted(play.model.bloc.cases())


def left_of(play):
    return cells(play)[0][0]


def bottom_of(play):
    return min(y for _x, y in cells(play))


def put(play, kind, state, x, y):
    """Make the falling piece a modern one, in this state, with its centre cell at (x, y)."""
    game = play.model
    game.spawn(kind)
    game.bloc, game.state, game.lowest = srs.new_bloc(kind, x, y), state, 0
    for _turn in range(state):
        game.bloc.tourneSensHoraire()
