import pytest

from launcher import Extension, hookimpl, replay
from plugins.snake import Item, Layout, Playfield, Snake, progress
from plugins.snake_modes.arena import MOST_DRAWS
from plugins.snake_modes.arena_view import place_of_tag

NAMES = ["Zoé", "Léo", "Inès", "Tom"]
COUNTDOWN, SECOND = 15, 5  # ticks
either_seat = pytest.mark.parametrize("seat", [0, 1])


@pytest.fixture
def bout(begin):
    """The countdown is over, and the field is bare."""

    def bout(count=2, extensions=()):
        play = begin("snake", extensions, mode="arena", players=NAMES[:count])
        play.tick(COUNTDOWN)
        play.model.items = []
        return play

    return bout


def lay(play, seat, head, direction, length=3):
    snake, (x, y) = play.model.snakes[seat], head
    dx, dy = {"right": (1, 0), "left": (-1, 0), "up": (0, 1)}[direction]
    snake.body = [(x - dx * back, y - dy * back) for back in range(length)]
    snake.direction = direction
    return snake


def drop(play, item, cell):
    item.put(cell)
    play.model.items.append(item)


def circle(play, ticks):
    ways = ["up", "left", "down", "right"]
    for tick in range(ticks):
        for seat in play.seats:
            play.press(ways[tick % 4], seat)
        for snake in play.model.snakes:
            snake.growth = 0
        play.tick()


def test_a_countdown_says_who_is_who_and_nobody_moves(begin, drawn):
    play = begin("snake", mode="arena", players=NAMES)
    heads = [snake.body[0] for snake in play.model.snakes]
    assert [drawn(play).texts.count(name) for name in NAMES] == [2] * 4
    play.tick(COUNTDOWN)
    assert [snake.body[0] for snake in play.model.snakes] == heads


def test_the_last_arrow_of_a_countdown_is_the_first_move(begin):
    play = begin("snake", mode="arena", players=NAMES[:2])
    play.press("up", 1)
    play.press("down", 1)
    play.tick(COUNTDOWN + 1)
    assert [snake.direction for snake in play.model.snakes] == ["right", "down"]


@either_seat
@pytest.mark.parametrize("gap", [1, 2], ids=["changing places", "in one cell"])
@pytest.mark.parametrize(("length", "lives"), [(3, False), (4, True)])
def test_head_to_head_only_a_longer_snake_lives(bout, seat, gap, length, lives):
    play = bout()
    one = lay(play, seat, (10, 8), "right", length)
    other = lay(play, 1 - seat, (10 + gap, 8), "left")
    play.tick()
    assert (one.over, other.over) == (not lives, True)
    assert play.seats[seat].score == lives


@either_seat
@pytest.mark.parametrize(("x", "growth", "dies"), [(9, 0, True), (8, 0, False), (8, 1, True)])
def test_a_rivals_body_kills_but_not_a_tail_that_leaves(bout, seat, x, growth, dies):
    play = bout()
    lay(play, 1 - seat, (10, 8), "right").growth = growth
    snake = lay(play, seat, (x, 7), "up")
    play.tick()
    assert snake.over == dies


def test_a_snake_that_is_out_is_in_nobodys_way(bout):
    play = bout(3)
    lay(play, 0, (25, 8), "right")
    snake = lay(play, 1, (24, 6), "up")
    play.tick(2)
    assert (snake.body[0], snake.over) == ((24, 8), False)


@either_seat
def test_three_bouts_take_the_round(begin, drawn, seat):
    play = begin("snake", mode="arena", players=NAMES[:2])
    for _bout in range(3):
        play.press("up" if seat else "down", 1 - seat)
        while not play.model.rest:
            play.tick()
        assert drawn(play).shows("takes the bout")
        while play.model.rest:
            play.tick()
    assert (play.over, play.winners, play.stats()["Bouts"]) == (True, [seat], "3")


@pytest.mark.parametrize(("speed", "moves"), [("slow", 5), ("normal", 8), ("fast", 12)])
def test_the_chosen_speed_holds_for_every_bout(begin, speed, moves):
    play = begin("snake", mode="arena", players=NAMES[:2], settings={"snake_arena.speed": speed})
    speeds = set()
    while play.model.bout < 3:
        speeds.add(play.model.ticks_per_second)
        play.tick()
    assert speeds == {moves}


def test_an_extension_has_the_last_word_on_the_speed(begin):
    class Rules:
        @hookimpl
        def snake_started(self, game):
            game.ticks_per_second += 1

    faster = Extension("faster", "Faster", "snake", Rules, players=(1, 4))
    assert begin("snake", [faster], mode="arena", players=NAMES[:2]).model.ticks_per_second == 7


