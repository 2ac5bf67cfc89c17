"""The files of a workshop's project: their list, dropping them, and zips in and out."""

import io
import re
import struct
import zipfile
from pathlib import Path
from string import Template

import pytest

from tests.driver import borne
from tests.projects import answer, drop, files_of, open_project, question_of, titled, zipped
from tests.pupil import LAPTOP, Pupil
from tests.visitor import until

PICTURE = (Path(__file__).parent / "samples" / "pics" / "ghost.png").read_bytes()
CODE = 'print("Zoé a 5 €")\nx = 1\n'
FILES = {"main.py": CODE.encode(), "images/été.png": PICTURE}
MODEL_GAME = "from launcher import Game, hookimpl\n\n@hookimpl\ndef borne_games(): ...\n"
PASTE = """(editor, text) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  editor.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
}"""


@pytest.fixture(scope="module")
def tab(browser, bare_workshop):
    with browser.new_context(offline=True, locale="en-GB", **LAPTOP) as context:
        yield Pupil(context, bare_workshop)


@pytest.fixture
def name(request):
    """A project's name that no other test has, since they share a tab."""
    return f"Léa {request.session.items.index(request.node)}"


@pytest.fixture
def pupil(tab, tmp_path, name):
    open_project(tab, tmp_path, name, {"main.py": "a = 1"})
    yield tab
    assert tab.errors == []


def paths_of(pupil):
    return pupil.page.locator("#file-list > *").all_text_contents()


def test_files_are_made_renamed_and_deleted_by_keyboard(pupil, tmp_path):
    pupil.button("New file").press("Enter")
    pupil.page.keyboard.type("enemies\n")
    until(lambda: paths_of(pupil) == ["enemies.py", "main.py"])
    pupil.type("b = 2")
    pupil.page.get_by_role("option", selected=True).focus()
    pupil.keys("ArrowDown")
    assert pupil.code == "a = 1"
    pupil.keys("ArrowUp", "F2")
    pupil.page.keyboard.type("foes\n")
    until(lambda: paths_of(pupil) == ["foes.py", "main.py"])
    pupil.keys("End", "Delete", "Enter")  # the safe answer has the focus
    assert files_of(pupil, tmp_path) == {"main.py": b"a = 1", "foes.py": b"b = 2"}
    pupil.page.get_by_role("option", selected=True).press("Delete")
    pupil.keys("Tab", "Enter")
    until(lambda: paths_of(pupil) == ["foes.py"])
    pupil.reload()
    assert files_of(pupil, tmp_path) == {"foes.py": b"b = 2"}


def test_a_name_that_some_system_refuses_is_refused(pupil):
    pupil.press("New file")
    for typed, reason in {
        "../a.py": "cannot start or end with a dot",
        "/a.py": "A name is missing",
        "a\\b.py": "the sign “\\”",
        "why?": "the sign “?”",
        "AUX.py": "is reserved",
        "Main.py": "There is already “main.py”",
        "main.py/a.py": "There is already “main.py”",
        "a.png": "another kind of file",
        "a" * 200: "at most 120 characters",
    }.items():
        answer(pupil, "Create", typed)
        assert reason in pupil.page.locator(".question .problem").inner_text()
    pupil.keys("Escape")
    assert paths_of(pupil) == ["main.py"]


def test_a_script_gets_dropped_files_in_its_folders_under_names_that_it_can_use(pupil, tmp_path):
    drop(pupil, tmp_path, {"Fusée 2.PNG": PICTURE}, over="#editor")
    pupil.sees('fusee_2 = Actor("fusee_2", (100, 100))')
    pupil.sees("pixels")
    drop(pupil, tmp_path, {"Air.mp3": b"3", "Big.ttf": b"f", "1up.wav": b"w"}, over="#game")
    pupil.sees("sounds.sound_1up.play()")
    drop(pupil, tmp_path, {"Tiles A.png": PICTURE, "a.tmx": b'<image source="art/Tiles A.png"/>'})
    pupil.sees("art/Tiles A.png")
    assert set(files_of(pupil, tmp_path)) == {
        *("main.py", "a.tmx", "art/Tiles A.png", "images/fusee_2.png"),
        *("music/air.mp3", "fonts/big.ttf", "sounds/sound_1up.wav"),
    }


