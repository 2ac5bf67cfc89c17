"""Handling, modes, the classic rules, grid files, and what holds whatever the input."""

import contextlib
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from launcher import Extension, hookimpl, replay, start

from .. import Bloc, FormatException, Grille
from ..settings import GRIDS
from .scenes import bottom_of, cells, left_of, scene, tap

HERE = Path(__file__).parent
ACTIONS = [
    "left",
    "right",
    "soft_drop",
    "hard_drop",
    "rotate_cw",
    "rotate_ccw",
    "rotate_half",
    "hold",
]
seeded = settings(max_examples=60, derandomize=True, deadline=None, database=None)


def test_a_tap_shorter_than_a_tick_counts_and_shows_at_once():
    play = scene("T")
    before = play.frame()
    tap(play, "left soft_drop")
    assert (left_of(play), bottom_of(play)) == (2, 18) and play.frame() != before


def test_a_held_key_repeats_after_das_and_then_every_arr():
    play = scene("T")
    play.press("right")
    columns = []
    for _tick in range(14):
        play.tick()
        columns.append(left_of(play))
    assert columns == [4] * 9 + [5, 5, 6, 6, 7]


def test_arr_zero_goes_to_the_wall_and_das_stays_charged_for_the_next_piece():
    play = scene("T", das=50, arr=0)
    play.press("left")
    play.tick(3)
    assert left_of(play) == 0
    tap(play, "hard_drop")
    play.tick()
    assert left_of(play) == 0


def test_at_full_speed_arr_zero_does_not_carry_a_piece_over_a_hole():
    play = scene("O", "X..XXXXXXX", "X..XXXXXXX", "XXXXXXXXX.", arr=0, das=0, level=20)
    play.tick()
    play.press("left")
    play.tick(3)
    assert (left_of(play), bottom_of(play)) == (1, 1)


def test_a_tap_of_soft_drop_is_one_row_whenever_it_comes():
    play = scene("T")
    play.tick(58)
    play.press("soft_drop")
    play.tick()
    assert bottom_of(play) == 18


def test_tapping_the_other_direction_does_not_cancel_the_held_one():
    play = scene("T")
    play.press("left")
    tap(play, "right")
    play.tick(20)
    assert left_of(play) == 0


def test_nothing_moves_while_paused_and_a_pause_during_a_clear_freezes_nothing():
    play = scene("I", "XXX....XXX", "XXXXXX....")
    tap(play, "hard_drop")
    before = cells(play)
    play.pause()
    tap(play, "left rotate_cw hard_drop")
    play.tick(100)
    assert cells(play) == before
    play.resume()
    play.tick(60)
    assert bottom_of(play) == 18


@pytest.mark.parametrize(("mode", "goal"), [("marathon", 150), ("sprint", 40)])
def test_the_last_line_wins(mode, goal):
    play = scene("I", "XXX....XXX", "XXX....XXX", mode=mode)
    play.model.lines = goal - 2
    tap(play, "hard_drop")
    assert not play.over
    play.model.spawn("I")
    tap(play, "hard_drop")
    assert play.over and play.model.won


def test_a_sprint_is_scored_by_its_time_and_only_if_won():
    play = scene(mode="sprint")
    play.tick(90)
    tap(play, "hard_drop")
    ranking = play.model.ranking
    assert play.score == 1500 and ranking.lowest_wins and ranking.wins_only


def test_ultra_lasts_two_minutes():
    play = scene(mode="ultra")
    play.tick(10_000)
    assert (play.ticks, play.model.won) == (7200, True)


def test_each_mode_and_rule_set_has_its_table():
    pairs = [
        (mode, rules) for mode in ("marathon", "sprint", "ultra") for rules in ("modern", "classic")
    ]
    assert len({scene(mode=mode, rules=rules).model.ranking.table for mode, rules in pairs}) == 6


def test_lines_level_time_and_pace_are_on_screen(drawn):
    play = scene(level=4)
    tap(play, "hard_drop hard_drop hard_drop")
    play.tick(120)
    assert {"4", "0 / 150", "0:02.0", "1.50"} <= set(drawn(play).texts)


