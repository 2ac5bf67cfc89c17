"""A path is enough: a game's file, folder or zip is played from where it lies."""

import json
import shutil
import zipfile
from pathlib import Path

import pytest

from launcher import Session, UserError, replay, start
from launcher.kit.hand_ins.copies import hand_ins_at
from launcher.ui import events
from launcher.ui.app import PAGE_VIEWPORT
from tests.command_line import Window, printed
from tests.driver import CATCH, ENDLESS, EXAMPLES, Driver
from tests.test_publish import files_in

BROKEN = CATCH.replace("def tick(self)", "def tick(self")
WITH_FINISH = "view=draw", "view=draw, finish=finish"
BOT = """
from launcher import Bot, hookimpl

@hookimpl
def borne_bots():
    return [Bot("idle", "Idle", "snake", lambda round, seat: [], modes=[{mode!r}])]
"""
MODE = """
from launcher import Mode, hookimpl

@hookimpl
def borne_modes():
    return [Mode("mine", "Mine", "snake")]
"""


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(name, text=CATCH):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")
    return path


def zipped(name, files):
    with zipfile.ZipFile(name, "w") as archive:
        for member, text in files.items():
            archive.writestr(member, text)
    return Path(name)


def play(*arguments):
    return Window("play", *arguments)


def dropping(path, user=None):
    user = user or Driver()
    user.send(events.Drop(Path(path).absolute()))
    return user


@pytest.mark.parametrize(
    ("file", "word"),
    [
        ("jeu.py", "jeu.py"),
        ("Jeu de Léa (1).py", '"Jeu de Léa (1).py"'),
        ("jeu.v2.py", "./jeu.v2.py"),
        ("test_1.py", "test_1.py"),
        ("JEU.PY", "JEU.PY"),
        ("jeu.py", "."),
        ("mon jeu/main.py", "mon jeu"),
        ("jeu/__init__.py", "jeu/"),
        ("jeu/__init__.py", "jeu/__init__.py"),
        ("jeu/jeu/main.py", "jeu"),
    ],
)
def test_play_takes_a_path_as_people_type_it(file, word):
    write(file)
    assert play(word).round.game.name == "catch"


def test_play_takes_a_zip_with_its_helpers():
    files = {"Léa/jeu.py": "import outils\n" + CATCH, "Léa/outils.py": "", "__MACOSX/Léa/a.py": ""}
    zipped("Léa.zip", files)
    assert play("Léa.zip").round.game.name == "catch"


def test_a_path_takes_the_options_of_a_round():
    write("jeu.py")
    spec = play("jeu.py", "--seed", "7", "--seat", "Zoé").round.spec
    assert (spec.seed, spec.player) == (7, "Zoé")


def test_the_files_beside_a_game_are_not_run():
    write("other.py", "open('ran', 'w').close()\n" + CATCH)
    start(write("jeu.py"))
    assert not Path("ran").exists()


def test_a_known_name_comes_before_a_folder():
    write("tetris/jeu.py")
    assert play("tetris").round.game.name == "tetris"


def test_the_first_of_several_games_starts_and_the_others_are_in_the_menu():
    write("jeu.py", CATCH.replace("return [", 'return [Game("zed", "Zed", Catch, draw), '))
    user = play("jeu.py")
    assert user.round.game.name == "zed"
    assert "catch" in user.menu.games


def test_an_extension_is_played_with_its_game():
    spec = start(EXAMPLES / "walls.py").spec
    assert [part.name for part in spec.parts] == ["snake", "walls"]


def test_a_mode_is_played_even_from_a_file_that_is_named_after_its_game():
    assert start(write("snake.py", MODE)).spec.mode.name == "mine"


@pytest.mark.parametrize(("mode", "kinds"), [("classic", ["bot"]), ("arena", ["guest", "bot"])])
def test_a_bot_plays_alone_or_against_a_guest(mode, kinds):
    seats = start(write("bot.py", BOT.format(mode=mode))).spec.seats
    assert [seat.occupant.kind for seat in seats] == kinds


@pytest.mark.parametrize(
    ("file", "text", "word", "message"),
    [
        ("jeu.py", BROKEN, "jeu.py", r"SyntaxError.*jeu.py, line 14"),
        ("jeu.py", CATCH, "jue.py", "There is no file or folder “jue.py”"),
        ("notes.txt", "Hello", "notes.txt", "notes.txt is not a game"),
        ("jeu.py.txt", CATCH, "jeu.py.txt", "rename it to jeu.py"),
        ("jeu.zip", "Hello", "jeu.zip", "jeu.zip cannot be unpacked"),
        ("photos/a.png", "", "photos", "photos holds no Python file"),
        ("defi.json", "Hello", "defi.json", "it is another kind of file"),
    ],
)
def test_what_cannot_be_played_is_named_with_its_cause(file, text, word, message):
    write(file, text)
    with pytest.raises(UserError, match=message):
        play(word)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_a_file_in_another_encoding_is_told_how_to_be_saved(encoding):
    Path("jeu.py").write_text(CATCH.replace('"Catch"', '"Café"'), encoding)
    with pytest.raises(UserError, match="Save the file as UTF-8"):
        start(Path("jeu.py"))


def test_a_zip_of_a_class_is_not_run():
    with pytest.raises(UserError, match="several games"):
        start(zipped("rendus.zip", {"Léa/jeu.py": CATCH, "Tom/jeu.py": CATCH}))


