"""`publish PATH`: a class's hand-ins become one page."""

import json
import re
import shutil
import sys
import textwrap
import zipfile

import pytest
from msgspec.structs import replace

from launcher import Session
from launcher.loading.discovery import discover
from launcher.loading.namespaces import Namespace
from launcher.loading.resolve import Profile, Request, resolve
from launcher.web.packing.contents import Contents
from launcher.web.packing.descriptions import describe
from launcher.web.packing.runtime import Runtime
from tests.driver import CATCH, borne
from tests.packing import quickly, quickly_in
from tests.test_publish import GAMES, files_in
from tests.visitor import Visitor

COUNT = """
    from pathlib import Path
    from msgspec import Struct
    from launcher import Game, Model, hookimpl
    import outils

    Path("ran.txt").touch()
    NOTES = ["mot.txt", "notes.csv"]

    class Settings(Struct, frozen=True):
        step: int = outils.STEP

    class Count(Model):
        ticks_per_second = None

        def press(self, action):
            from outils import STEP
            self.score += STEP
            self.end(won=True)

    def draw(game, canvas):
        canvas.text(Path(__file__).with_name("mot.txt").read_text(), 300, 200)

    @hookimpl
    def borne_games():
        return [Game("snake", "Count", Count, draw, settings=Settings, controls={"go": ["A"]})]
"""
BOT = """
    from launcher import Bot, hookimpl

    @hookimpl
    def borne_bots():
        return [Bot("viper", "Viper", "snake", lambda round, seat: ACTIONS)]
"""


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(textwrap.dedent(text), "utf-8")
    return folder


def work_of(step, word):
    return {
        "jeu.py": COUNT,
        "outils.py": f"STEP = {step}",
        "mot.txt": word,
        "notes.csv": "Rank,Player,Score\n1,SECRET,3",
        "rapport.pdf": "SECRET",
    }


@pytest.fixture(scope="module")
def class_page(tmp_path_factory):
    """Léa and Tom have the same names for everything, and their game has a bundled game's name."""
    home = tmp_path_factory.mktemp("teacher")
    folder = write(home / "rendus", {"Ana.pdf": "SECRET", "Bob.py": BOT})
    write(folder / "Léa", work_of(71, "girafe"))
    with zipfile.ZipFile(folder / "Tom.zip", "w") as archive:
        for name, text in work_of(52, "hibou").items():
            archive.writestr(name, textwrap.dedent(text))
    said = quickly_in(home, "publish", "rendus", "-o", page := home / "page.html")
    return page, said


@pytest.mark.parametrize(
    "line",
    [
        r"Ana +is left out +.*Ana.pdf",
        r"Bob +is left out +It holds no game\.",
        r"Léa +passes +Count",
        r"Tom +passes +Count",
        r"Also in it: Tom.mot.txt",
        r"The page names pupils only as this list does",
    ],
)
def test_every_hand_in_gets_a_line(class_page, line):
    assert re.search(f"^{line}", class_page[1], re.MULTILINE)


def test_a_hand_in_writes_nothing_among_the_teachers_files(class_page):
    assert list(class_page[0].parent.rglob("ran.txt")) == []


def test_only_a_hand_ins_named_files_go_in_without_marks_or_reports(class_page):
    names = [name for name in files_in(class_page[0]) if name.startswith("hand-ins/tom/")]
    assert names == [f"hand-ins/tom/1/{name}" for name in ("jeu.py", "mot.txt", "outils.py")]


def test_a_games_name_depends_only_on_its_pupil(class_page):
    edition = json.loads(files_in(class_page[0])["edition.json"])
    assert edition["games"] == ["snake-léa", "snake-tom"]


def test_each_pupils_game_plays_with_its_own_files_and_scores(class_page, device):
    visitor = Visitor(device(), class_page[0])
    for title, word, score in [("Tom · Count", "hibou", "52"), ("Léa · Count", "girafe", "71")]:
        visitor.keys("ArrowDown" if title.startswith("Tom") else "ArrowUp")
        visitor.sees(title)
        visitor.press("Play")
        visitor.sees("Pause")
        assert word in visitor.texts
        visitor.keys("a")
        visitor.sees("Rank 1 of 1")
        assert score in " ".join(visitor.texts)
        visitor.reload()
        visitor.sees("Play")


def test_each_hand_in_that_fails_is_named_and_the_older_page_stays(class_page, tmp_path):
    files = {"Eva.py": CATCH + "import tkinter", "Max.py": CATCH + "1 / 0"}
    files["Sam.py"] = BOT.replace("ACTIONS", "1 / 0")
    folder = write(tmp_path / "rendus", files)
    shutil.copy(GAMES / "half.py", folder / "Zoé.py")
    page = shutil.copy(class_page[0], tmp_path / "page.html")
    said = quickly("publish", folder, "snake", "--trusted", "-o", page, status=1)
    failures = re.findall(r"^(\w+) +fails .*?(\w+.py, line \d+)", said, re.MULTILINE)
    assert dict(failures) == {
        "Eva": "Eva.py, line 32",
        "Max": "Max.py, line 32",
        "Sam": "Sam.py, line 6",
        "Zoé": "Zoé.py, line 8",
    }
    assert page.read_bytes() == class_page[0].read_bytes()


