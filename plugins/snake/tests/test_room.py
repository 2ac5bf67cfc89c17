"""Looking for room does little work, and puts the items where release 1.0 put them."""

from pathlib import Path

import pytest

from launcher import replay

from .. import Item, ground
from ..ground import footprint

SAMPLES = Path(__file__).parent / "samples"


@pytest.mark.parametrize(
    ("name", "score", "last_cell"),
    [("crowded", 195, (8, 10)), ("crowded-with-extras", 267, (11, 9))],
)
def test_a_record_of_1_0_in_which_room_runs_out_and_comes_back_plays_alike(name, score, last_cell):
    play = replay(SAMPLES / f"{name}.json")
    assert play.score == score
    assert play.model.items[-1].cell == last_cell


def test_a_full_field_is_not_searched_afresh_for_each_disc(begin, monkeypatch):
    searches = []

    class Counted(list):
        def __iter__(self):
            searches.append(self)
            return super().__iter__()

    monkeypatch.setattr(ground, "footprint", lambda *a, **k: Counted(footprint(*a, **k)))
    game = begin("snake").model
    while game.place(Item("disc", 40)):
        pass
    searches_to_fill_it = len(searches)
    assert searches_to_fill_it > 100
    assert not game.place(Item("disc", 40))
    assert len(searches) == searches_to_fill_it


def test_there_is_room_again_once_an_item_is_moved_away(begin):
    game = begin("snake").model
    while game.place(Item("disc", 40)):
        pass
    game.items[0].put((-9, -9))
    assert game.place(Item("disc", 40))


@pytest.mark.parametrize("head", [(16, 12), (0, 0), (31, 20)])
@pytest.mark.parametrize("moves", [0, 1, 7])
def test_a_head_start_keeps_items_from_just_the_cells_within_reach(begin, head, moves):
    game = begin("snake", settings={"speed": 1}).model
    game.body = [head]
    while game.place(Item("disc", 5), head_start=moves):
        pass
    distances = [abs(x - head[0]) + abs(y - head[1]) for x, y in (item.cell for item in game.items)]
    assert min(distances) == moves + 1
