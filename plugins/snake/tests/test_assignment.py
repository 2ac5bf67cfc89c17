"""Each sentence and diagram of the assignment, at the default settings."""

import math

import pytest

from launcher import palette, start

from .. import Item


def cells(diagram, left=10, top=15):
    """The cells of a diagram, and that of its head."""
    rows = diagram.strip("\n").split("\n")
    found = {(left + x, top - y): c for y, row in enumerate(rows) for x, c in enumerate(row)}
    return {cell for cell, c in found.items() if c != " "}, next(
        c for c in found if found[c] == "□"
    )


def shape(play):
    return set(play.model.body), play.model.body[0]


def circle_for(play, ticks):
    """Stay alive on four cells."""
    for _tick in range(ticks):
        play.press(["left", "down", "right", "up"][play.ticks % 4])
        play.tick()


def test_it_starts_paused_with_three_squares_in_the_middle_heading_up():
    play = start("snake")
    play.tick(5)
    assert play.paused and play.score == 0
    assert play.model.body == [(16, 12), (16, 11), (16, 10)]
    play.resume()
    play.tick()
    assert play.model.body == [(16, 13), (16, 12), (16, 11)]


def test_it_moves_every_tenth_of_a_second_and_space_pauses():
    play = start("snake")
    assert play.model.ticks_per_second == 10
    assert list(play.game.pause_keys) == ["Space"]


def test_squares_are_twenty_pixels_and_touch(begin, drawn):
    squares = [r for r in drawn(begin("snake")).find("rect") if r.width == r.height == 20]
    assert sorted((r.x, r.y) for r in squares) == [(320, 200), (320, 220), (320, 240)]


@pytest.mark.parametrize(
    ("key", "head"), [("left", (15, 12)), ("right", (17, 12)), ("down", (16, 13))]
)
def test_a_key_turns_the_snake_but_never_backwards(begin, key, head):
    play = begin("snake")
    play.press(key)
    play.tick()
    assert play.model.body[0] == head


def test_a_pause_stops_the_snake_and_the_score(begin):
    play = begin("snake")
    play.tick(9)
    play.pause()
    play.tick(50)
    assert (play.score, play.model.body[0]) == (0, (16, 21))
    play.resume()
    play.tick()
    assert (play.score, play.model.body[0]) == (1, (16, 22))


def test_the_diagram_of_a_move(begin):
    play = begin("snake")
    play.model.body = [(13, 14), (12, 14), (12, 13), (12, 12), (11, 12), (10, 12)]
    assert shape(play) == cells("  O□\n  O\nOOO", top=14)
    play.tick()
    assert shape(play) == cells("   □\n  OO\n  O\n OO")


def test_the_diagrams_of_growth(begin):
    play = begin("snake")
    play.model.body, play.model.growth = [(13, 12), (12, 12), (11, 12)], 2
    for top, diagram in enumerate(["   □\n XOO", "   □\n   O\n XOO", "   □\n   O\n   O\n  OO"], 13):
        play.tick()
        assert shape(play) == cells(diagram, top=top)


@pytest.mark.parametrize(
    ("keys", "moves"), [([], 11), (["left"], 16), (["right"], 15), (["left", "down"], 13)]
)
def test_leaving_the_screen_ends_the_game(begin, keys, moves):
    play = begin("snake")
    for key in keys:
        play.press(key)
    play.tick(moves)
    assert not play.over
    play.tick()
    assert play.over


def test_two_squares_on_one_cell_end_the_game(begin):
    play = begin("snake")
    play.model.body = [(5, 5), (6, 5), (6, 6), (5, 6), (4, 6)]
    play.tick()
    assert play.over


def test_the_score_rises_each_second_and_is_at_the_top_right(begin, drawn):
    play = begin("snake")
    scores = []
    for _tick in range(30):
        circle_for(play, 1)
        scores.append(play.score)
    assert scores == [0] * 9 + [1] * 10 + [2] * 10 + [3]
    (text,) = drawn(play).find("text")
    assert text.text == "3" and text.x > 600 and text.y > 440


def test_a_disc_of_radius_forty_comes_every_five_seconds_and_stays(begin, drawn):
    play = begin("snake")
    for ticks, discs in [(49, 0), (1, 1), (49, 1), (1, 2)]:
        circle_for(play, ticks)
        assert [disc.radius for disc in drawn(play).find("circle", palette.GOLD)] == [40] * discs


def test_discs_fall_at_random_wholly_on_the_field_and_off_the_snake(begin, drawn):
    places = set()
    for seed in range(60):
        play = begin("snake", seed=seed)
        play.model.body = [(x, y) for x in range(32) for y in (6, 12, 18)]
        assert play.model.place(Item("disc", 40))
        (disc,) = drawn(play).find("circle", palette.GOLD)
        places.add((disc.x, disc.y))
        assert 40 <= disc.x <= 600 and 40 <= disc.y <= 440
        for x, y in play.model.body:
            dx, dy = (max(0, abs(20 * a + 10 - b) - 10) for a, b in [(x, disc.x), (y, disc.y)])
            assert math.hypot(dx, dy) > 40
    assert len(places) > 30


def test_a_disc_gives_five_points_and_one_square_for_each_of_five_moves(begin):
    play = begin("snake")
    circle_for(play, 50)
    play.model.restart()
    play.model.body = [(5, 5), (5, 4), (5, 3)]
    play.model.items[0].put((5, 9))  # its edge is in row 7
    play.tick()
    assert play.score == 5
    play.tick()
    assert (play.score, play.model.items) == (10, [])
    lengths = []
    for _move in range(6):
        play.tick()
        lengths.append(len(play.model.body))
    assert lengths == [4, 5, 6, 7, 8, 8]
