from collections import Counter

import pytest

from launcher import Canvas, replay
from plugins.snake import Item, Layout
from plugins.snake_modes.melee_view import straight_parts

from .test_arena import drop, lay

COUNTDOWN, SECOND = 15, 5  # ticks
EXTRAS = ["lives", "score_bonus", "shrink_bonus", "deadly_malus"]


def names(count):
    return [f"Pupil {number}" for number in range(count)]


@pytest.fixture
def melee(begin):
    """The countdown is over, and the field is bare."""

    def melee(count=2, extensions=(), **options):
        play = begin("snake", extensions, mode="melee", players=names(count), **options)
        play.tick(COUNTDOWN)
        play.model.items = []
        return play

    return melee


def crash(play, length=7):
    snake = lay(play, 0, (play.model.width - 1, 8), "right", length)
    play.tick()
    return snake


@pytest.mark.parametrize(("count", "size"), [(2, (26, 16)), (4, (26, 16)), (32, (74, 45))])
def test_the_field_grows_with_the_seats(melee, count, size):
    game = melee(count).model
    assert {(part.width, part.height) for part in [game, *game.snakes]} == {size}


def test_for_any_number_of_seats_nobody_crashes_in_the_first_second(melee):
    for count in range(2, 33):
        play = melee(count)
        assert [snake.body[0] for snake in play.model.snakes] == [
            snake.home for snake in play.model.snakes
        ]
        play.tick(SECOND)
        assert play.model.crashes == 0


def test_no_seat_has_a_better_start_than_another(melee):
    game = melee(4).model
    homes = Counter(game.homes()[0] for _lot in range(400))
    assert len(homes) == 4
    assert min(homes.values()) > 70


def test_an_apple_is_a_point_and_a_square(melee):
    play = melee()
    snake = lay(play, 1, (10, 8), "right")
    play.model.drop_apples([(11, 8)])
    play.tick()
    assert (snake.seat.score, snake.growth) == (1, 1)


def test_a_star_is_worth_the_squares_that_it_adds(melee):
    play = melee(extensions=["score_bonus"])
    snake = lay(play, 1, (10, 8), "right")
    drop(play, Item("score_bonus", 14, points=20), (11, 8))
    play.tick()
    assert (snake.seat.score, snake.growth) == (4, 4)


def test_a_crashed_snake_turns_to_apples_that_do_not_last(melee):
    play = melee()
    snake = crash(play)
    remains = [fruit for fruit in play.model.fruits if fruit.expires < 99]
    assert [fruit.cell for fruit in remains] == snake.body[1::2]
    play.tick(11 * SECOND)
    assert not set(remains) & set(play.model.items)


def test_a_crashed_snake_comes_back_short_and_keeps_its_points(melee):
    play = melee()
    play.seats[0].score = 9
    snake = crash(play)
    play.tick(SECOND - 1)
    assert snake.over
    play.tick()
    assert (snake.over, len(snake.body), snake.wait, snake.seat.score) == (False, 3, 2, 9)


def test_in_a_crowd_a_snake_comes_back_far_from_every_head_and_on_no_body(melee):
    play, comebacks = melee(32), 0
    for _tick in range(30 * SECOND):
        out = [snake for snake in play.model.snakes if snake.over]
        play.tick()
        for snake in [snake for snake in out if not snake.over]:
            comebacks += 1
            (x, y), heads = snake.body[0], [rival.body[0] for rival in snake.rivals]
            assert min(max(abs(x - far_x), abs(y - far_y)) for far_x, far_y in heads) > 4
        cells = [cell for snake in play.model.rivals for cell in snake.body]
        assert len(cells) == len(set(cells))
    assert comebacks > 32


def test_a_snake_does_not_set_off_into_a_rival_who_passes_by(melee):
    play = melee()
    play.model.snakes[0].restart(0.2)
    snake = lay(play, 0, (10, 4), "right")
    lay(play, 1, (11, 5), "up", 5)
    play.tick(3)
    assert snake.body[0] == (10, 4)
    play.tick(3)
    assert snake.body[0][0] > 10
    assert not snake.over


def test_a_heart_saves_a_snake_and_each_comeback_has_them_all(melee):
    play = melee(extensions=["lives"], settings={"lives.count": 2})
    snake = crash(play)
    assert not snake.over
    play.tick(2 * SECOND)
    assert crash(play).over
    play.tick(SECOND)
    assert play.extensions["lives"].hearts[0] == 2


@pytest.mark.parametrize(("speed", "moves"), [("slow", 5), ("fast", 12)])
def test_a_round_lasts_two_minutes(melee, speed, moves):
    play = melee(settings={"snake_melee.speed": speed})
    play.tick(9999)
    assert play.ticks == (3 + 120) * moves


@pytest.mark.parametrize(
    ("scores", "winners"), [([1, 5, 2], [1]), ([5, 5, 2], [0, 1]), ([5, 5, 5], [])]
)
def test_most_points_win_and_a_tie_of_all_is_a_draw(melee, scores, winners):
    play = melee(3)
    for seat, score in zip(play.seats, scores, strict=True):
        seat.score = score
    play.model.clock = 119.9
    play.tick()
    assert play.over
    assert play.winners == winners


def test_a_crowd_of_bots_eats_with_every_extension_and_replays(begin):
    bots = ["bot:easy", "bot:normal", "bot:hard"] * 3
    play = begin("snake", EXTRAS, mode="melee", players=bots)
    play.tick(20 * SECOND)
    assert min(seat.score for seat in play.seats) > 0
    again = replay(play.record())
    assert [snake.body for snake in again.model.snakes] == [s.body for s in play.model.snakes]


def test_a_seat_of_a_crowd_finds_its_snake_in_the_middle(begin, drawn):
    play = begin("snake", mode="melee", players=names(32))
    for seat in play.seats:
        picture = drawn(play.frame(seat=seat, upright=True))
        assert picture.has_color(180, 210, seat.color)
        assert picture.shows("This is you!")


def test_a_close_up_draws_only_what_is_in_sight(melee):
    play = melee(32, EXTRAS)
    drop(play, Item("deadly_malus", 10, deadly=True, expires=9), (70, 20))
    play.tick()
    lay(play, 0, (10, 20), "right")
    shapes = play.frame(seat=0, upright=True).shapes
    assert len(shapes) < 100
    assert "Deadly" not in [getattr(shape, "text", "") for shape in shapes]


def test_the_frame_for_all_has_the_whole_field_the_leaders_and_the_time(melee, drawn):
    play = melee(32)
    play.seats[20].score, play.seats[7].score = 41, 17
    layout = Layout(play.model, Canvas(*play.size))
    assert layout.shows((0, 0))
    assert layout.shows((73, 44))
    assert drawn(play).texts[-5:] == ["2:00", "41", "Pupil 20", "17", "Pupil 7"]


def test_four_at_one_window_see_the_same_picture(melee):
    play = melee(4)
    assert play.frame(seat=3) == play.frame()


def test_a_body_is_one_line_between_two_bends_and_an_edge_cuts_it():
    body = [(2, 1), (2, 0), (1, 0), (0, 0), (25, 0), (24, 0)]
    parts = [((2, 1), (2, 0)), ((2, 0), (0, 0)), ((25, 0), (25, 0)), ((25, 0), (24, 0))]
    assert straight_parts(body) == parts
