import json
from pathlib import Path

import pytest

from launcher import start

from ..scoring import Clear, Streaks
from ..timing import ROW, gravity
from .scenes import bottom_of, cells, left_of, put, scene, tap

CASES = (Path(__file__).parent / "srs_cases.jsonl").read_text().splitlines()
T_SLOT = ["XXXX......", "XXX...XXXX", "XXXX.XXXXX"]
WELL = ["XXXXXXXXX."] * 4


@pytest.mark.parametrize("number", range(len(CASES)))
def test_rotation_case(number):
    case = json.loads(CASES[number])
    play = scene(None, *case["rows"])
    for y, row in enumerate(reversed(case["rows"])):  # a round starts by clearing full rows
        for x, cell in enumerate(row):
            play.model.grille.setContenu(x, y, (1, 1, 1) if cell == "X" else None)
    put(play, case["piece"], case["state"], 0, 0)
    (x, y), (wanted_x, wanted_y) = cells(play)[0], min(case["cells"])
    play.model.bloc.translate(wanted_x - x, wanted_y - y)
    assert cells(play) == sorted(map(tuple, case["cells"]))
    tap(play, "rotate_" + case["turn"])
    assert cells(play) == sorted(map(tuple, case["after"] or case["cells"]))
    assert play.model.kick == (case["kick"] if case["after"] else None)


@pytest.mark.parametrize(
    ("kind", "columns"), [("I", (3, 6)), ("O", (4, 5)), *[(k, (3, 5)) for k in "JLSTZ"]]
)
def test_a_piece_enters_in_the_middle_and_falls_one_row_at_once(kind, columns):
    play = scene(kind)
    assert (left_of(play), cells(play)[-1][0], bottom_of(play)) == (*columns, 19)


def test_pieces_come_in_bags_of_seven_with_five_previews():
    game = start("tetris", seed=5).model
    kinds = [game.kind] + [game.take_next() for _piece in range(69)]
    assert all(sorted(kinds[i : i + 7]) == sorted("IOTLJZS") for i in range(0, 70, 7))
    assert len(game.queue) == 5 and kinds[:7] != kinds[7:14]


def test_hold_works_once_between_locks_and_restarts_the_piece():
    play = scene("T")
    game, following = play.model, play.model.queue[0]
    tap(play, "rotate_cw left hold hold")
    assert (game.held, game.kind) == ("T", following)
    tap(play, "hard_drop hold")
    assert cells(play) == cells(scene("T"))


@pytest.mark.parametrize(
    ("level", "seconds"), [(1, 1), (2, 0.793), (5, 0.355), (10, 0.0642), (15, 0.00706)]
)
def test_the_gravity_curve(level, seconds):
    assert ROW / gravity(level) / 60 == pytest.approx(seconds, rel=0.002)


def test_gravity_is_a_row_a_second_at_first_and_twenty_rows_a_tick_at_most():
    play = scene("T")
    play.tick(59)
    assert bottom_of(play) == 19
    play.tick()
    assert bottom_of(play) == 18 and gravity(19) == gravity(30) == 20 * ROW


def test_soft_drop_is_twenty_times_gravity_scores_and_does_not_lock():
    play = scene("T")
    play.press("soft_drop")
    play.tick(30)
    assert (bottom_of(play), play.score) == (8, 11)
    play.tick(40)
    assert (bottom_of(play), play.score, play.model.pieces) == (0, 19, 0)


def test_hard_drop_locks_at_once_for_two_points_a_row():
    play = scene("T")
    tap(play, "hard_drop")
    assert (play.score, play.model.pieces) == (38, 1)


def landed(kind="T"):
    play = scene(kind, soft_drop=0)
    tap(play, "soft_drop")
    assert bottom_of(play) == 0
    return play


def test_a_piece_locks_after_half_a_second_on_the_ground_and_a_move_restarts_that():
    play = landed()
    play.tick(29)
    tap(play, "left")
    play.tick(29)
    assert play.model.pieces == 0
    play.tick()
    assert play.model.pieces == 1


def test_wiggling_keeps_a_piece_alive_for_fifteen_moves_only():
    play = landed()
    tap(play, "left right " * 7)
    assert play.model.pieces == 0
    tap(play, "left")
    assert play.model.pieces == 1


