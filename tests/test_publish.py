"""What `publish` writes, what it refuses, and what it keeps to the author."""

import base64
import gzip
import io
import json
import os
import re
from pathlib import Path

import pytest
from click.testing import CliRunner
from PIL import ExifTags, Image, PngImagePlugin

from launcher import Session, UserError
from launcher.cli.page_file import is_made_by
from launcher.cli.publish import publish
from launcher.storage import folders
from launcher.storage.history.record_file import read_challenge
from launcher.web.packing.contents import Contents
from launcher.web.packing.page import Page
from launcher.web.packing.runtime import Runtime
from launcher.web.workshop.teachers_files import TeachersProject
from tests.driver import CATCH, EXAMPLES, ROOT, SAMPLES, borne
from tests.packing import quickly, write_page

GAMES = SAMPLES / "pages"
WITH_A_FILE = """
    from pathlib import Path
    from typing import Annotated
    from msgspec import Struct
    from launcher import Game, Model, hookimpl, setting

    HERE = Path(__file__).parent

    def read(path):
        return Path(path).read_text("utf-8")

    class Settings(Struct, frozen=True):
        words: Annotated[str, setting("", reads=read)] = DEFAULT
        more: tuple[str, ...] = ()

    def prepare(context, player):
        return read(context.settings.words)

    def draw(game, canvas):
        canvas.text(game.context.setup, 100, 100)

    @hookimpl
    def borne_games():
        return [Game("quiz", "Quiz", Model, draw, settings=Settings, prepare=prepare)]
"""
FAILS_LATER = """
    from launcher import Game, Model, hookimpl

    WIDTH = 8

    class Late(Model):
        ticks_per_second, age = 10, 0
        def tick(self):
            self.age += 1
            if self.age == 20:
                CODE

    @hookimpl
    def borne_games():
        return [Game(NAME, "Late", Late, lambda game, canvas: None)]
"""


def files_in(page):
    text = page.read_text("utf-8")
    data = gzip.decompress(base64.b64decode(re.search(r'id="files"[^>]*>([^<]*)', text)[1]))
    facts = json.loads(re.search(r'id="facts">([^<]*)', text)[1])
    return {name: data[start:end] for name, start, end in facts["files"]}


def contents_of(game, *plugin_folders):
    session = Session(plugin_folders)
    contents = Contents(session, Runtime())
    contents.add_games([session.catalog.game(game)])
    return contents


def test_a_page_has_the_rules_and_the_licences_and_nothing_else_of_the_authors(
    plugin, borne_home, tmp_path
):
    home = plugin("catch/__init__.py").parent
    for name in (
        ".env",
        ".git/config",
        "tests/test_it.py",
        "test_it.py",
        "CV.PDF",
        "__pycache__/old",
    ):
        plugin(f"catch/{name}", "# SECRET")
    (tmp_path / "diary.txt").write_text("SECRET")
    (home / "link.txt").symlink_to(tmp_path / "diary.txt")
    plugin("other.py", CATCH + "# SECRET", ('"catch"', '"other"'))
    (words := tmp_path / "liste.txt").write_text("girafe\n")
    session = Session()
    session.players.choose("SECRET")
    session.preferences.section(session.catalog.game("pendu")).update({"words": str(words)})
    page = write_page(tmp_path / "page.html", "catch", "pendu")

    files = files_in(page)
    everything = b"".join([page.read_bytes()[:200_000], *files.values()])
    private = ["SECRET", str(tmp_path), str(borne_home), str(ROOT)]
    assert [text for text in private if text.encode() in everything] == []
    assert [name for name in files if "catch" in name] == ["more-1/catch/__init__.py"]
    inside = json.loads(files["edition.json"])["rules"]["pendu"]["words"]
    assert files[inside.removeprefix("/borne/")].split()[3:] == [b'"girafe"', b'""', b'""']
    licences = re.search(r'<pre lang="en">([^<]*)', page.read_text("utf-8"))[1]
    libraries = ["Mozilla Public", "PYTHON SOFTWARE", "msgspec-", "pluggy-", "click-", "polib-"]
    libraries += ["beautifulsoup4-", "tomlkit-", "filelock-", "anyascii-", "python_calamine-"]
    assert [name for name in libraries if name not in licences] == []


