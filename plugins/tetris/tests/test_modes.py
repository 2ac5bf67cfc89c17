"""Endless and dig, the half turn, what is counted, and what moves."""

import pytest
from msgspec.structs import replace

from launcher import Canvas, Player, replay, start

from .. import GRIS
from ..memory import finish, prepare
from ..motion import row_heights
from ..srs import PIECES
from ..view import draw
from .scenes import cells, scene, tap


class Moving(Canvas):
    animations = True


class Still(Canvas):
    animations = False


def test_endless_has_no_last_line():
    play = scene("I", "XXX....XXX", mode="endless")
    play.model.lines = 149
    tap(play, "hard_drop")
    assert (play.model.lines, play.over) == (150, False)


@pytest.mark.parametrize("name", ["marathon", "sprint", "ultra", "endless", "dig", "puzzles"])
def test_the_setting_mode_is_another_way_to_name_a_mode(name):
    by_setting = start("tetris", seed=0, settings={"mode": name})
    assert by_setting.record() == start("tetris", seed=0, mode=name).record()


def test_a_record_that_names_its_mode_only_in_its_settings_keeps_its_goal():
    record = replace(start("tetris", mode="sprint").record(), mode="")
    assert replay(record).model.ranking.table == "Sprint"


def test_dig_starts_on_ten_rows_with_one_hole_each():
    blocks = scene(mode="dig").model.grille.remplies()
    assert [y for _x, y, _color in blocks] == sorted([*range(10)] * 9)


def test_dig_is_won_with_the_last_grey_row():
    play = scene("I", "XXX....XXX", "XXX....XXX")
    play.model.goal = scene(mode="dig").model.goal
    tap(play, "hard_drop")
    assert not play.over
    play.model.spawn("I")
    tap(play, "hard_drop")
    assert play.model.won


def clear_bottom_row(play):
    """Fill it, so that the next piece to lock there clears it. That piece is taken away again."""
    game = play.model
    for x in range(game.width):
        game.grille.setContenu(x, 0, GRIS)
    game.grille.verifierLignes()
    tap(play, "hard_drop")
    for x, y, color in game.grille.remplies():
        if color != GRIS:
            game.grille.setContenu(x, y, None)


@pytest.mark.parametrize("rows", [10, 18, 100])
def test_dig_shows_ten_rows_at_most_and_brings_the_others_as_they_go(rows):
    play = scene(mode="dig", dig_rows=rows)
    for left in reversed(range(rows)):
        assert not play.over
        clear_bottom_row(play)
        assert len(play.model.grille.remplies()) == 9 * min(10, left)
    assert play.model.won


@pytest.mark.parametrize("lines", [20, 40, 100])
def test_a_sprint_is_won_with_its_last_line(lines):
    play = scene("I", "XXX....XXX", "XXX....XXX", mode="sprint", sprint_lines=lines)
    play.model.lines = lines - 2
    tap(play, "hard_drop")
    assert not play.over
    play.model.spawn("I")
    tap(play, "hard_drop")
    assert play.model.won


@pytest.mark.parametrize(
    ("settings", "level"),
    [
        ({"mode": "sprint"}, 1),
        ({"mode": "dig"}, 1),
        ({"mode": "sprint", "speeds_up": True}, 4),
        ({"mode": "marathon"}, 4),
    ],
)
def test_the_level_does_not_rise_against_the_clock(settings, level):
    game = scene(**settings).model
    game.lines = 30
    assert game.level == level


def lightness(color):
    """CIE L*, from 0 to 100."""
    linear = [((value / 255 + 0.055) / 1.055) ** 2.4 for value in color]
    return 116 * (0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]) ** (1 / 3) - 16


@pytest.mark.parametrize(("light", "dark"), ["SZ", "TJ", "LJ"])
def test_pieces_that_are_easily_confused_differ_in_lightness(light, dark):
    assert lightness(PIECES[light][0]) - lightness(PIECES[dark][0]) > 20


