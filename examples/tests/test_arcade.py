from pathlib import Path

import pytest

from launcher import replay

EXAMPLES = Path(__file__).parents[1]
PEG_X = [120, 320, 520]


@pytest.mark.parametrize(("name", "limit"), [("breakout", 70), ("asteroids", 130), ("hanoi", 95)])
def test_it_is_short(name, limit):
    assert len((EXAMPLES / f"{name}.py").read_text().splitlines()) < limit


def test_breakout_waits_for_a_click_and_three_misses_lose(begin):
    play = begin("breakout")
    play.tick(600)
    assert play.model.lives == 3
    for _life in range(3):
        play.pointer(0, 0)
        while play.model.dy and not play.over:
            play.move_mouse(0 if play.model.ball.x > 320 else 639, 0)
            play.tick()
    assert play.over
    assert not play.model.won


def test_breakout_is_won_by_following_the_ball_and_replays(begin):
    play = begin("breakout")
    play.pointer(0, 0)
    while not play.over and play.ticks < 30_000:
        play.move_mouse(play.model.ball.x + play.ticks % 41 - 14, 0)  # off centre, for angles
        play.tick()
    assert play.model.won
    assert replay(play.record(), play.game).score == 400


def test_a_shot_splits_a_rock(begin):
    play = begin("asteroids")
    play.model.rocks[0].x, play.model.rocks[0].y = 320, 300
    play.press("fire")
    play.tick(6)
    assert [rock.kind for rock in play.model.rocks].count("rock") == 2
    assert play.score == 20


def test_the_ship_leaves_by_the_top_and_comes_back_at_the_bottom(begin):
    play = begin("asteroids")
    play.press("thrust")
    play.tick(90)
    assert 0 < play.model.ship.y < 240


def test_a_rock_costs_a_life_once_the_shield_is_down(begin):
    play = begin("asteroids")
    rock = play.model.rocks[0]
    rock.x, rock.y, rock.dx, rock.dy = 320, 240, 0, 0
    play.tick(120)
    assert play.model.lives == 3
    play.tick()
    assert play.model.lives == 2


def test_the_next_wave_has_one_more_rock(begin):
    play = begin("asteroids")
    play.model.rocks.clear()
    play.tick()
    assert len(play.model.rocks) == 4


def drag(play, source, target):
    play.pointer(PEG_X[source], 200)
    play.pointer_up(PEG_X[target], 200)


def move_tower(play, discs, source, spare, target):
    if discs > 0:
        move_tower(play, discs - 1, source, target, spare)
        drag(play, source, target)
        move_tower(play, discs - 1, spare, source, target)


def test_hanoi_is_solved_by_drags(begin):
    play = begin("hanoi", settings={"discs": 5})
    move_tower(play, 5, 0, 1, 2)
    assert play.model.won
    assert play.score == 31


def test_no_disc_rests_on_a_smaller_one(begin):
    play = begin("hanoi")
    drag(play, 0, 1)
    drag(play, 0, 1)
    assert play.model.pegs == [[4, 3, 2], [1], []]
    assert play.score == 1


def test_undo_takes_a_move_back(begin):
    play = begin("hanoi")
    drag(play, 0, 2)
    play.press("undo")
    assert play.model.pegs == [[4, 3, 2, 1], [], []]
    assert play.score == 0
