"""A Pygame Zero program runs at each of its limits, and is refused just above, in little memory."""

import pytest
from PIL import Image

from launcher.loading.discovery import discover
from tests.driver import CATCH
from tests.memory_cap import capped

LARGEST_SOURCE, DEEPEST_CODE = 2**20, 300
PLAY = """
    import sys
    from pathlib import Path
    from launcher import UserError, start
    from launcher.loading import hangs
    from launcher.loading.discovery import discover
    from launcher.loading.guard import guard

    hangs.START_SECONDS = 100  # a busy machine must not fail the test
    for file in map(Path, sys.argv[1:]):
        try:
            script = discover({file: "path"}).plugin_at(file)
            with guard([script], seconds=100):
                play = start(script.parts[0])
                play.tick()
            print("It plays.")
        except UserError as error:
            print(error)
"""


@pytest.fixture
def outcomes(tmp_path):
    """Play some programs in one capped process, and give a line for each."""

    def outcomes(*programs, megabytes=200):
        files = [tmp_path / f"game{number}.py" for number in range(len(programs))]
        for file, code in zip(files, programs, strict=True):
            file.write_bytes(f"import pgzrun\n{code}".encode())
        return capped(PLAY, *files, megabytes=megabytes).splitlines()

    return outcomes


def test_a_source_has_one_megabyte(outcomes):
    function = "def move(ship):\n    if ship.x > 100 and keyboard.left:\n        ship.x -= 1\n"
    words = "WORDS = [\n" + '    "anticonstitutionnellement",\n' * 29_000 + "]\n"
    largest = (function * 1000 + words).ljust(LARGEST_SOURCE - len("import pgzrun\n"))
    below, above = outcomes(largest, largest + " ")
    assert below == "It plays."
    assert "game1.py is too large: the limit is 1 MB" in above


def test_a_plugin_is_not_held_to_the_limit_of_a_script(tmp_path):
    file = tmp_path / "large.py"
    file.write_text(f"{CATCH}\nWORDS = '{'a' * LARGEST_SOURCE}'\n", "utf-8")
    assert discover({file: "path"}).games_at(file)


def test_code_nests_300_levels_deep(outcomes):
    def total(levels):  # the assignment and the first number are two of the levels
        return "x = 1" + " + 1" * (levels - 2)

    choices = "if 0: pass\n" + "elif 0: pass\n" * (DEEPEST_CODE - 2)
    far_above = total(50_000), "x = " + "-" * 100_000 + "1"
    lines = outcomes(total(DEEPEST_CODE), choices, total(DEEPEST_CODE + 1), *far_above)
    assert lines[:2] == ["It plays."] * 2
    assert "game2.py, line 2" in lines[2]
    assert ["the limit is 300 levels" in line for line in lines[2:]] == [True] * 3


def test_written_files_are_100_and_256_kilobytes(outcomes):
    large, many = "open('a', 'w').write('x' * {})", "for n in range({}): open(str(n), 'w')"
    far_away = "file = open('a', 'wb')\nfile.seek(10**12)\nfile.write(b'x')"
    sizes = large.format(256 * 1024), large.format(256 * 1024 + 1), far_away
    lines = outcomes(many.format(100), many.format(101), *sizes)
    assert lines[0] == lines[2] == "It plays."
    assert "100 files at most" in lines[1]
    assert "256 KB at most" in lines[3]
    assert "256 KB at most" in lines[4]


def test_storage_is_256_kilobytes_and_100_levels(outcomes):
    large = "storage['a'] = 'x' * {}\nstorage.save()"
    deep = "a = 0\nfor n in range({}): a = [a]\nstorage['a'] = a\nstorage.save()"
    room = 256 * 1024 - len('{"a": ""}')
    lines = outcomes(large.format(room), large.format(room + 1), deep.format(100), deep.format(101))
    assert lines[0] == lines[2] == "It plays."
    assert "256 KB at most" in lines[1]
    assert "100 levels deep at most" in lines[3]


def test_a_file_that_is_read_has_16_megabytes(outcomes, tmp_path):
    (tmp_path / "below").write_bytes(bytes(16 * 2**20))
    (tmp_path / "above").write_bytes(bytes(16 * 2**20 + 1))
    below, above = outcomes("open('below', 'rb').read()", "open('above', 'rb').read()")
    assert below == "It plays."
    assert "the limit is 16 MB" in above


def test_a_picture_has_25_million_pixels(outcomes, tmp_path):
    (tmp_path / "images").mkdir()
    Image.new("1", (5000, 5000)).save(tmp_path / "images" / "below.png")
    Image.new("1", (5000, 5001)).save(tmp_path / "images" / "above.png")
    above, below = outcomes("Actor('above')", "Actor('below')", megabytes=300)
    assert "game0.py, line 2" in above
    assert "pixels" in above
    assert below == "It plays."