def test_a_model_game_gets_a_chosen_picture_beside_it(pupil, tmp_path):
    pupil.write(MODEL_GAME)
    with pupil.page.expect_file_chooser() as choice:
        pupil.press("Add files…")
    choice.value.set_files({"name": "ghost.png", "mimeType": "image/png", "buffer": PICTURE})
    pupil.sees('canvas.image("ghost.png", 100, 100)')
    assert files_of(pupil, tmp_path)["ghost.png"] == PICTURE


def test_a_dropped_file_replaces_another_only_after_asking(pupil, tmp_path):
    for button, code in {"Cancel": b"a = 1", "Replace": b"b = 2"}.items():
        drop(pupil, tmp_path, {"MAIN.py": b"b = 2"}, over="#editor")
        answer(pupil, button)
        assert files_of(pupil, tmp_path) == {"main.py": code}
        assert pupil.code == code.decode()


def test_undoing_never_puts_a_deleted_files_text_in_its_namesake(pupil, tmp_path):
    open_project(pupil, tmp_path, "Two files", {"main.py": "old = 1", "new.py": "new = 1"})
    pupil.press("Delete")
    answer(pupil, "Delete")
    until(lambda: paths_of(pupil) == ["new.py"])
    pupil.press("Rename")
    answer(pupil, "Rename", "main.py")
    until(lambda: paths_of(pupil) == ["main.py"])
    pupil.page.locator(".cm-content").press("Control+z")
    assert pupil.code == "new = 1"


def test_a_question_goes_when_another_project_opens(pupil, tmp_path):
    files = {"main.py": "", "other.py": ""}
    open_project(pupil, tmp_path, "Asked", files)
    pupil.press("Delete")
    assert "Delete the file" in question_of(pupil)
    open_project(pupil, tmp_path, "Dropped", files)
    until(lambda: pupil.page.locator("dialog.question").count() == 0)
    assert paths_of(pupil) == list(files)


def test_the_second_half_of_a_double_click_confirms_nothing(pupil, tmp_path):
    drop(pupil, tmp_path, {"main.py": b"b = 2"}, over="#editor")
    pupil.button("Replace").hover()
    pupil.page.mouse.down(click_count=2)
    pupil.page.mouse.up(click_count=2)
    answer(pupil, "Cancel")
    assert pupil.code == "a = 1"


def test_no_change_makes_a_project_whose_zip_would_not_open(pupil, tmp_path):
    pupil.page.locator(".cm-content").evaluate(PASTE, "é" * (2**19 + 1))
    assert "at most 1 MB" in question_of(pupil)
    answer(pupil, "OK")
    pupil.press("Delete")
    assert "at least one Python file" in question_of(pupil)
    answer(pupil, "OK")
    pupil.press("Rename")
    answer(pupil, "Rename", "main.txt")
    pupil.sees("at least one Python file")
    answer(pupil, "Cancel")
    assert files_of(pupil, tmp_path) == {"main.py": b"a = 1"}


class Pipe(io.BytesIO):
    """A zip that is written here gives each size after its file, as those of macOS do."""

    def seek(self, *_place):
        raise OSError


def from_windows():
    data = zipped({"Jeu/": "", "Jeu/main.py": CODE, "Jeu/images/#t#.png": PICTURE})
    return data.replace(b"images/#t#", "images\\été".encode("cp437"))


def from_macos():
    files = {"a/jeu/main.py": CODE, "a/jeu/images/###t###.png": PICTURE, "a/.DS_Store": "?"}
    data = zipped(files | {"__MACOSX/a/jeu/._main.py": "?"}, into=Pipe)
    return data.replace(b"###t###", "e\u0301te\u0301".encode())