def test_watch_waits_for_a_broken_file_to_be_mended():
    write("jeu.py", BROKEN)
    user = play("jeu.py", "--watch")
    assert "line 14" in user.text
    write("jeu.py", CATCH.replace('"catch"', '"renamed"'))
    user.wait(0.5)
    assert user.round.game.name == "renamed"


def test_a_save_waits_for_its_file_to_come_back():
    write("jeu.py", CATCH.replace(*ENDLESS))
    user = play("jeu.py")
    user.keys("Left")
    user.wait(20)
    ticks = user.round.ticks
    user.app.close()
    assert Driver().session.problems() == []
    user = play("jeu.py")
    user.app.stack.back_to_menu()
    user.click("play")
    assert user.round.ticks == ticks > 0


def test_a_stored_round_is_replayed_with_its_file():
    write("jeu.py")
    user = play("jeu.py")
    user.keys("Left")
    user.lose()
    with pytest.raises(UserError, match="--plugin PATH"):
        printed("replay", "1", "--verify")
    assert "Verified" in printed("--plugin", "jeu.py", "replay", "1", "--verify")
    assert replay(user.session.history.record(1), Path("jeu.py")).over


def test_a_challenge_is_made_from_a_path():
    write("jeu.py")
    assert "--plugin jeu.py play defi.json" in printed("challenge", "jeu.py", "defi.json")


def test_a_namesake_of_a_bundled_game_keeps_scores_and_memory_of_its_own():
    finish = "def finish(model, player):\n    player.memory['seen'] = 1\n"
    write("snake.py", finish + CATCH.replace('"catch"', '"snake"').replace(*WITH_FINISH))
    user = play("snake.py")
    user.keys("Left")
    user.lose()
    session = user.session
    record = session.history.record(1)
    assert record.game.name == "snake-own"
    assert session.roster.memory("snake-own", session.players.current) == {"seen": 1}
    assert not session.roster.memory("snake", session.players.current)
    assert replay(record, Path("snake.py")).over


def test_a_page_gives_a_namesake_the_name_that_its_challenge_has():
    write("snake.py", CATCH.replace('"catch"', '"snake"'))
    printed("challenge", "snake.py", "defi.json")
    printed("--plugin", "snake.py", "publish", "defi.json")
    (namespace,) = json.loads(files_in(Path("defi.html"))["edition.json"])["hand_ins"]
    assert (namespace["label"], namespace["parts"]) == ("own", ["snake"])


def test_the_path_of_a_bundled_game_is_that_game():
    assert start(Session().catalog.plugins["snake"].path).game.name == "snake"


@pytest.mark.parametrize("dropped", ["jeu/main.py", "jeu"])
def test_a_dropped_game_is_played_and_not_installed(dropped):
    write("jeu/main.py")
    assert dropping(dropped).round.game.name == "catch"
    assert "catch" not in Session().catalog.games


def test_each_drop_plays_the_file_as_it_is_now():
    user = Driver()
    for paddle, file in enumerate(["Léa/jeu.py", "Léa/jeu.py", "Tom/jeu.py", "Zoé.py"]):
        write(file, CATCH.replace("self.y = 8,", f"self.y = {paddle},"))
        assert dropping(file, user).round.model.paddle == paddle
        user.app.stack.back_to_menu()


def test_a_dropped_game_that_is_broken_shows_its_line():
    assert "line 14" in dropping(write("jeu.py", BROKEN)).text


def test_the_menu_goes_on_when_a_dropped_game_is_deleted():
    user = dropping(write("jeu/main.py").parent)
    user.app.stack.back_to_menu()
    shutil.rmtree("jeu")
    assert dropping(write("other.py"), user).screen == "Play"


def test_a_page_runs_no_dropped_code():
    user = Driver()
    user.viewport = PAGE_VIEWPORT
    user.settle()
    assert "only its own games" in dropping(write("jeu.py"), user).text


def test_the_copy_of_a_file_has_the_pictures_that_it_may_draw_and_nothing_else():
    own = ["7h.png", "art/hero.png", "art/make.py", "jeu.py"]
    for name in [*own, "diary.txt", "holidays/beach.png", "other.py"]:
        write(name, "")
    write("jeu.py", CATCH + 'def names(card):\n    return f"{card}.png", "art/hero.png"\n')
    with hand_ins_at(Path("jeu.py"), Session().catalog) as (copy,):
        files = [file.relative_to(copy.root) for file in copy.root.rglob("*") if file.is_file()]
    assert sorted(file.as_posix() for file in files) == own


@pytest.mark.parametrize(("name", "copied"), [("JEU.PY", "JEU.py"), ("JEU.v2.PY", "JEU_v2.py")])
def test_a_hand_in_may_have_its_ending_in_capitals(name, copied):
    write("outils.py", "")
    with hand_ins_at(write(name, "import outils\n" + CATCH), Session().catalog) as (copy,):
        assert copy.problem == ""
        assert {file.name for file in copy.root.iterdir()} == {copied, "outils.py"}


def test_one_authors_page_keeps_the_names_and_is_named_after_the_file():
    write("outils.py", "")
    write("Léa.py", "import outils\n" + CATCH)
    printed("publish", "--trusted", '"Léa.py"')
    files = files_in(Path("Léa.html"))
    edition = json.loads(files["edition.json"])
    assert (edition["games"], edition["hand_ins"]) == (["catch"], [])
    assert {"more-1/Léa.py", "more-1/outils.py"} <= set(files)
