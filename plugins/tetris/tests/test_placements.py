import pytest

from .. import placements
from .scenes import scene, tap

ROUGH = "X.......XX", "XXX....XXX", "X........."


@pytest.mark.parametrize("rules", ["modern", "classic"])
@pytest.mark.parametrize("kind", "IOTLS")
def test_the_keys_of_a_placement_lead_to_its_cells(rules, kind):
    play = scene(kind, *ROUGH, rules=rules)
    for place in placements(play.model, hold=True):
        trial = play.copy()
        tap(trial, " ".join(place.actions))
        assert sorted(trial.model.last_landing.cells) == place.cells


@pytest.mark.parametrize(("kind", "count"), [("O", 9), ("I", 17), ("T", 34)])
def test_each_place_comes_once(kind, count):
    assert len(list(placements(scene(kind).model))) == count


def test_a_slow_hand_cannot_carry_a_fast_piece_over_a_wall():
    field = scene("O", *["..X......."] * 5, level=15).model
    assert min(place.cells[0][0] for place in placements(field)) == 0
    assert min(place.cells[0][0] for place in placements(field, pace=10)) == 3


def test_a_field_that_has_topped_out_still_has_a_placement():
    play = scene()
    tap(play, "hard_drop " * 30)
    assert next(placements(play.model.field_of(0))).actions == ["hard_drop"]


def test_what_is_tried_on_a_copy_is_not_counted_in_the_round():
    play = scene("I", "X.........", "XXX....XXX")
    trial = play.copy()
    tap(trial, "hard_drop")
    assert trial.stats()["Singles"] == "1"
    assert play.stats()["Singles"] == "0"
    assert trial.copy().model.last_clear.clear.lines == 1
