from random import Random

import pytest

from launcher import Bot, replay, start

from .. import Normal

BOTS = ["easy", "normal", "hard"]
SECOND, MINUTE = 60, 3600


def played(ticks, *bots, seed=0, **more):
    play = start("tetris", seed=seed, players=[f"bot:{bot}" for bot in bots], **more)
    play.tick(ticks)
    return play


@pytest.mark.parametrize(("better", "worse"), [("normal", "easy"), ("hard", "normal")])
def test_each_beats_the_one_below(better, worse):
    assert played(20 * MINUTE, better, worse, mode="versus").winners == [0]


def test_the_same_bot_in_both_seats_does_not_mirror_itself():
    first, second = played(20 * SECOND, "hard", "hard", mode="versus").model.fields
    assert first.grille.remplies() != second.grille.remplies()


def normal_with_its_own_luck(luck):
    class Lucky(Normal):
        def __init__(self, context):
            super().__init__(context)
            self.random = Random(luck)

    return Bot(f"normal{luck}", "Normal", "tetris", Lucky)


def test_two_bots_that_change_seats_play_the_same_round_mirrored():
    bots, quick = [*map(normal_with_its_own_luck, (1, 2))], {"level": 10, "level_seconds": 5}
    first, second = (
        start("tetris", mode="versus", seed=0, players=players, settings=quick)
        for players in (bots, bots[::-1])
    )
    for play in (first, second):
        play.tick(10 * MINUTE)
    assert [1 - seat.number for seat in first.winners] == second.winners != []
    assert first.ticks == second.ticks
    assert first.stats()["Rows sent"] != "0 – 0"
    for label, figures in first.stats().items():
        assert figures.split(" – ")[::-1] == second.stats()[label].split(" – ")


@pytest.mark.parametrize("rules", ["modern", "classic"])
@pytest.mark.parametrize("mode", ["sprint", "dig", "ultra"])
def test_hard_reaches_the_goal(mode, rules):
    assert played(5 * MINUTE, "hard", mode=mode, settings={"rules": rules}).model.won


def test_hard_solves_a_first_puzzle():
    assert played(MINUTE, "hard", mode="puzzles", level=1).model.won


def test_hard_saves_up_for_tetrises():
    assert int(played(MINUTE, "hard", mode="marathon").stats()["Tetrises"]) >= 3


def test_easy_tops_out_by_itself():
    assert played(5 * MINUTE, "easy", mode="endless").over


@pytest.mark.parametrize(("bot", "most"), [("easy", 0.6), ("normal", 1.2), ("hard", 2)])
def test_a_bot_places_pieces_at_a_human_pace(bot, most):
    assert most / 2 < played(30 * SECOND, bot).model.pieces / 30 < most


@pytest.mark.parametrize("rules", ["modern", "classic"])
@pytest.mark.parametrize(("width", "height"), [(4, 4), (4, 100), (100, 4), (100, 100)])
def test_a_bot_plays_on_a_grid_of_any_size(width, height, rules):
    grid = "\n".join([f"{width} {height}", *["." * width] * height])
    assert played(15 * SECOND, "hard", setup=grid, settings={"rules": rules}).model.pieces > 0


@pytest.mark.parametrize("bot", BOTS)
def test_a_bot_changes_nothing_but_by_its_keys(bot):
    def state(play):
        return [
            (field.grille.remplies(), field.bloc.cases(), field.queue)
            for field in play.model.fields
        ]

    play = played(20 * SECOND, bot, bot, mode="versus")
    assert state(replay(play.record())) == state(play)
