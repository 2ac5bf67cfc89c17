import pytest

from launcher import Bot, replay
from plugins.snake import Item
from plugins.snake_bots.players import Hard

EXTRAS = ["lives", "shrink_bonus", "score_bonus", "deadly_malus"]


@pytest.mark.parametrize("name", ["easy", "normal", "hard"])
@pytest.mark.parametrize("mode", ["classic", "feast", "worlds"])
def test_each_bot_eats_in_each_mode_and_its_round_replays_without_it(begin, name, mode):
    play = begin("snake", EXTRAS, mode=mode, players=[f"bot:{name}"])
    play.tick(120)
    assert play.model.meals > 0
    assert replay(play.record()).frame() == play.frame()


@pytest.mark.parametrize(("better", "worse"), [("normal", "easy"), ("hard", "normal")])
def test_a_bot_wins_most_rounds_against_the_one_below(begin, better, worse):
    wins = 0
    for seed in range(4):
        players = [f"bot:{worse}"] * 2
        players[seed % 2] = f"bot:{better}"
        play = begin("snake", seed=seed, mode="arena", players=players)
        play.tick(10_000)
        wins += play.winners == [seed % 2]
    assert wins >= 3


def test_hard_grows_to_a_hundred_squares_in_feast(begin):
    play = begin("snake", mode="feast", players=["bot:hard"])
    while len(play.model.body) < 100 and not play.over:
        play.tick()
    assert not play.over


@pytest.mark.parametrize("level", [7, 13, 17], ids=["tunnels", "doors", "spikes"])
def test_hard_wins_a_world(begin, level):
    play = begin("snake", mode="worlds", level=level, players=["bot:hard"])
    play.tick(3000)
    assert play.model.won


def test_an_open_edge_is_a_short_cut(begin):
    play = begin("snake", mode="feast", players=["bot:hard"], settings={"feast.edges": "open"})
    play.model.body = [(1, 6), (1, 5), (1, 4)]
    play.model.fruits[0].put((18, 6))
    while not play.model.meals:
        play.tick()
    assert play.model.body == [(18, 6), (19, 6), (0, 6)]


def test_a_bot_goes_round_a_deadly_item(begin):
    play = begin("snake", ["deadly_malus"], mode="classic", players=["bot:hard"])
    play.model.items = [play.extensions["deadly_malus"].new_item(), Item("disc", 9, growth=1)]
    for item, cell in zip(play.model.items, [(16, 13), (16, 15)], strict=True):
        item.put(cell)
    play.tick(8)
    assert (play.over, play.model.meals) == (False, 1)


def test_a_bot_presses_one_key_at_a_time_and_changes_nothing(begin):
    class Watched(Hard):
        def play(self, round, seat):
            before = round.frame(), round.model.context.random.getstate()
            actions = super().play(round, seat)
            assert (round.frame(), round.model.context.random.getstate()) == before
            assert len(actions) <= 1
            return actions

    play = begin("snake", EXTRAS, players=[Bot("watched", "Watched", "snake", Watched), "bot:easy"])
    play.tick(60)
    assert play.model.snakes[0].meals > 0
