"""The games' levels, lists and questions at their limits, with little memory."""

import re
from itertools import islice, product
from string import ascii_lowercase
from zipfile import ZipFile

import pytest

from launcher import UserError, start
from tests.driver import ROOT
from tests.memory_cap import capped

KB, MB = 2**10, 2**20
READER = """
import importlib, sys
from pathlib import Path
from launcher import UserError

module, function = sys.argv[1].split(":")
for name in sys.argv[2:]:
    try:
        getattr(importlib.import_module(module), function)(Path(name))
        print("read")
    except UserError as error:
        print(error)
"""
QUIZ = "examples.quiz.questions:read_questions"
SOKOBAN = "examples.sokoban.levels:rooms_in"
WORLD = "plugins.snake_modes.level_files:read_level"
PUZZLE = "plugins.tetris.puzzle_files:read_puzzle"
GRID = "plugins.tetris.starting_grid:read_grid"
WORDS = "plugins.pendu.wordlist:playable_words"
HEADER, QUESTION = "Question,Answer,Wrong\n", "Why?,yes,no\n"


def room(width=5, height=3):
    middle = ["#@$.".ljust(width - 1) + "#"] + ["#".ljust(width - 1) + "#"] * (height - 3)
    return "\n".join(["#" * width, *middle, "#" * width, "", ""])


def world(width=5, height=5):
    return "..>".ljust(width, "*") + ("\n" + "*" * width) * (height - 1)


def puzzle(width=4, height=1):
    return "goal: empty\npieces: I" + ("\n" + "X".ljust(width, ".")) * height


def grid(width=4, height=4):
    return f"{width} {height}" + ("\n" + "X".ljust(width, ".")) * height


def categories(count):
    names = map("".join, islice(product(ascii_lowercase, repeat=4), count))
    return "word;category\n" + "".join(f"owl;{name}\n" for name in names)


def sized(text, limit, filler="\n"):
    return lambda extra: text.ljust(limit + extra, filler)


# For each limit: the reader, what makes a text that is so much above the limit, and the refusal.
LIMITS = {
    "quiz, empty rows": (QUIZ, sized(HEADER + QUESTION, MB), "1 MB"),
    "quiz, empty cells": (QUIZ, sized(HEADER + QUESTION, MB, ","), "1 MB"),
    "quiz, questions": (QUIZ, lambda extra: HEADER + QUESTION * (100 + extra), "100 questions"),
    "quiz, cell": (QUIZ, lambda extra: f"{HEADER}{'?' * (200 + extra)},a,b", "200 characters"),
    "sokoban, file": (SOKOBAN, sized(room(64, 64) * 5, 512 * KB), "512 KB"),
    "sokoban, rooms": (SOKOBAN, lambda extra: room() * (1000 + extra), "1000 rooms"),
    "sokoban, width": (SOKOBAN, lambda extra: room(64 + extra, 64), "64 by 64"),
    "sokoban, height": (SOKOBAN, lambda extra: room(64, 64 + extra), "64 by 64"),
    "world, file": (WORLD, sized(world(), 16 * KB), "16 KB"),
    "world, width": (WORLD, lambda extra: world(40 + extra, 26), "40 × 26"),
    "world, height": (WORLD, lambda extra: world(40, 26 + extra), "40 × 26"),
    "puzzle, file": (PUZZLE, sized(puzzle(), 4 * KB), "4 KB"),
    "puzzle, width": (PUZZLE, lambda extra: puzzle(16 + extra, 16), "16 wide"),
    "puzzle, height": (PUZZLE, lambda extra: puzzle(16, 16 + extra), "16 high"),
    "grid, file": (GRID, sized(grid(), 64 * KB), "64 KB"),
    "grid, sides": (GRID, lambda extra: grid(100, 100 + extra), "1 to 100"),
    "words, file": (WORDS, sized("word;clue\nowl;", 16 * MB, "o"), "16 MB"),
    "words, categories": (WORDS, lambda extra: categories(100_000 + extra), "100000 categories"),
}


@pytest.mark.parametrize("limit", LIMITS)
def test_a_file_is_read_at_its_limit_and_refused_just_above(tmp_path, limit):
    reader, text_of, refusal = LIMITS[limit]
    files = [tmp_path / "at.txt", tmp_path / "above.txt"]
    for extra, file in enumerate(files):
        file.write_bytes(text_of(extra).encode())
    at, above = capped(READER, reader, *files).splitlines()
    assert at == "read"
    assert refusal in above


def test_a_word_list_of_too_many_lines_is_refused_before_its_words_are_read(tmp_path):
    (tmp_path / "words.txt").write_text("owl\n" * 2_000_001)
    assert "2000000 entries" in capped(READER, WORDS, tmp_path / "words.txt")


def test_a_small_workbook_that_would_fill_the_memory_is_no_quiz(tmp_path):
    far_cell = b'<row r="1000000"><c r="XFD1000000"><v>1</v></c></row></sheetData>'
    small, file = ROOT / "examples/quiz/tests/questions.xlsx", tmp_path / "far.xlsx"
    with ZipFile(small) as old, ZipFile(file, "w") as new:
        for part in old.namelist():
            new.writestr(part, old.read(part).replace(b"</sheetData>", far_cell))
    assert "far.xlsx is too large: the limit is 1000000 cells" in capped(READER, QUIZ, file)


@pytest.mark.parametrize(
    ("game", "mode", "limit"), [("snake", "worlds", "16 KB"), ("tetris", "puzzles", "4 KB")]
)
def test_a_level_in_a_record_has_the_limit_of_a_file(game, mode, limit):
    with pytest.raises(UserError, match=re.escape(limit)):
        start(game, mode=mode, setup=world().ljust(16 * KB + 1))