@pytest.mark.parametrize(
    ("pauses", "count", "seconds"), [("short", 2, 2), ("short", 3, 4), ("long", 2, 5)]
)
def test_a_short_pause_is_longer_only_when_the_corners_change(begin, pauses, count, seconds):
    settings = {"snake_arena.pauses": pauses, "snake_arena.speed": "normal"}
    play = begin("snake", mode="arena", players=NAMES[:count], settings=settings)
    while not play.model.rest:
        play.tick()
    ended = play.ticks
    while play.model.rest or play.model.snakes[0].wait:
        play.tick()
    assert play.ticks - ended == 8 * seconds


def test_a_name_tag_leaves_an_apple_clear(begin):
    play = begin("snake", mode="arena", players=NAMES[:2])
    canvas, snake, apple = play.frame(), play.model.snakes[0], play.model.fruits[0]
    layout, play.model.items = Layout(play.model, canvas), []
    tag = place_of_tag(snake, canvas, layout)
    drop(play, apple, layout.cell_at(tag.x + 20, tag.y + 14))
    assert not place_of_tag(snake, canvas, layout).contains(*layout.center(apple.cell))


def test_a_round_that_nobody_steers_ends_in_a_draw(begin):
    play = begin("snake", mode="arena", players=NAMES[:2])
    play.tick(1000)
    assert (play.over, play.winners, play.model.results) == (True, [], [None] * MOST_DRAWS)


def test_the_walls_warn_then_close_in_and_end_the_bout(bout, drawn):
    play = bout()
    lay(play, 0, (5, 5), "right")
    lay(play, 1, (20, 9), "right")
    circle(play, 28 * SECOND + 1)
    assert (0, 0) in play.model.warnings
    assert drawn(play).shows("Walls in 2 s")
    assert not play.model.is_blocked((0, 0))
    circle(play, 2 * SECOND)
    assert play.model.is_blocked((0, 0))
    circle(play, 26 * SECOND)
    assert len(play.model.results) == 1


def test_each_of_three_seats_may_get_any_corner(begin):
    plays = [begin("snake", seed=seed, mode="arena", players=NAMES[:3]) for seed in range(20)]
    assert [len({p.model.snakes[seat].body[0] for p in plays}) for seat in range(3)] == [4] * 3


def test_two_heads_that_touch_a_star_together_both_grow(bout):
    play = bout(2, ["score_bonus"])
    snakes = lay(play, 0, (8, 8), "right"), lay(play, 1, (12, 8), "left")
    drop(play, play.extensions["score_bonus"].new_item(), (10, 8))
    play.tick()
    assert [(snake.growth, snake.seat.score) for snake in snakes] == [(4, 0)] * 2


@either_seat
def test_a_diamond_shrinks_only_the_snake_that_eats_it(bout, seat):
    play = bout(2, ["shrink_bonus"])
    snakes = lay(play, seat, (10, 8), "right", 9), lay(play, 1 - seat, (10, 3), "right", 9)
    drop(play, play.extensions["shrink_bonus"].new_item(), (12, 8))
    play.tick()
    assert [len(snake.body) for snake in snakes] == [4, 9]


@either_seat
def test_a_malus_costs_a_heart_of_its_own_to_the_snake_that_meets_it(bout, seat):
    play = bout(2, ["lives", "deadly_malus"])
    snake = lay(play, seat, (10, 8), "right")
    drop(play, Item("deadly_malus", 10), (11, 8))
    play.tick()
    hearts = play.extensions["lives"].hearts
    assert (hearts[seat], hearts[1 - seat]) == (2, 3)
    assert (snake.body[0], snake.wait) == (snake.home, 2)


def test_hearts_come_back_with_each_bout(bout):
    play = bout(2, ["lives"])
    while play.model.bout == 1:
        play.tick()
    assert play.extensions["lives"].hearts == [3, 3]


@pytest.mark.parametrize("count", [2, 3, 4])
def test_the_four_extensions_play_copy_and_replay(begin, count):
    items = ["shrink_bonus", "score_bonus", "deadly_malus"]
    often = {f"{name}.interval": 2 for name in items}
    play = begin("snake", ["lives", *items], players=["bot:easy"] * count, settings=often)
    play.tick(300)
    play.copy().tick(50)
    assert replay(play.record()).frame() == play.frame()


def test_the_arena_is_a_field_and_no_snake(bout):
    arena = bout().model
    assert isinstance(arena, Playfield)
    assert not isinstance(arena, Snake)


def test_an_extension_may_read_the_whole_arena_as_it_reads_a_snake(bout, drawn):
    class Rules:
        @hookimpl
        def snake_blocked(self, game, cell):
            return game.seat == 1 and cell in game.body[3:]

    def draw(rules, game, canvas):
        read = [game.body, game.direction, game.growth, game.wait, game.meals, game.last_meal]
        read += [len(game.rivals), game.danger((-1, 0)), progress(game, canvas)]
        canvas.text(str(read), 0, 0)

    play = bout(2, [Extension("reader", "Reader", "snake", Rules, draw, players=(1, 4))])
    assert drawn(play).shows("[[], 'up', 0, 0, 0, None, 2, 'edge', 1]")
