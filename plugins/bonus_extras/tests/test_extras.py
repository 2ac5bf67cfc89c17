import itertools
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from launcher import palette, replay, start

NAMES = ["lives", "shrink_bonus", "score_bonus", "deadly_malus"]
ITEMS = NAMES[1:]
COMBINATIONS = [list(some) for count in range(5) for some in itertools.combinations(NAMES, count)]


def with_item_ahead(begin, name, *others):
    play = begin("snake", extensions=[name, *others])
    item = play.extensions[name].new_item()
    item.put((16, 13))
    play.model.items.append(item)
    return play


def circle_for(play, ticks):
    for _tick in range(ticks):
        play.press(["left", "down", "right", "up"][play.ticks % 4])
        play.tick()


def test_a_lost_life_keeps_the_score_and_restarts_after_a_visible_wait(begin, drawn):
    play = begin("snake", extensions=["lives"])
    assert len(drawn(play).find("polygon", palette.RED)) == 3
    play.tick(12)
    assert (play.over, play.score, play.extensions["lives"].left) == (False, 1, 2)
    assert drawn(play).shows("2") and len(drawn(play).find("polygon", palette.OUTLINE)) == 1
    play.tick(20)
    assert (play.model.body[0], play.score) == ((16, 12), 1)
    play.tick()
    assert play.model.body[0] == (16, 13)


def test_the_last_life_ends_the_round(begin):
    play = begin("snake", extensions=["lives"], settings={"lives.count": 2})
    play.tick(12 + 20 + 11)
    assert not play.over
    play.tick()
    assert play.over


def test_a_malus_kills(begin):
    play = with_item_ahead(begin, "deadly_malus")
    play.tick()
    assert play.over


def test_with_lives_a_malus_costs_one_and_the_snake_restarts_on_clear_ground(begin):
    play = with_item_ahead(begin, "deadly_malus", "lives")
    other = play.extensions["deadly_malus"].new_item()
    other.put((16, 15))
    play.model.items.append(other)
    play.tick(1 + 20 + 5)
    assert play.extensions["lives"].left == 2 and other in play.model.items


def test_a_malus_never_appears_within_a_second_of_the_head(begin):
    for seed in range(50):
        play = begin("snake", ["deadly_malus"], seed, settings={"deadly_malus.interval": 1})
        circle_for(play, 10)
        ((x, y),), (head_x, head_y) = [one.cell for one in play.model.items], play.model.body[0]
        assert abs(x - head_x) + abs(y - head_y) > 10


@pytest.mark.parametrize(("before", "after"), [(12, 7), (5, 3), (3, 3)])
def test_shrinking_stops_at_three_squares(begin, before, after):
    play = with_item_ahead(begin, "shrink_bonus")
    play.model.body = [(16, 12 - index) for index in range(before)]
    play.tick()
    assert len(play.model.body) == after


def test_a_star_gives_points_and_no_length(begin):
    play = with_item_ahead(begin, "score_bonus")
    play.tick(3)
    assert (play.score, len(play.model.body)) == (20, 3)


@pytest.mark.parametrize("name", ITEMS)
def test_items_come_on_time_and_expire(begin, name):
    play = begin("snake", [name], settings={f"{name}.interval": 3, f"{name}.lifetime": 1})
    for ticks, count in [(29, 0), (1, 1), (9, 1), (1, 0)]:
        circle_for(play, ticks)
        assert len(play.model.items) == count


def test_each_item_says_what_it_does_and_has_a_shape_of_its_own(begin, drawn):
    outlines = []
    for name, caption in zip(ITEMS, ["Length −5", "Score +20", "Deadly"], strict=True):
        play = begin("snake", [name], settings={f"{name}.interval": 1})
        circle_for(play, 10)
        assert drawn(play).shows(caption)
        outlines.append([len(shape.points) for shape in drawn(play).find("polygon")])
    assert outlines == [[4], [10], []]  # a diamond, a star, and a cross of two strokes


@pytest.mark.parametrize("names", COMBINATIONS, ids="+".join)
@settings(max_examples=8, derandomize=True, deadline=None, database=None)
@given(seed=st.integers(0, 999))
def test_every_combination_plays_and_replays(names, seed):
    often = {f"{name}.interval": 1 for name in names if name in ITEMS}
    play = start("snake", seed=seed, extensions=names, settings=often)
    play.resume()
    random = Random(seed)
    while not play.over and play.ticks < 300:
        play.press(random.choice(["up", "down", "left", "right"]))
        play.tick(random.randint(1, 4))
        body = play.model.body
        assert len(set(body)) == len(body) >= 3
        assert all(abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1 for a, b in itertools.pairwise(body))
    assert replay(play.record()).frame() == play.frame()


def test_a_kept_record_still_gives_its_score():
    assert replay(Path(__file__).parent / "record.json").score == 83


@pytest.mark.parametrize("name", NAMES)
def test_it_conforms(conforms, name):
    conforms(name)


def test_a_caption_gives_way_to_the_snake(begin, drawn):
    play = begin("snake", ["score_bonus"], settings={"score_bonus.interval": 1})
    circle_for(play, 10)
    play.model.items[0].put((5, 5))
    play.model.body = [(5, 4), (4, 4), (4, 5), (4, 6), (5, 6)]
    assert not drawn(play).shows("Score")
