"""What the assignment leaves open, and the faults that other versions of Snake have had."""

from pathlib import Path

import pytest

from launcher import Extension, hookimpl, palette, replay, start

from .. import Item
from .test_assignment import circle_for

RING = [(5, 5), (6, 5), (6, 6), (5, 6)]  # the tail is just above the head


def test_two_quick_turns_are_both_taken_and_do_not_reverse_the_snake(begin):
    play = begin("snake")
    for key in ["left", "down", "right"]:  # the third finds the queue full
        play.press(key)
    play.tick(3)
    assert play.model.body == [(15, 10), (15, 11), (15, 12)] and not play.over


def test_a_turn_is_checked_against_the_one_before_it(begin):
    play = begin("snake")
    for key in ["up", "left", "right", "left", "up"]:
        play.press(key)
    play.tick(2)
    assert play.model.body[0] == (15, 13)


def test_a_queued_turn_does_not_survive_a_restart(begin):
    play = begin("snake")
    play.press("left")
    play.model.restart(1)
    play.press("right")  # a late reaction to the crash
    play.tick(11)
    assert play.model.body[0] == (16, 13)


def test_a_turn_at_the_end_of_a_countdown_counts(begin):
    play = begin("snake")
    play.model.restart(1)
    play.tick(9)
    play.press("left")
    play.tick(2)
    assert play.model.body[0] == (15, 12)


def test_arrows_do_nothing_while_paused():
    play = start("snake")
    play.press("left")
    play.resume()
    play.tick()
    assert play.model.body[0] == (16, 13)


@pytest.mark.parametrize(("growth", "dies"), [(0, False), (1, True)])
def test_the_head_may_follow_the_tail_unless_the_snake_is_growing(begin, growth, dies):
    play = begin("snake")
    play.model.body, play.model.growth = list(RING), growth
    play.tick()
    assert play.over == dies


def test_a_tight_loop_does_not_pass_through_the_body(begin):
    play = begin("snake")
    play.model.growth = 2
    play.tick(2)
    circle_for(play, 4)
    assert play.over


def test_growth_adds_up(begin):
    play = begin("snake")
    for y in (13, 14):
        play.model.items.append(Item("disc", 5, growth=3))
        play.model.items[-1].put((16, y))
    play.tick(9)
    assert len(play.model.body) == 9


def test_with_no_room_no_disc_appears_and_nothing_hangs(begin):
    play = begin("snake")
    play.model.body = [(x, y) for x in range(32) for y in range(24)]
    assert not play.model.place(Item("disc", 5))
    assert play.model.items == []


@pytest.mark.parametrize("speed", [3, 7, 60])
def test_seconds_are_right_at_any_speed(begin, speed):
    play = begin("snake", settings={"speed": speed})
    circle_for(play, 4 * speed - 1)
    assert play.score == 3
    circle_for(play, 1)
    assert play.score == 4


def test_the_field_and_the_discs_are_settings(begin):
    disc = {"disc_interval": 0.5, "disc_radius": 10, "disc_points": 7, "disc_growth": 2}
    play = begin("snake", settings={"width": 12, "height": 10, **disc})
    assert play.model.body[0] == (6, 5)
    circle_for(play, 5)
    assert [(one.radius, one.points, one.growth) for one in play.model.items] == [(10, 7, 2)]


def test_eating_and_dying_are_shown(begin, drawn):
    play = begin("snake")
    play.model.items.append(Item("disc", 5, points=5))
    play.model.items[0].put((16, 13))
    play.tick()
    assert drawn(play).shows("+5") and not drawn(play).find("polygon")
    play.tick(20)
    assert drawn(play).find("polygon", palette.RED) and not drawn(play).shows("+5")


def extended(rules):
    play = start("snake", seed=1, extensions=[Extension("test", "Test", "snake", rules)])
    play.resume()
    return play


def test_blocked_cells_kill_and_are_avoided_by_the_snake_and_the_items():
    class LeftHalf:
        @hookimpl
        def snake_blocked(self, cell):
            return cell[0] <= 16

    play = extended(LeftHalf)
    assert play.model.body[0] == (17, 12)
    while play.model.place(Item("disc", 40)):
        assert min(x for x, _y in play.model.items[-1].covers) > 16
    play.press("left")
    play.tick()
    assert play.over


def test_distances_are_walked_through_the_next_cell_hook():
    class Wrap:
        @hookimpl
        def snake_next_cell(self, cell):
            return cell[0] % 32, cell[1] % 24

    play = extended(Wrap)
    play.model.body = [(0, 0)]
    for _item in range(100):
        play.model.place(Item("x", 5), head_start=1)
    assert all(
        min(x, 32 - x) + min(y, 24 - y) > 10 for x, y in (one.cell for one in play.model.items)
    )


def test_the_body_is_a_plain_list(begin):
    assert type(begin("snake").model.body) is list


def test_a_kept_record_still_gives_its_score():
    assert replay(Path(__file__).parent / "record.json").score == 76


def test_it_conforms(conforms):
    conforms("snake")


def test_snake_started_is_told_before_the_first_move():
    class Hurry:
        @hookimpl
        def snake_started(self, game):
            game.ticks_per_second = 30

    assert extended(Hurry).model.ticks_per_second == 30


def test_the_stats_give_the_length_the_meals_and_the_time(begin):
    play = begin("snake")
    play.tick(12)
    assert play.stats() == {"Length": "3", "Meals": "0", "Time": "0:01"}