@pytest.mark.parametrize("kind", "IOTLJZS")
def test_in_the_open_a_half_turn_is_two_quarter_turns(kind):
    half, quarters = scene(kind), scene(kind)
    tap(half, "rotate_half")
    tap(quarters, "rotate_cw rotate_cw")
    assert cells(half) == cells(quarters)


def test_on_the_floor_a_half_turn_goes_up_a_row():
    play = scene("T", soft_drop=0)
    tap(play, "soft_drop rotate_half")
    assert cells(play) == [(3, 1), (4, 0), (4, 1), (5, 1)]


def test_classic_rules_hide_what_they_lack():
    assert scene(rules="classic").context.hidden_actions == {"hold", "rotate_ccw", "rotate_half"}
    assert not scene().context.hidden_actions


@pytest.mark.parametrize(
    ("keys", "faults"),
    [
        ("left left", "0"),
        ("left left left", "1"),  # holding the key is enough
        ("left right", "1"),
        ("rotate_cw rotate_cw", "0"),
        ("rotate_cw rotate_cw rotate_cw", "1"),
        ("left right soft_drop", "0"),
        ("left right hold", "0"),
    ],
)
def test_a_finesse_fault_is_a_key_too_many(keys, faults):
    play = scene("T")
    tap(play, keys + " hard_drop")
    assert play.stats()["Finesse faults"] == faults


def sprint(player, ticks, **settings):
    """A quarter of the lines at a time, each after so many ticks."""
    settings["mode"] = "sprint"
    play = start("tetris", settings=settings, setup=prepare(scene(**settings).context, player))
    for quarter in (1, 2, 3, 4):
        play.tick(ticks)
        play.model.lines = quarter * play.model.goal.lines // 4 - 1
        for x in (0, 1, 2, 7, 8, 9):
            play.model.grille.setContenu(x, 0, GRIS)
        play.model.spawn("I")
        tap(play, "hard_drop")
    finish(play.model, player)
    return play.stats()


def test_splits_are_set_against_the_best_under_the_same_rules():
    player = Player("Zoé")
    assert sprint(player, 60)["20 lines"] == "0:02.00"
    assert sprint(player, 90)["20 lines"] == "0:03.00 (+1.00)"
    assert sprint(player, 30)["20 lines"] == "0:01.00 (-1.00)"
    assert sprint(player, 60)["40 lines"] == "0:04.00 (+2.00)"
    assert sprint(player, 60, rules="classic")["20 lines"] == "0:02.00"
    assert len(sprint(player, 60)) == 12


def test_each_length_of_sprint_has_its_own_splits():
    player = Player("Zoé")
    sprint(player, 60)
    assert sprint(player, 90, sprint_lines=100)["50 lines"] == "0:03.00"
    assert sprint(player, 60, sprint_lines=100)["50 lines"] == "0:02.00 (-1.00)"


def test_a_setup_with_splits_replays():
    play = start("tetris", mode="sprint", setup={"grid": None, "splits": [1, 2, 3, 4]})
    tap(play, "rotate_half hard_drop")
    assert replay(play.record()).frame() == play.frame()


def test_rows_slide_down_after_a_clear_unless_animations_are_off():
    play = scene("I", "X.........", "XXX....XXX")
    tap(play, "hard_drop")
    assert row_heights(play.model, Moving(800, 500))[0] == 1
    assert row_heights(play.model, Still(800, 500))[0] == 0
    play.tick(20)
    assert row_heights(play.model, Moving(800, 500))[0] == 0


def test_a_full_field_stays_light_to_draw():
    play = scene("I", *["XXXX.XXXXX"] * 18)
    tap(play, "rotate_ccw hard_drop")
    canvas = Moving(800, 500, play.game.folder)
    draw(play.model, canvas)
    assert play.model.lines == 4
    assert len(canvas.shapes) < 400
