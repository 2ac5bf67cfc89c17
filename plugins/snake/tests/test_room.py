"""Looking for room does little work, and puts the items where release 1.0 put them."""

from pathlib import Path

import pytest

from launcher import UserError, hookimpl, replay

from .. import Item, ground
from ..item import footprint
from .test_rules import extended

SAMPLES = Path(__file__).parent / "samples"


@pytest.mark.parametrize(
    ("name", "score", "last_cell"),
    [("crowded", 195, (8, 10)), ("crowded-with-extras", 267, (11, 9))],
)
def test_a_record_of_1_0_in_which_room_runs_out_and_comes_back_plays_alike(name, score, last_cell):
    play = replay(SAMPLES / f"{name}.json")
    assert play.score == score
    assert play.model.items[-1].cell == last_cell


def test_a_full_field_is_not_searched_afresh_for_each_disc(monkeypatch):
    discs_gone_over = 0

    class Counted(list):
        def __iter__(self):
            nonlocal discs_gone_over
            discs_gone_over += 1
            return super().__iter__()

    monkeypatch.setattr(ground, "footprint", lambda *a, **k: Counted(footprint(*a, **k)))
    with pytest.raises(UserError, match="gives 3000"):  # the score that it claims is false
        replay(SAMPLES / "full-field.json")
    assert discs_gone_over < 100_000  # afresh, it is 12 million


def test_there_is_room_again_once_an_item_is_moved_away(begin):
    game = begin("snake").model
    while game.place(Item("disc", 40)):
        pass
    game.items[0].put((-9, -9))
    assert game.place(Item("disc", 40))


class Straight:
    @hookimpl
    def snake_next_cell(self, cell):
        return cell


@pytest.mark.parametrize("head", [(16, 12), (0, 0), (31, 20), (-2, 5)])
@pytest.mark.parametrize("moves", [-1, 0, 1, 7, 60])
def test_the_head_reaches_the_same_cells_whether_they_are_walked_or_not(begin, head, moves):
    plain, walked = begin("snake").model, extended(Straight).model
    plain.body = walked.body = [head]
    assert ground.within_reach(plain, moves) == ground.within_reach(walked, moves)


def test_a_head_start_is_not_walked_unless_an_extension_bends_steps(begin, monkeypatch):
    game = begin("snake").model
    monkeypatch.delattr(ground, "step")
    assert game.place(Item("disc", 5), head_start=1)