def test_a_page_has_the_reader_of_workbooks_only_for_a_game_that_reads_them():
    assert "python_calamine" in contents_of("quiz", EXAMPLES).imported
    assert "python_calamine" not in contents_of("crazy_eights", EXAMPLES).imported


def test_the_authors_extensions_come_only_if_they_are_switched_on():
    borne("--plugins-dir", EXAMPLES, "enable", "walls")
    contents = contents_of("snake", EXAMPLES)
    assert [one.name for one in contents.plugins if one.source != "bundled"] == ["walls"]
    assert contents.edition.rules["walls"]["enabled"]


@pytest.mark.parametrize(
    "code", ["import PIL.Image", "def f(): import tkinter", "def f(): __import__('numpy')"]
)
def test_an_import_that_the_page_lacks_is_refused_with_its_line(plugin, code):
    plugin("catch.py", CATCH + code)
    with pytest.raises(UserError, match=r"which a page does not have.*catch.py, line 32"):
        contents_of("catch")


def test_an_import_that_may_fail_is_let_through(plugin):
    plugin("catch.py", CATCH + "import math, json\ntry: import numpy\nexcept ImportError: pass")
    assert "more-1/catch.py" in contents_of("catch").files


def test_a_game_that_cannot_be_drawn_or_loaded_stops_the_page(plugin, tmp_path):
    plugin("catch.py", CATCH, ("canvas.rect(", 'canvas.image("Flag.png", 0, 0); canvas.rect('))
    page = tmp_path / "page.html"
    assert "catch.py, line 24" in quickly("publish", "catch", "-o", page, status=1)
    (tmp_path / "twin.py").write_text(CATCH)
    assert "already used" in borne("--plugins-dir", tmp_path, "publish", "-o", page, status=1)
    assert not page.exists()


def test_only_a_page_of_ours_is_replaced(tmp_path):
    (page := tmp_path / "index.html").write_text("<p>My site")
    assert "already exists" in quickly("publish", "snake", "-o", page, status=1)


def test_the_folder_of_the_page_is_made(tmp_path):
    quickly(
        "publish", "snake", "--no-trial", "-o", page := tmp_path / "site" / "games" / "snake.html"
    )
    assert "edition.json" in files_in(page)


def test_a_file_where_the_folder_should_be_is_kept_and_named(tmp_path):
    (site := tmp_path / "site").write_text("mine")
    said = quickly("publish", "snake", "--no-trial", "-o", site / "a.html", status=1)
    assert "cannot be written" in said
    assert site.read_text() == "mine"


def test_a_write_that_fails_leaves_the_old_page_whole(tmp_path, monkeypatch):
    def disk_is_full(_descriptor):
        raise OSError(28, "No space left on device")

    (tmp_path / "site").mkdir()
    page = write_page(tmp_path / "site" / "page.html", "snake")
    before, session = page.read_bytes(), Session()
    monkeypatch.setattr(os, "fsync", disk_is_full)
    result = CliRunner().invoke(publish, ["pendu", "--no-trial", "-o", str(page)], obj=session)
    assert "No space left" in str(result.exception)
    assert page.read_bytes() == before
    assert list(page.parent.iterdir()) == [page]


def test_a_float_in_randint_is_refused_with_its_line(plugin, tmp_path):
    plugin("half.py", (GAMES / "half.py").read_text("utf-8"))
    said = quickly("publish", "half", "-o", page := tmp_path / "page.html", status=1)
    assert re.search(r"half.py, line 8", said)
    assert not page.exists()