def test_no_page_is_written_without_a_game(tmp_path):
    folder = write(tmp_path / "rendus", {"Ana.py": BOT, "Bob.py": BOT})
    said = quickly(
        "publish", folder, "--trusted", "--no-trial", "-o", tmp_path / "a.html", status=1
    )
    assert "there is no game" in said


def test_a_path_that_a_worker_names_must_lie_in_its_hand_in(plugin, tmp_path):
    file = plugin("catch.py")
    (outside := file.parent.parent / "diary.txt").write_text("SECRET")
    plugin("marks.csv", "Rank,Player,Score")
    paths = ["../diary.txt", str(outside), "marks.csv"]
    session = Session()
    description = replace(describe(session.catalog.plugins["catch"]), sounds=paths, files=paths)
    contents = Contents(session, Runtime())
    contents.add_hand_in("Léa", {file: description}, shows_label=True)
    assert list(contents.files) == ["hand-ins/léa/1/catch.py"]


@pytest.fixture
def load(tmp_path, monkeypatch):
    """Loads hand-ins as a page does, from each pupil's files."""
    monkeypatch.setattr(sys, "meta_path", sys.meta_path.copy())

    def load(parts, **pupils):
        namespaces = [
            Namespace(label, parts, folders=[str(write(tmp_path / label, files))])
            for label, files in pupils.items()
        ]
        catalog = discover({}, namespaces=namespaces)
        assert list(map(str, catalog.failures)) == []
        return catalog

    return load


@pytest.mark.parametrize(
    ("file", "code"),
    [
        ("jeu.py", "from outils import WORD"),
        ("jeu.py", "from .outils import *"),
        ("jeu.py", "from . import outils; WORD = outils.WORD"),
        ("jeu.py", "from plugins import outils, snake; WORD = outils.WORD"),
        ("jeu.py", "import plugins.outils; WORD = plugins.outils.WORD"),
        ("jeu.py", "import lib.deep; WORD = lib.deep.WORD"),
        ("jeu.py", "import random, outils as tools; WORD = random.choice([tools.WORD])"),
        ("jeu/__init__.py", "from ..outils import WORD"),
        ("jeu/__init__.py", "from .inner import WORD"),
        ("jeu/__init__.py", "from plugins.jeu.inner import WORD"),
    ],
)
def test_each_way_to_import_finds_the_pupils_own_module(load, file, code):
    def files(word):
        helpers = {"outils.py": f"WORD = {word!r}", "random.py": "1 / 0"}
        helpers |= dict.fromkeys(["lib/deep.py", "jeu/inner.py"], "from outils import WORD")
        return helpers | {file: f"{code}\n" + CATCH.replace('"Catch"', "WORD")}

    games = load(["catch"], Léa=files("girafe"), Tom=files("hibou")).games
    titles = [games["catch-léa"].title, games["catch-tom"].title]
    assert titles == ["Léa · girafe", "Tom · hibou"]


def test_modes_levels_extensions_and_bots_follow_their_pupils_game(load):
    more = """
        from msgspec import Struct
        from launcher import Bot, Extension, Level, Mode, hookimpl

        class Wind(Struct, frozen=True):
            force: int = 1

        @hookimpl
        def borne_extensions():
            return [Extension("wind", "Wind", "catch", settings=Wind)]

        @hookimpl
        def borne_modes():
            levels = lambda player: [Level("one", "One", {"wind.force": 9})]
            return [Mode("storm", "Storm", "catch", extensions=["wind"], levels=levels)]

        @hookimpl
        def borne_bots():
            games = ["catch", "snake"]
            return [Bot("idle", "Idle", game, lambda round, seat: []) for game in games]
    """
    files = {"jeu.py": CATCH, "more.py": more}
    catalog = load(["catch", "wind"], Léa=files, Tom=files)
    spec = resolve(Request("catch-tom", "storm"), Profile(catalog))
    assert spec.settings["wind-tom"].force == 9
    assert list(catalog.bots_of("catch-tom")) == ["idle"]
    assert catalog.bots_of("snake")["idle-léa"].title == "Léa · Idle"


def test_a_hand_in_brings_along_the_modes_that_its_bot_names_but_no_plugin_of_the_teachers(
    plugin, tmp_path
):
    plugin("answer.py", BOT + "    # SECRET", ("ACTIONS", "[]"), ("viper", "answer"))
    peek = "try:\n    from plugins import answer\nexcept ImportError:\n    pass\n"
    bot = BOT.replace("ACTIONS", '[], modes=["arena"]')
    write(tmp_path / "class", {"Ana/jeu.py": CATCH + peek, "Ana/viper.py": bot, "Leo.py": CATCH})
    quickly("publish", tmp_path / "class", "-o", page := tmp_path / "page.html")
    assert [name for name, data in files_in(page).items() if b"# SECRET" in data] == []


def test_code_that_is_too_deep_to_read_is_that_hand_ins_fault(tmp_path):
    write(tmp_path, {"Leo.py": CATCH + "MAP = " + " + ".join(['"#"'] * 1200)})
    said = borne("publish", tmp_path / "Leo.py", "--trusted", "-o", tmp_path / "p.html", status=1)
    assert "too deeply nested" in said
