import sys

import pytest

from launcher import Session, UserError, start
from launcher.contract.translation import read_po
from launcher.loading.resolve import Request
from launcher.loading.templates import COMMENT, TEMPLATES
from launcher.storage import folders
from launcher.ui.watch_mode import WatchMode
from tests.command_line import printed
from tests.driver import CATCH, EXAMPLES, Driver, borne, run


def tool(*arguments, cwd):
    done = run(sys.executable, "-m", *arguments, cwd=cwd)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_new_plugins_play_and_pass_check_their_tests_ruff_and_mypy(drawn):
    assert "check coins" in printed("new", "game", "coins")
    games = ["coins", "snake", "pendu", "tetris"]
    for game in games:
        printed("new", "extension", f"more_{game}", "--for", game)
        printed("enable", f"more_{game}")
    folder, names = folders.user_plugins(), ["coins", *(f"more_{game}" for game in games)]
    assert "snake_dying(self, game, cause)" in (folder / "more_snake" / "model.py").read_text()
    assert "12 passed" in tool("pytest", "--no-xvfb", *names, cwd=folder)  # these run `check`
    tool("ruff", "check", *names, cwd=folder)
    printed("new", "bot", "rex", "--for", "coins")
    tool("mypy", "--strict", *names, "rex", cwd=folder)
    user = Driver()
    user.play("coins")
    assert drawn(user.round).shows("Seconds left: 20") and drawn(user.round).shows("Count: 0")
    user.lose()


def test_a_new_bot_passes_check_its_tests_and_ruff(plugin):
    plugin("connect_four.py", (EXAMPLES / "connect_four.py").read_text("utf-8"))
    said = printed("new", "bot", "rex", "--for", "connect_four")
    assert "play connect_four --seat bot:rex --seat bot:rex" in said
    folder = folders.user_plugins()
    assert "2 passed" in tool("pytest", "--no-xvfb", "rex", cwd=folder)  # one of them runs `check`
    tool("ruff", "check", "rex", cwd=folder)
    assert "already has a bot" in borne("new", "bot", "careful", "--for", "connect_four", status=1)


def test_the_templates_have_the_french_of_each_comment_and_no_other():
    templates = [file.read_text("utf-8") for file in TEMPLATES.rglob("*.in")]
    comments = {"".join(found) for text in templates for found in COMMENT.findall(text)}
    assert comments == {entry.msgid for entry in read_po(TEMPLATES / "locale" / "fr.po")}


def test_in_french_the_comments_are_french_and_the_code_is_the_same(tmp_path, monkeypatch):
    def code(file):
        return COMMENT.sub("", file.read_text("utf-8"))

    for language in ("en", "fr"):
        monkeypatch.setenv("BORNE_LANGUAGE", language)
        for words in ("game a --package", "extension b --for snake", "bot c --for snake"):
            printed("new", *words.split(), "--dir", str(tmp_path / language))
    for file in (tmp_path / "en").rglob("*.*"):
        assert code(file) == code(tmp_path / "fr" / file.relative_to(tmp_path / "en"))
    model = (tmp_path / "fr" / "b" / "model.py").read_text("utf-8")
    assert "Les hooks de snake" in model
    assert "Le serpent a avancé" in model
    tool("ruff", "check", ".", cwd=tmp_path / "fr")


def test_a_single_file_is_a_short_game_that_passes_check_and_ruff(tmp_path, monkeypatch, plugin):
    monkeypatch.chdir(tmp_path)
    assert "play basket.py --watch" in printed("new", "game", "basket", "--single")
    source = (tmp_path / "basket.py").read_text("utf-8")
    assert len(source.splitlines()) < 45
    tool("ruff", "check", "basket.py", cwd=tmp_path)
    plugin("basket.py", source)
    printed("check", "basket")
    play = start(Session().catalog.game("basket"))
    play.tick(120)
    assert play.score == 1


def test_a_single_file_is_never_overwritten(tmp_path):
    (tmp_path / "coins.py").write_text("mine")
    assert "already exists" in borne("new", "game", "coins", "--single", cwd=tmp_path, status=1)
    assert (tmp_path / "coins.py").read_text() == "mine"


def test_a_new_bot_outlives_a_snake_that_is_left_alone():
    printed("new", "bot", "rex", "--for", "snake")
    rex = Session().catalog.bots_of("snake")["rex"]
    play = start("snake", seed=1, players=[rex])
    play.resume()
    play.tick(60)  # the edge is 11 moves away
    assert not play.over


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("2048", "starts with a letter"),
        ("../up", "small letters"),
        ("My Game", "small letters"),
        ("snake", "already exists"),
        ("random", "already uses"),
        ("class", "already uses"),
        ("con", "already uses"),
    ],
)
def test_a_bad_name_is_explained(name, words):
    with pytest.raises(UserError, match=words):
        printed("new", "game", name)
    assert not list(folders.user_plugins().iterdir())


def test_an_existing_folder_is_never_overwritten(tmp_path):
    (tmp_path / "coins").mkdir()
    assert "already exists" in borne("new", "game", "coins", "--dir", tmp_path, status=1)
    assert not list((tmp_path / "coins").iterdir())


def test_watch_reloads_on_save_shows_a_syntax_error_and_recovers(plugin):
    plugin()
    user = Driver()
    session: Session = user.session

    user.app.watch_mode = WatchMode(
        user.app.router, session, Request("catch", seed=1, chosen_seed=True)
    )
    user.settle()
    for paddle in (2, 3):  # the same size, within a second
        plugin("catch.py", CATCH, ("self.y = 8,", f"self.y = {paddle},"))
        user.wait(0.5)
        assert user.round.model.paddle == paddle
    plugin("catch.py", CATCH, ("def tick(self)", "def tick(self"))
    user.wait(0.5)
    assert "SyntaxError" in user.text and "catch.py, line 14" in user.text
    plugin()
    user.wait(0.5)
    user.lose()
    assert session.history.tables() == []  # a game in the making sets no records


@pytest.mark.parametrize("source", ["catch.py", "catch/__init__.py"])
def test_watch_follows_a_level_file_but_not_what_the_plugin_or_an_editor_writes(plugin, source):
    reads = "from pathlib import Path\nHERE = Path(__file__).parent\n"
    reads += "LEVEL = int((HERE / 'levels/one').read_text())\n"
    reads += "with open(HERE / 'starts', 'a') as file: file.write('x')\n"
    folder = plugin(source, reads + CATCH, ("self.y = 8,", "self.y = LEVEL,")).parent
    (folder / "levels").mkdir()
    (folder / "levels" / "one").write_text("1")
    user = Driver()
    session = user.session

    user.app.watch_mode = WatchMode(
        user.app.router, session, Request("catch", seed=1, chosen_seed=True)
    )
    user.settle()
    (folder / "levels" / "one").write_text("12")
    user.wait(0.5)
    (folder / "levels" / ".one.swp").write_text("")
    user.wait(0.7)
    assert (user.round.model.paddle, (folder / "starts").read_text()) == (12, "xx")


def test_check_says_so_of_a_plugin_with_only_commands():
    assert "only commands" in printed("--plugins-dir", EXAMPLES, "check", "snake_bot")