def test_the_trial_names_the_line_of_each_game_that_only_fails_in_a_page(plugin, tmp_path):
    """Each of these passes on this Python, or leans on what the sandbox has and its page lacks."""
    faults = {
        "later": "self.context.random.randint(0, WIDTH / 2)",
        "library": "__import__('any' + 'ascii')",
        "kit": "__import__('launcher.kit.check.monkey')",
        "other_game": "__import__('plugins.' + 'tetris')",
        "ends": "__import__('os')._exit(0)",
    }
    page, hard_exit = tmp_path / "page.html", {"ends"}
    for name, code in faults.items():
        plugin(f"{name}.py", FAILS_LATER, ("CODE", code), ("NAME", repr(name)))
    for names in (faults.keys() - hard_exit, hard_exit):
        said = borne("publish", *names, "-o", page, status=1)
        places = [f"{folders.user_plugins() / name}.py, line 11:" for name in names]
        assert [place for place in places if place not in said] == []
    assert not page.exists()


@pytest.mark.parametrize("by_path", [False, True])
def test_a_page_can_be_written_without_the_trial_that_it_fails(plugin, tmp_path, by_path):
    plugin("late.py", FAILS_LATER, ("CODE", "1 / 0"), ("NAME", '"late"'))
    game = folders.user_plugins() / "late.py" if by_path else "late"
    page = tmp_path / "page.html"
    assert "--no-trial" in quickly("publish", game, "-o", page, status=1)
    assert "passes" not in quickly("publish", game, "-o", page, "--no-trial")
    assert is_made_by(page, "Borne")


def test_a_game_that_fails_at_its_first_tick_is_not_told_to_skip_the_trial(plugin, tmp_path):
    plugin("early.py", "def draw(): pass\ndef update(): 1 / 0\n")
    said = quickly("publish", "early", "-o", tmp_path / "page.html", status=1)
    assert "early.py, line 2" in said
    assert "--no-trial" not in said


def test_a_refused_import_is_not_told_to_skip_the_trial(plugin, tmp_path):
    game = plugin("catch.py", CATCH, ("from launcher", "import socket\nfrom launcher"))
    said = quickly("publish", game, "-o", tmp_path / "page.html", status=1)
    assert "It imports socket" in said
    assert "--no-trial" not in said


def test_a_folders_many_pictures_are_summed_up_and_other_files_are_listed(plugin, tmp_path):
    code = "def draw():\n    screen.blit('a', (0, 0))\n    open('images/words.txt')\n"
    images = plugin("album/main.py", code).with_name("images")
    images.mkdir()
    for name in "abcde":
        Image.new("RGB", (2, 2)).save(images / f"{name}.png")
    (images / "words.txt").write_text("hello")
    said = quickly("publish", "album", "-o", tmp_path / "page.html", "--no-trial")
    assert {line for line in said.splitlines() if line.startswith("Also in it")} == {
        f"Also in it: {images / 'words.txt'}",
        f"Also in it: 5 pictures or sounds in {images}{os.sep}",
    }


def test_a_challenge_that_cannot_be_played_in_a_page_is_not_written(plugin, tmp_path):
    plugin("late.py", FAILS_LATER, ("CODE", "open('/no/file')"), ("NAME", '"late"'))
    borne("challenge", "late", file := tmp_path / "defi.json")
    assert "late.py, line 11" in quickly("publish", file, "-o", tmp_path / "page.html", status=1)


def test_a_game_that_always_refuses_to_start_stops_the_page(plugin, tmp_path):
    refusal = 'raise __import__("launcher").UserError("No words.")'
    plugin(
        "quiz.py", WITH_A_FILE, ("DEFAULT", '""'), ("return read(context.settings.words)", refusal)
    )
    said = quickly("publish", "quiz", "-o", tmp_path / "page.html", status=1)
    assert "quiz.py, line 17: No words." in said


def test_what_is_left_out_is_listed_and_can_be_added(plugin, tmp_path, monkeypatch):
    monkeypatch.chdir(plugin("catch/__init__.py").parent)
    notes, page = plugin("catch/notes.txt", "Hello"), tmp_path / "page.html"
    assert f"Not in it: {notes}" in quickly("publish", "catch", "--no-trial", "-o", page)
    said = quickly("publish", "catch", "--no-trial", "-o", page, "--add", notes.name)
    assert f"Also in it: {notes}" in said
    assert "Not in it" not in said
    assert files_in(page)["more-1/catch/notes.txt"] == b"Hello"