def test_zips_of_every_system_give_the_same_project(pupil, tmp_path):
    zips = {
        "Windows": from_windows(),
        "macOS": from_macos(),
        "Python": zipped(FILES | {"__pycache__/main.pyc": "?"}, zipfile.ZIP_STORED),
    }
    for system, data in zips.items():
        drop(pupil, tmp_path, {f"{system}.zip": data})
        titled(pupil, system)
        assert files_of(pupil, tmp_path) == FILES, system
    with pupil.page.expect_file_chooser() as choice:
        pupil.press("Open…")
    choice.value.set_files(tmp_path / "Python.zip")  # as it was downloaded
    titled(pupil, "Python 2")
    assert files_of(pupil, tmp_path) == FILES


def test_a_python_file_opens_as_a_new_project_in_any_usual_encoding(pupil, tmp_path):
    declared = "# coding: {}\n" + CODE
    cases = [(code, CODE, CODE) for code in ("utf-8-sig", "utf-16", "cp1252")]
    cases.append(("iso-8859-15", declared.format("iso-8859-15"), declared.format("utf-8")))
    for encoding, written, read in cases:
        (file := tmp_path / f"{encoding}.py").write_text(written, encoding, newline="\r\n")
        with pupil.page.expect_file_chooser() as choice:
            pupil.press("Open…")
        choice.value.set_files(file)
        titled(pupil, encoding)
        assert files_of(pupil, tmp_path) == {file.name: read.encode()}


def with_field(data, offset, form, value):
    """Changes what a zip's directory says of its first file."""
    changed = bytearray(data)
    struct.pack_into(form, changed, data.index(b"PK\1\2") + offset, value)
    return bytes(changed)


def test_a_bad_zip_is_refused_with_its_cause_and_the_open_project_stays(pupil, name, tmp_path):
    good = zipped(FILES)
    bomb = zipped({"a.bin": bytes(60 * 2**20), "main.py": ""})
    for data, cause in [
        (good[:-30], "damaged or cut short"),
        (good[:40] + b"\xff\xff" + good[42:], "damaged or cut short"),
        (zipped(FILES, zipfile.ZIP_STORED).replace(b"x = 1", b"x = 2"), "“main.py”: The zip is"),
        (b"", "It is not a zip"),
        (with_field(good, 8, "<H", 1), "needs a password"),
        (zipped(FILES, zipfile.ZIP_LZMA), "This kind of zip cannot be read"),
        (with_field(bomb, 24, "<I", 1000), "holds more than it says"),
        (zipped({"main.py": "", "a/../../b.py": ""}), "“a/../../b.py” leads out of the zip"),
        (zipped({"report.pdf": ""}), "no Python file"),
    ]:
        drop(pupil, tmp_path, {"bad.zip": data})
        assert cause in question_of(pupil)
        answer(pupil, "OK")
    titled(pupil, name)
    assert files_of(pupil, tmp_path) == {"main.py": b"a = 1"}


def test_the_teacher_checks_and_ranks_downloaded_bots_under_their_pupils_names(tab, tmp_path):
    starter = tab.page.evaluate("facts.starters.find(({ kind }) => kind === 'snake-bot')")
    code = Template(starter["words"]["en"]["code"]).substitute(name="mine", title="Mine")
    (handed_in := tmp_path / "robots").mkdir()
    for pupil in ("Inès", "Paul M"):
        open_project(tab, tmp_path, pupil, {"mine.py": code})
        tab.download("Download", handed_in)
    assert re.search(r"Inès +passes\nPaul M +passes", borne("check", "--trusted", handed_in))
    ranking = borne("tournament", "snake", handed_in, "--trusted", "--rounds", "1")
    assert "Inès" in ranking
    assert "Paul M" in ranking
