"""The limits of a project, just under and just over each: in `workshop --from`, and in the page."""

import pytest

from launcher.storage.text import MB
from tests.memory_cap import capped
from tests.projects import NO_PYTHON, answer, drop, question_of, titled, zipped
from tests.pupil import LAPTOP, Pupil

READ = """
    import sys
    from pathlib import Path
    from launcher import UserError
    from launcher.host.start import installed
    from launcher.web.workshop.teachers_files import TeachersProject

    for path in sys.argv[1:]:
        try:
            TeachersProject(Path(path), installed()).facts()
            print("taken")
        except UserError as error:
            print(error)
"""
COUNT_UNPACKING = """
window.unpacked = 0;
window.DecompressionStream = class extends DecompressionStream {
  constructor(format) {
    super(format);
    unpacked += format === "deflate-raw";
  }
};
"""
LINE = "print('This line is one of many in a very long file')".ljust(63) + "\n"

# Each gives a project that is at a limit if `more` is 0, and just over it if that is 1.
LIMITS = {
    "at most 50 MB": lambda more: {"main.py": "", "a.ogg": bytes(50 * MB + more)},
    "at most 500 files": lambda more: {f"m{number}.py": "" for number in range(500 + more)},
    "at most 1 MB": lambda more: {"main.py": LINE * (MB // len(LINE)) + "#" * more},
    "at most 120 characters": lambda more: {"main.py": "", "a" * (117 + more) + ".py": ""},
    "too many folders": lambda more: {"main.py": "", "a/" * (9 + more) + "b.py": ""},
}
UNFIT = {
    "cannot hold the sign “?”": {"main.py": "", "why?.py": ""},
    "“aux.py” is reserved": {"main.py": "", "aux.py": ""},
    "start or end with a dot or a space": {"main.py": "", "images /a.png": ""},
    "There is already": {"main.py": "", "Main.py": ""},
    "It is not a text": {"main.py": "\0"},
    "holds at most 1 MB": {"main.py": b"#" + "é".encode("cp1252") * (MB // 2)},  # once in UTF-8
}


def read_capped(folder, *projects):
    """Give what `--from` says of each project."""
    files = [folder / f"{number}.zip" for number in range(len(projects))]
    for file, project in zip(files, projects, strict=True):
        file.write_bytes(zipped(project))
    return capped(READ, *files).splitlines()


@pytest.mark.parametrize("words", LIMITS)
def test_starting_files_are_taken_up_to_a_limit_and_refused_over_it(tmp_path, words):
    at_it, over_it = read_capped(tmp_path, LIMITS[words](0), LIMITS[words](1))
    assert at_it == "taken"
    assert words in over_it


def test_starting_files_that_no_project_could_hold_are_refused(tmp_path):
    cases = UNFIT | {"too deeply nested": {"main.py": "x = 1" + "+1" * 100_000}}
    said = read_capped(tmp_path, *cases.values())
    assert [words for words, line in zip(cases, said, strict=True) if words not in line] == []


@pytest.fixture(scope="module")
def pupil(browser, workshop_file):
    with browser.new_context(offline=True, locale="en-GB", **LAPTOP) as context:
        yield Pupil(context, workshop_file, NO_PYTHON + COUNT_UNPACKING)


def refusal_of(pupil, folder, data):
    drop(pupil, folder, {"bad.zip": data})
    words = question_of(pupil)
    answer(pupil, "OK")
    return words


@pytest.mark.parametrize("words", LIMITS)
def test_a_zip_opens_up_to_a_limit_and_is_refused_over_it(pupil, tmp_path, words):
    drop(pupil, tmp_path, {f"{words}.zip": zipped(LIMITS[words](0))})
    titled(pupil, words)
    assert words in refusal_of(pupil, tmp_path, zipped(LIMITS[words](1)))


@pytest.mark.parametrize("words", UNFIT)
def test_the_page_refuses_the_same_files_as_the_command(pupil, tmp_path, words):
    assert words in refusal_of(pupil, tmp_path, zipped(UNFIT[words]))


def test_a_zip_bomb_is_refused_before_any_of_it_is_unpacked(pupil, tmp_path):
    bomb = zipped({"main.py": "a = 1", "a.bin": bytes(100 * MB)})
    pupil.page.evaluate("unpacked = 0")
    assert "at most 50 MB" in refusal_of(pupil, tmp_path, bomb)
    assert pupil.page.evaluate("unpacked") == 0
    refusal_of(pupil, tmp_path, zipped(UNFIT["It is not a text"]))
    assert pupil.page.evaluate("unpacked") == 1  # so the count does see what is unpacked