KEEPS_SCORES = """
def draw():
    best = open("scores.txt").read()
    open("scores.txt", "w").write(best)
"""


def test_a_file_of_scores_with_names_goes_in_only_if_it_is_asked_for(tmp_path):
    (game := tmp_path / "jeu").mkdir()
    (game / "main.py").write_text(KEEPS_SCORES)
    (scores := game / "scores.txt").write_text("Inès 12", "utf-8")
    page = tmp_path / "a.html"
    command = ["publish", game, "--trusted", "--no-trial", "-o", page]
    assert re.search("Not in it: .*scores.txt", quickly(*command))
    assert "Inès 12".encode() not in files_in(page).values()
    quickly(*command, "--add", scores)
    assert "Inès 12".encode() in files_in(page).values()


@pytest.mark.parametrize(
    ("code", "text", "stays_out"),
    [
        ('open(HERE / "best.txt", mode="a")', "Tom 3", True),
        ('BEST = HERE / "best.txt"; BEST.write_text(text)', "Tom 3", True),
        ('(HERE / "best.txt").open("r+")', "Tom 3", True),
        ('codecs.open("best.txt", "w", "utf-8")', "Tom 3", True),
        ('open("best.txt", "w")', "30 20 10", False),
        ('open("best.txt", "rb"); open(name, "w")', "Tom 3", False),
    ],
)
def test_a_file_of_words_that_the_code_writes_to_stays_out(plugin, code, text, stays_out):
    plugin("catch/__init__.py", f"{CATCH}\ndef keep(): {code}\n")
    best = plugin("catch/best.txt", text)
    assert contents_of("catch").taken == ([] if stays_out else [best])


def test_a_file_of_scores_stays_out_of_a_teachers_starting_files(tmp_path):
    (game := tmp_path / "jeu").mkdir()
    (game / "main.py").write_text(KEEPS_SCORES)
    (game / "scores.txt").write_text("Inès 12", "utf-8")
    project = TeachersProject(game, Session().catalog)
    assert [file.name for file in project.left_out] == ["scores.txt"]


def test_a_folder_that_is_added_brings_no_marks(plugin):
    plugin("catch.py")
    level = plugin("more/a.csv", "1,2")
    plugin("more/marks.csv", "Rank,Player,Score,File")
    contents = contents_of("catch")
    contents.add_by_hand(level.parent)
    assert contents.taken == [level]


def test_a_file_from_elsewhere_cannot_be_added(tmp_path):
    (notes := tmp_path / "notes.txt").touch()
    with pytest.raises(UserError, match="not in the folder"):
        contents_of("snake").add_by_hand(notes)


def test_a_setting_can_give_the_name_of_a_file(plugin):
    folder = plugin(
        "quiz.py",
        WITH_A_FILE + '    NAME = "{}.csv"',
        ("DEFAULT", '""'),
        ("more: tuple[str, ...] = ()", 'theme: str = ""'),
    ).parent
    for name in ("rivers.csv", "notes.csv"):
        (folder / name).write_text("a,b")
    session = Session()
    session.preferences.section(session.catalog.game("quiz")).update({"theme": "rivers"})
    assert contents_of("quiz").taken == [folder / "rivers.csv"]


def test_the_paths_in_a_list_go_as_their_files(plugin, tmp_path):
    plugin("quiz.py", WITH_A_FILE, ("DEFAULT", '""'))
    paths = [tmp_path / "4A" / "words.txt", tmp_path / "4B" / "words.txt"]
    for path in paths:
        path.parent.mkdir()
        path.write_text(path.parent.name)
    session = Session()
    session.preferences.section(session.catalog.game("quiz")).update({"more": [*map(str, paths)]})
    contents = contents_of("quiz")
    names = [path.removeprefix("/borne/") for path in contents.edition.rules["quiz"]["more"]]
    assert [contents.files[name] for name in names] == [b"4A", b"4B"]