def test_classic_runs_on_the_pieces_of_the_exam_with_no_kick_hold_or_left_turn():
    play = scene("T", rules="classic")
    assert isinstance(play.model.bloc, Bloc) and isinstance(play.model.grille, Grille)
    assert play.model.bloc.getCouleur() == (160, 0, 240) and len(play.model.queue) == 1
    tap(play, "hold rotate_ccw")
    assert cells(play) == [(3, 19), (4, 18), (4, 19), (5, 19)]
    tap(play, "rotate_cw" + " right" * 9)
    against_the_wall = cells(play)
    tap(play, "rotate_cw")
    assert cells(play) == against_the_wall == [(8, 19), (9, 18), (9, 19), (9, 20)]


def test_classic_scores_lines_and_ends_at_the_top():
    play = scene("I", "XXX....XXX", rules="classic")
    tap(play, "hard_drop")
    assert play.score == 38 + 100
    play.tick(100_000)
    assert play.over and not play.model.won


@pytest.mark.parametrize("rules", ["modern", "classic"])
@pytest.mark.parametrize("grid", [*GRIDS, str(HERE / "samples" / "windows.txt")])
def test_a_round_starts_from_a_grid_and_replays_without_the_file(grid, rules):
    play = start("tetris", seed=1, settings={"grid": grid, "rules": rules})
    assert play.model.grille.getContenu(0, 0) == (128, 128, 128) and not play.over
    play.tick(3000)
    record = play.record()
    record.game.settings["grid"] = "gone.txt"
    assert replay(record).frame() == play.frame()


def test_a_bad_grid_is_a_message(tmp_path):
    with pytest.raises(FormatException, match="line 3"):
        start("tetris", settings={"grid": str(HERE / "samples" / "short-row.txt")})
    for text, words in [("3 1\n...", "at least 4"), ("." * 70_000, "64 KB"), ("101 1", "1 to 100")]:
        (tmp_path / "grid.txt").write_text(text)
        with pytest.raises(FormatException, match=words):
            start("tetris", settings={"grid": str(tmp_path / "grid.txt")})


@seeded
@given(st.binary(max_size=40) | st.text("012 \n\r.Xx²٣", max_size=30).map(str.encode))
def test_any_file_gives_a_grid_or_a_format_exception(tmp_path_factory, data):
    file = tmp_path_factory.mktemp("fuzz") / "grid.txt"
    file.write_bytes(data)
    with contextlib.suppress(FormatException):
        assert Grille.initialise(file).getLargeur() > 0


@seeded
@given(
    rules=st.sampled_from(["modern", "classic"]),
    level=st.sampled_from([1, 10, 20]),
    grid=st.sampled_from(["", *GRIDS]),
    moves=st.lists(
        st.tuples(st.sampled_from(ACTIONS), st.integers(0, 40)), min_size=1, max_size=12
    ),
)
def test_no_input_overlaps_cells_loses_cells_or_stalls_a_piece(rules, level, grid, moves):
    play = start("tetris", seed=len(moves), settings={"rules": rules, "level": level, "grid": grid})
    game = play.model
    at_first, last_lock = len(game.grille.remplies()), (0, 0)
    while not play.over and game.pieces < 6:  # the same moves, over and over
        for action, ticks in moves:
            play.press(action)
            play.tick(ticks)
            play.release(action)
            assert play.over or game.grille.accepte(game.bloc.cases())
            assert len(game.grille.remplies()) == at_first + 4 * game.pieces - 10 * game.lines
        play.tick()
        last_lock = last_lock if last_lock[0] == game.pieces else (game.pieces, play.ticks)
        assert play.ticks - last_lock[1] < 2 * 22 * (60 + 16 * 30)  # two pieces, if one is held


def test_an_extension_can_choose_the_pieces_and_is_told_of_ticks_and_locks():
    class OnlyBars:
        def __init__(self, context):
            self.events = []

        @hookimpl
        def tetris_next_piece(self):
            return "I"

        @hookimpl
        def tetris_locked(self, lines):
            self.events.append(lines)

        @hookimpl
        def tetris_ticked(self):
            self.events.append("tick")

    play = start("tetris", extensions=[Extension("bars", "Bars", "tetris", OnlyBars)])
    play.tick()
    tap(play, "hard_drop")
    assert set(play.model.queue) == {"I"} and play.extensions["bars"].events == ["tick", 0]


@pytest.mark.parametrize(("name", "score"), [("modern", 3904), ("classic", 1848)])
def test_a_kept_record_still_gives_its_score(name, score):
    assert replay(HERE / f"{name}.json").score == score


def test_it_conforms(conforms):
    conforms("tetris")
