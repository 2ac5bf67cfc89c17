from collections import deque
from copy import copy
from pathlib import Path

import pytest


def shortest_solution(model):
    queue, seen = deque([(model, [])]), set()
    while queue:
        before, moves = queue.popleft()
        for move in ("up", "down", "left", "right"):
            after = copy(before)
            after.history = []
            after.press(move)
            if after.won:
                return [*moves, move]
            if (state := (after.player, frozenset(after.crates))) not in seen:
                seen.add(state)
                queue.append((after, [*moves, move]))
    return []


@pytest.mark.parametrize("level", [1, 2, 3, 4])
def test_each_room_can_be_solved(begin, level):
    play = begin("sokoban", level=level)
    moves = shortest_solution(play.model)
    for move in moves:
        play.press(move)
    assert play.model.won
    assert play.score == len(moves)


def test_undo_takes_back_a_push(begin):
    play = begin("sokoban")
    for action in ["right", "right", "undo"]:
        play.press(action)
    assert (play.model.player, play.model.crates, play.score) == ((2, 2), {(3, 2)}, 1)


def test_a_wall_stops_the_player_and_costs_no_move(begin):
    play = begin("sokoban")
    play.press("left")
    assert (play.model.player, play.score) == ((1, 2), 0)


def test_it_fits_in_under_a_hundred_lines():
    assert len((Path(__file__).parents[1] / "sokoban.py").read_text().splitlines()) < 100