def test_the_moves_are_refilled_only_on_a_lower_row():
    play = scene("O", "XXXXX.....", soft_drop=0)
    tap(play, "soft_drop " + "left right " * 6 + "right soft_drop " + "right left " * 7)
    assert (play.model.pieces, bottom_of(play)) == (0, 0)


@pytest.mark.parametrize("rules", ["modern", "classic"])
def test_a_new_i_can_turn(rules):
    play = scene("I", rules=rules)
    tap(play, "rotate_cw")
    assert len({x for x, _y in cells(play)}) == 1 and not play.over


def test_a_piece_that_enters_on_the_stack_ends_the_game_also_from_hold():
    play = scene("T")
    play.model.grille.setContenu(4, 20, (1, 1, 1))
    tap(play, "hold")
    assert play.over and not play.model.won


def test_locking_wholly_above_the_field_ends_the_game_but_partly_does_not():
    play = scene("O", *["XX........"] * 20)
    play.model.bloc.translate(-4, 1)
    tap(play, "hard_drop")
    assert play.over
    play = scene("O", *["XX........"] * 19)
    tap(play, "left left left left hard_drop")
    assert not play.over and play.model.grille.getContenu(0, 20)


def test_a_t_spin_double_is_full_and_named(drawn):
    play = scene(None, *T_SLOT)
    put(play, "T", 1, 4, 1)
    tap(play, "rotate_cw hard_drop")
    assert play.score == 1200 and drawn(play).shows("T-spin Double")


def test_a_t_that_does_not_turn_last_is_no_spin():
    play = scene(None, "XXX.......", "XXX...XXXX", "XXXX.XXXXX")
    put(play, "T", 1, 4, 3)
    tap(play, "rotate_cw hard_drop")
    assert play.score == 300 + 2 * 2


def test_a_spin_with_one_corner_beside_the_nose_is_a_mini():
    play = scene(None, ".XXXXXXXXX")
    put(play, "T", 0, 1, 1)
    tap(play, "rotate_cw hard_drop")
    assert play.model.last_clear.clear == Clear(1, "mini") and play.score == 200


def test_the_last_kick_makes_a_full_spin_of_a_mini():
    play = scene(None, "XX........", "X.........", "X.XXXXXXXX", "X..XXXXXXX", "X..XXXXXXX")
    put(play, "T", 0, 2, 3)
    tap(play, "rotate_cw")
    assert play.model.kick == 4
    tap(play, "hard_drop")
    assert play.model.last_clear.clear.spin == "full"


@pytest.mark.parametrize(
    ("locks", "points"),
    [
        ([(1, ""), (0, ""), (2, ""), (0, ""), (3, "")], [100, 0, 300, 0, 500]),
        ([(0, "mini"), (0, "full"), (2, "mini")], [100, 400, 400]),
        ([(1, ""), (1, ""), (1, ""), (0, ""), (1, "")], [100, 150, 200, 0, 100]),
        ([(4, ""), (0, ""), (1, "full"), (0, "full"), (3, "full")], [800, 0, 1200, 400, 2400]),
        ([(4, ""), (1, ""), (4, ""), (4, "")], [800, 150, 900, 1350]),
        ([(0, "full"), (4, "")], [400, 800]),
    ],
)
def test_combos_and_back_to_back(locks, points):
    streaks = Streaks()
    assert [streaks.count(lines, spin, False).points() for lines, spin in locks] == points


def test_perfect_clears(drawn):
    assert [Clear(n, perfect=True).points() for n in (1, 2, 3, 4)] == [900, 1500, 2300, 2800]
    assert Clear(4, back_to_back=True, perfect=True).points() == 4400
    play = scene("I", "XXX....XXX")
    tap(play, "hard_drop")
    assert play.score == 38 + 900 and drawn(play).shows("Perfect clear")


def test_a_clear_is_worth_the_level_from_before_it():
    play = scene(None, *WELL, "X.........", level=3)
    play.model.lines = 9
    put(play, "I", 1, 9, 3)
    play.model.lock()
    assert (play.score, play.model.level) == (2400, 4)


def test_the_ghost_shows_where_the_piece_will_land(drawn):
    outlines = [shape for shape in drawn(scene("I")).find("rect") if shape.outline]
    assert len(outlines) == 4 and all(shape.y < 40 for shape in outlines)
    assert not [shape for shape in drawn(scene("I", ghost=False)).find("rect") if shape.outline]
