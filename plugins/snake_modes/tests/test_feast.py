import pytest

from launcher import UserError, replay

EXTRAS = ["lives", "shrink_bonus", "score_bonus", "deadly_malus"]


def test_the_snake_waits_for_an_arrow_and_says_so(begin, drawn):
    play = begin("snake", mode="feast")
    play.tick(30)
    assert play.model.body[0] == (10, 6)
    assert drawn(play).shows("Press an arrow")


@pytest.mark.parametrize(("arrow", "head"), [("up", (10, 7)), ("left", (9, 6)), ("down", (10, 3))])
def test_any_arrow_starts_the_round(begin, arrow, head):
    play = begin("snake", mode="feast")
    play.press(arrow)
    play.tick()
    assert play.model.body[0] == head


def test_a_fruit_scores_sounds_and_brings_the_next(begin):
    play = begin("snake", mode="feast")
    play.model.fruits[0].put((10, 7))
    play.press("up")
    play.tick()
    assert (play.score, len(play.model.fruits), list(play.sounds)) == (1, 1, ["eat"])


@pytest.mark.parametrize(("edges", "over"), [("solid", True), ("open", False)])
def test_only_a_solid_edge_kills_and_time_earns_nothing(begin, drawn, edges, over):
    play = begin("snake", mode="feast", settings={"feast.edges": edges})
    play.model.fruits[0].put((0, 0))
    play.press("up")
    play.tick(60)
    assert (play.over, play.score, len(play.model.items)) == (over, 0, 1)
    assert bool(drawn(play).find("rect", "#f0453a")) == over


@pytest.mark.parametrize(("speed", "moves"), [("slow", 5), ("normal", 8), ("fast", 12)])
def test_there_are_three_speeds(begin, speed, moves):
    play = begin("snake", mode="feast", settings={"feast.speed": speed})
    assert play.model.ticks_per_second == moves


def test_filling_the_field_wins(begin):
    play = begin("snake", mode="feast")
    game = play.model
    path = [(x, 12 - y if x % 2 == 0 else y) for x in range(20) for y in range(13)]
    game.body, game.growth = path[1:], 1
    game.fruits[0].put(path[0])
    play.press("up")
    play.tick()
    assert game.won


@pytest.mark.parametrize("mode", ["feast", "worlds"])
def test_the_four_extensions_play_and_replay(begin, mode):
    play = begin(
        "snake", EXTRAS, mode=mode, settings={f"{name}.interval": 1 for name in EXTRAS[1:]}
    )
    kinds = set()
    play.press("up")
    for _tick in range(200):
        play.tick()
        kinds |= {item.kind for item in play.model.items}
        play.frame()
    assert kinds == {"fruit", *EXTRAS[1:]}
    assert play.extensions["lives"].left == 0
    assert replay(play.record()).frame() == play.frame()


def test_it_conforms(conforms):
    conforms("snake_modes")


@pytest.mark.parametrize("mode", ["feast", "worlds", "arena"])
def test_a_setting_that_a_mode_has_no_use_for_cannot_be_changed(begin, mode):
    with pytest.raises(UserError, match="disc_points cannot be changed in this mode"):
        begin("snake", mode=mode, settings={"disc_points": 9})
