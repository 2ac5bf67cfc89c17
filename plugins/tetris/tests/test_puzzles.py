"""Our puzzles, and those that a player adds."""

import json
from pathlib import Path

import pytest

from launcher import Player, UserError, _, replay, start

from ..puzzle_files import add_level, levels, read_plan
from .scenes import cells, tap

SOLUTIONS = json.loads((Path(__file__).parent / "solutions.json").read_text())
OURS = levels(Player("Zoé"))
GOOD = "goal: lines 1\npieces: I\nXXX....XXX\n"


@pytest.mark.parametrize("level", [level.name for level in OURS])
def test_each_puzzle_is_solved_by_its_last_piece(level):
    play = start("tetris", mode="puzzles", level=level, settings={"soft_drop": 0})
    tap(play, " ".join(SOLUTIONS[level]))
    assert play.model.won
    assert not play.model.queue
    assert replay(play.record()).frame() == play.frame()


def test_there_are_twenty_and_they_are_in_french_too(in_french):
    plans = [read_plan(level.setup, level.name) for level in OURS]
    assert len(plans) == 20
    assert [plan.title for plan in plans if _(plan.title) == plan.title] == ["Zigzag"]
    assert all(_(plan.tip) != plan.tip for plan in plans)


def test_the_setting_takes_the_first_puzzle_and_its_goal_is_shown(drawn):
    assert drawn(start("tetris", settings={"mode": "puzzles"})).shows("Clear 1 line")


def test_running_out_of_pieces_loses():
    play = start("tetris", mode="puzzles")
    tap(play, "hard_drop")
    assert (play.over, play.model.won) == (True, False)


SLOT = "XX........\nX...XXXXXX\nXX.XXXXXXX"
INTO_SLOT = "rotate_cw left left soft_drop rotate_cw hard_drop"


@pytest.mark.parametrize(
    ("puzzle", "keys", "why"),
    [
        ("goal: lines 2\npieces: I\nXXX....XXX\nXXX....XXX", "hard_drop", "and 1 line to go"),
        ("goal: empty\npieces: I\nXX........\nXXX....XXX", "hard_drop", "2 blocks are left"),
        ("goal: lines 1\npieces: OOOOOOOOO\nX.........", "hard_drop " * 8, "reached the top"),
        (f"goal: t-spin 2\npieces: T\n{SLOT}", "hard_drop", "must turn into its slot"),
        (f"goal: t-spin 1\npieces: T\n{SLOT}", INTO_SLOT, "cleared 2 lines, not 1"),
        (
            "goal: t-spin 1\npieces: T\n.XXXXXXXXX",
            "left left left soft_drop rotate_cw hard_drop",
            "only a mini T-spin",
        ),
    ],
)
def test_a_failed_puzzle_says_why(puzzle, keys, why):
    play = start("tetris", mode="puzzles", setup=puzzle, settings={"soft_drop": 0})
    for action in keys.split():
        if not play.over:
            tap(play, action)
    assert why in play.stats()["Not solved"]


def test_a_piece_waits_and_cannot_be_held():
    play = start("tetris", mode="puzzles")
    before = cells(play)
    tap(play, "hold" + " left right" * 20)
    play.tick(600)
    assert cells(play) == before


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_an_untidy_file_from_windows_is_read(tmp_path, encoding):
    text = "Title : Été \r\nGOAL: T-Spin 2\r\n\r\npieces: o t\r\n.....\r\nxx.xx  \r\n\r\n"
    player = Player("Zoé", tmp_path)
    name = add_level(player, "MINE.TXT", text.encode(encoding))
    level = levels(player)[-1]
    assert level.name == name
    assert read_plan(level.setup, name) == ("Été", "", "t-spin", 2, "OT", [".....", "XX.XX"])


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (GOOD.replace("lines 1", "t-spin 4"), "line 1: a goal is"),
        (GOOD.replace(": I", ": I K"), "line 2: expected 1 to 50 pieces"),
        (GOOD + "XX?", "line 4: expected “.” or “X”, found '?'"),
        (GOOD + "XX.", "line 4: expected 10 characters"),
        (GOOD + "X" * 10, "line 4: this row is already full"),
        (GOOD + "XXX....XXX\n" * 16, "line 19: a grid is"),
        (GOOD + "hold: T", "line 4: expected “title”"),
        ("goal: empty\npieces: I", "the grid is missing"),
        ("", "“goal:” is missing"),
        (GOOD + " " * 5000, "4 KB"),
    ],
    ids=range(10),
)
def test_a_bad_file_says_where_and_why(tmp_path, text, words):
    player = Player("Zoé", tmp_path)
    with pytest.raises(UserError, match=r"bad\.txt") as refusal:
        add_level(player, "bad.txt", text.encode())
    assert words in str(refusal.value)
    (tmp_path / "levels").mkdir()
    (tmp_path / "levels" / "bad.txt").write_text(text)
    assert words in levels(player)[-1].problem


def test_an_added_puzzle_never_replaces_another(tmp_path):
    player, texts = Player("Zoé", tmp_path), [GOOD, GOOD.lower(), GOOD]
    names = [add_level(player, "mine.txt", text.encode()) for text in texts]
    assert names == ["mine.txt", "mine 2.txt", "mine.txt"]