def test_marks_that_a_setting_names_stop_the_page(plugin, tmp_path):
    plugin("quiz.py", WITH_A_FILE, ("DEFAULT", '""'))
    (marks := tmp_path / "marks.csv").write_text("Rank,Player,Score\n1,Zoé,3")
    session = Session()
    session.preferences.section(session.catalog.game("quiz")).update({"words": str(marks)})
    with pytest.raises(UserError, match="quiz.words names .*marks.csv, which is private"):
        contents_of("quiz")


def test_personal_settings_stay_with_the_author():
    session = Session()
    session.preferences.section(session.catalog.game("tetris")).update({"das": 77, "level": 4})
    rules = contents_of("tetris").edition.rules["tetris"]
    assert "das" not in rules
    assert rules["level"] == 4


def test_the_path_of_the_authors_home_is_not_in_their_files(plugin, tmp_path, monkeypatch):
    cache, home = folders.cache(), tmp_path / "mdupont"
    monkeypatch.setattr(folders, "cache", lambda: cache)
    monkeypatch.setattr(Path, "home", lambda: home)
    plugin("catch.py", CATCH + f"MAP = 'map.tmx'  # was {home}/maps")
    plugin("map.tmx", json.dumps({"export": "C:" + str(home / "map.json").replace("/", "\\")}))
    files = contents_of("catch").files
    assert files["more-1/catch.py"].endswith(b"# was ~/maps")
    assert json.loads(files["more-1/map.tmx"]) == {"export": "~\\map.json"}


@pytest.mark.parametrize("name", ["me.jpg", "me.png", "me.webp"])
def test_a_photo_loses_its_author_and_stays_upright(plugin, name):
    folder = plugin("catch.py", CATCH + f"PHOTO = {name!r}").parent
    notes = Image.Exif()
    notes.update({ExifTags.Base.Artist: "SECRET", ExifTags.Base.Orientation: 6})
    Image.new("RGB", (30, 20), "red").save(folder / name, exif=notes)
    packed = contents_of("catch").files[f"more-1/{name}"]
    assert b"SECRET" not in packed
    assert Image.open(io.BytesIO(packed)).size == (20, 30)


def test_a_drawing_loses_its_notes_and_keeps_its_pixels(plugin):
    folder = plugin("catch.py", CATCH + "DRAWING = 'ship.png'").parent
    notes = PngImagePlugin.PngInfo()
    notes.add_text("Source", "SECRET")
    Image.new("RGBA", (1, 1), (1, 2, 3, 4)).save(folder / "ship.png", pnginfo=notes)
    packed = contents_of("catch").files["more-1/ship.png"]
    assert b"SECRET" not in packed
    assert Image.open(io.BytesIO(packed)).getpixel((0, 0)) == (1, 2, 3, 4)


def test_the_splits_in_a_challenge_of_release_2_0_stay_out(tmp_path):
    borne("challenge", "tetris", file := tmp_path / "defi.json", "--mode", "sprint")
    challenge = json.loads(file.read_text("utf-8"))
    file.write_text(json.dumps(challenge | {"setup": {"grid": None, "splits": [4321, 8765]}}))
    contents = Contents(Session(), Runtime())
    contents.add_challenge(read_challenge(file))
    edition = json.loads(Page(contents, Runtime()).files["edition.json"])
    assert edition["challenge"]["setup"] is None


def test_a_default_path_is_changed_only_in_the_code_of_its_own_plugin(plugin, tmp_path):
    words = tmp_path / "words.txt"
    words.write_text("cat", "utf-8")
    names = ["quiz", "quiz_two"]  # one starts like the other
    for name in names:
        changes = ("DEFAULT", repr(words.as_posix())), ('"quiz"', repr(name))
        plugin(f"{name}/__init__.py", WITH_A_FILE, *changes)
    session = Session()
    contents = Contents(session, Runtime())
    contents.add_games([session.catalog.game(name) for name in names])
    code = contents.files["more-1/quiz_two/__init__.py"].decode()
    assert contents.edition.rules["quiz_two"]["words"] in code
