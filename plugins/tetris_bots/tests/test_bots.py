import pytest

from launcher import replay, start

BOTS = ["easy", "normal", "hard"]
SECOND, MINUTE = 60, 3600


def played(ticks, *bots, seed=0, **more):
    play = start("tetris", seed=seed, players=[f"bot:{bot}" for bot in bots], **more)
    play.tick(ticks)
    return play


@pytest.mark.parametrize(("better", "worse"), [("normal", "easy"), ("hard", "normal")])
@pytest.mark.parametrize("seat", [0, 1])
def test_each_beats_the_one_below(better, worse, seat):
    bots = (worse, better) if seat else (better, worse)
    assert played(20 * MINUTE, *bots, mode="versus").winners == [seat]


def test_the_same_bot_in_both_seats_does_not_mirror_itself():
    first, second = played(20 * SECOND, "hard", "hard", mode="versus").model.fields
    assert first.grille.remplies() != second.grille.remplies()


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
        return [(one.grille.remplies(), one.bloc.cases(), one.queue) for one in play.model.fields]

    play = played(20 * SECOND, bot, bot, mode="versus")
    assert state(replay(play.record())) == state(play)
