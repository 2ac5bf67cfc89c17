import runpy
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[1]
PLUGINS = sorted(file.stem for file in EXAMPLES.glob("*.py") if file.stem != "snake_bot")


@pytest.mark.parametrize("name", PLUGINS)
def test_it_conforms(conforms, name):
    conforms(name)


def test_catch_fits_in_forty_lines_and_scores_a_caught_ball(begin):
    assert len((EXAMPLES / "catch.py").read_text().splitlines()) <= 40
    play = begin("catch")
    while play.model.paddle != play.model.x:
        play.press("left" if play.model.x < play.model.paddle else "right")
    play.tick(11)
    assert (play.score, play.over) == (1, False)


def test_minesweeper_is_safe_at_first_and_a_flag_protects(begin, drawn):
    play = begin("minesweeper")
    play.press("open 5 5")
    assert play.score >= 9
    mine = "{} {}".format(*play.model.mines[0])
    assert f"flag {mine}" in drawn(play).actions
    for action, over in [("flag", False), ("open", False), ("flag", False), ("open", True)]:
        play.press(f"{action} {mine}")
        assert play.over == over


def test_minesweeper_is_won_when_all_but_the_mines_are_open(begin):
    play = begin("minesweeper")
    for cell in [(x, y) for x in range(12) for y in range(8)]:
        if cell not in play.model.mines:
            play.press("open {} {}".format(*cell))
    assert play.model.won and play.score == 96 - 14


def test_pong_paddles_move_while_their_keys_are_held_and_five_goals_end_it(begin):
    play = begin("pong")
    play.press("up", seat=0)
    play.press("down", seat=1)
    play.tick(5)
    play.release("up", seat=0)
    play.tick(5)
    assert play.model.paddles == [270, 180]
    play.tick(20_000)
    assert [seat.score for seat in play.winners] == [5]


@pytest.mark.parametrize(
    ("moves", "winners"),
    [("0101010", [0]), ("60102033", []), ("01122323363", [0]), ("60616253", [1])],
)
def test_four_discs_in_a_line_win_connect_four(begin, moves, winners):
    play = begin("connect_four")
    for column in moves:
        play.press(f"drop {column}", play.context.turn)
    assert (play.over, play.winners) == (bool(winners), winners)


def test_the_careful_bot_stops_three_in_a_column(begin):
    play = begin("connect_four", players=["Zoé", "bot:careful"])
    for _move in range(4):
        play.press("drop 0")
        play.tick()
    assert play.model.discs[0, 3] == 1


def test_wrap_around_leads_in_by_the_other_edge(begin):
    play = begin("snake", ["wrap_around"])
    play.tick(12)
    assert play.model.body[0] == (16, 0)


def test_walls_kill(begin):
    play = begin("snake", ["walls"])
    play.press("left")
    play.tick(20)
    assert play.over and play.model.body[0] == (9, 12)


def test_a_disc_speeds_the_snake_up(begin):
    play = begin("snake", ["speed_up"], settings={"disc_interval": 0.5})
    play.tick(5)
    play.model.items[0].put((16, 20))
    play.tick()
    assert play.model.ticks_per_second == 11


def test_the_floor_rises_under_the_stack(begin):
    play = begin("tetris", ["rising_floor"], settings={"rising_floor.pieces": 1})
    play.press("hard_drop")
    rows = [y for _x, y, _color in play.model.grille.remplies()]
    assert (rows.count(0), len(rows)) == (9, 13)


def test_wrong_vowels_are_free(begin):
    play = begin("pendu", ["free_vowels"], setup={"word": "chat"})
    play.type("eiouz")
    assert play.model.tries == 5


def test_the_bot_eats_discs():
    play = runpy.run_path(str(EXAMPLES / "snake_bot.py"))["play"](seed=0, ticks=250)
    assert not play.over and len(play.model.body) >= 18
