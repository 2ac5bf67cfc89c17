"""Plugins that are given by their path, and the modules beside a plugin."""

import os
import subprocess
import sys
import unicodedata

import pytest

from launcher import UserError
from launcher.host.start import start_in
from launcher.loading.change_detector import ChangeDetector
from launcher.loading.discovery import discover
from launcher.loading.guard import PluginFailed, guard
from launcher.loading.importing import GIVEN, HAND_IN
from launcher.loading.resolve import Request
from launcher.web.packing.plugin_files import PluginFiles
from tests.driver import CATCH, ROOT, Driver, borne

GAME = CATCH.replace('"Catch"', "WORD")  # its title shows where WORD has come from
BOT = """
from launcher import Bot, hookimpl

@hookimpl
def borne_bots():
    return [Bot("idle", "Idle", "catch", lambda round, seat: [])]
"""


@pytest.fixture
def write(tmp_path):
    def write(files):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path

    return write


def load(folders):
    catalog = discover(folders)
    assert list(map(str, catalog.failures)) == []
    return catalog


NAMES = "mon jeu.py|été.py|v1.2.py|a-b.py|2048.py|test_x.py|_x.py|X.PY|random.py|snake.py|main.py"


@pytest.mark.parametrize("name", [*NAMES.split("|"), unicodedata.normalize("NFD", "été.py")])
def test_a_given_file_may_have_any_name_and_comes_alone(write, name):
    files = {name: "import random\nfrom outils import WORD\n" + GAME, "other.py": BOT + "1 / 0"}
    path = write(files | {"outils.py": "WORD = 'girafe'"}) / name
    assert [game.title for game in load({path: GIVEN}).games_at(path)] == ["girafe"]


@pytest.mark.parametrize("name", ["snake.py", "jeu.py"])
def test_a_given_game_leaves_its_bundled_namesake_as_it_is(write, name):
    path = write({name: (CATCH + BOT).replace('"catch"', '"snake"')}) / name
    catalog = load({path: GIVEN})
    assert catalog.game("snake-own").title == "Catch"
    assert list(catalog.bots_of("snake-own")) == ["idle"]
    assert catalog.plugin_of(catalog.game("snake")).source == "bundled"
    assert catalog.bots_of("snake")


def test_a_given_game_takes_the_place_of_its_namesake_in_a_plugin_folder(write):
    folder = write({"old/jeu.py": CATCH, "jeu.py": "WORD = 'girafe'\n" + GAME})
    assert load({folder / "old": "user", folder / "jeu.py": GIVEN}).game("catch").title == "girafe"


def test_a_given_bot_that_is_saved_under_its_games_name_does_not_hide_it(write):
    path = write({"snake.py": "import plugins.snake" + BOT.replace("catch", "snake")}) / "snake.py"
    assert "idle" in load({path: GIVEN}).bots_of("snake")


def test_a_given_program_that_is_no_plugin_is_not_run(write):
    path = write({"jeu.py": "1 / 0"}) / "jeu.py"
    with pytest.raises(UserError, match="registers nothing"):
        discover({path: GIVEN}).games_at(path)


@pytest.mark.parametrize("source", ["user", GIVEN, HAND_IN])
@pytest.mark.parametrize(
    "code",
    [
        "from outils import WORD",
        "import os, outils as tools; WORD = tools.WORD",
        "import dossier.deep; WORD = dossier.deep.WORD",
        "from dossier import deep; WORD = deep.WORD",
        "from données import WORD",
        "def word():\n    import outils\n    return outils.WORD\nWORD = word()",
        "import importlib.util; WORD = importlib.import_module('outils').WORD; importlib.util",
        "from importlib import import_module; WORD = import_module('dossier.deep').WORD",
        "from .outils import WORD",
        "from . import (\n    outils,\n)\nWORD = outils.WORD",
        "import plugins.outils, outils; WORD = outils is plugins.outils and outils.WORD",
    ],
)
def test_each_way_to_import_finds_the_neighbour_which_is_no_broken_plugin(write, source, code):
    helpers = {"outils.py": "from mots import WORD", "mots.py": "WORD = 'girafe'"}
    if "dossier" in code:
        helpers["dossier/deep.py"] = "from outils import WORD"
    if "données" in code:
        helpers[unicodedata.normalize("NFD", "données.py")] = "from outils import WORD"
    folder = write(helpers | {"jeu.py": f"{code}\n{GAME}"})
    catalog = load({folder / "jeu.py" if source == GIVEN else folder: source})
    assert catalog.game("catch").title == "girafe"


@pytest.mark.parametrize("file", ["{0}/{0}.py", "all/{0}/__init__.py", "all/{0}/main.py"])
def test_two_plugins_each_have_their_own_neighbour(write, file):
    for name in ("one", "two"):
        game = "from outils import WORD\n" + GAME.replace('"catch"', repr(name))
        helper = file.format(name).rpartition("/")[0] + "/outils.py"
        folder = write({file.format(name): game, helper: f"WORD = {name!r}"})
    games = load(dict.fromkeys(folder.iterdir(), "folder")).games
    assert [games["one"].title, games["two"].title] == ["one", "two"]


def test_a_file_with_no_hook_that_no_plugin_imports_is_still_named(write):
    folder = write({"jeu.py": CATCH, "a.py": "import b", "b.py": "import a"})
    assert [failure.plugin for failure in discover({folder: "user"}).failures] == ["a", "b"]


@pytest.mark.parametrize("init", [{}, {"mon jeu/__init__.py": ""}])
@pytest.mark.parametrize("source", ["user", GIVEN])
def test_a_folders_hooks_are_those_of_its_files(write, source, init):
    files = {"jeu.py": CATCH, "bot v1.2.py": "from jeu import *" + BOT, "essai.py": "1 / 0"}
    folder = write({f"mon jeu/{name}": text for name, text in files.items()} | init)
    catalog = load({folder / "mon jeu" if source == GIVEN else folder: source})
    plugin = catalog.plugins["mon jeu"]
    assert [item.name for item in plugin.parts + plugin.bots] == ["catch", "idle"]
    assert catalog.game("catch").folder == folder / "mon jeu"


def failure_of(folder):
    (failure,) = discover({folder / "jeu.py": GIVEN}).failures
    return failure


@pytest.mark.parametrize(
    ("code", "hint"),
    [
        ("from platform import Floor", "platform.py has the name of a library"),
        ("import platform; platform.Floor", "platform.py has the name of a library"),
        ("import outil", "Did you mean “outils”"),
    ],
)
def test_an_import_that_misses_its_neighbour_gets_a_hint(write, code, hint):
    folder = write({"jeu.py": f"{code}\n{CATCH}", "platform.py": "Floor = 1", "outils.py": ""})
    assert hint in failure_of(folder).reason


@pytest.mark.parametrize("file", ["outils.py", "outils/__init__.py"])
@pytest.mark.parametrize(
    "line",
    [
        'WORD = open("cartes/niveau.txt").read()',
        "with open('cartes/niveau.txt', encoding='utf-8') as file: WORD = file.read()",
        'WORD = Path("cartes/niveau.txt").read_text()',
    ],
)
@pytest.mark.filterwarnings("ignore::ResourceWarning")
def test_the_line_that_is_given_for_a_file_beside_the_game_works(write, file, line):
    files = {"jeu.py": "from outils import WORD\n" + GAME, "cartes/niveau.txt": "girafe"}
    folder = write(files | {file: f"from pathlib import Path\n{line}"})
    better_line = failure_of(folder).reason.partition("and write: ")[2]
    write({file: f"from pathlib import Path\n{better_line}"})
    assert load({folder / "jeu.py": GIVEN}).game("catch").title == "girafe"


def test_a_file_that_is_nowhere_gets_no_hint(write):
    folder = write({"jeu.py": f"open('niveau.txt')\n{CATCH}"})
    assert failure_of(folder).reason.endswith("'niveau.txt'")


ENTRY = "from regles import *\n@hookimpl\ndef borne_games():\n    return games()\n"
RULES = CATCH.replace("@hookimpl\ndef borne_games", "def games")  # all but the hook


def test_an_error_in_a_neighbour_is_its_plugins_with_file_and_line(plugin):
    plugin("jeu.py", ENTRY)
    rules = plugin("regles.py", RULES, ("self.y -= 1", "self.y /= 0"))
    line = rules.read_text().split("/= 0")[0].count("\n") + 1
    user = Driver()
    user.play("catch")
    user.wait(1)
    assert "“jeu” has failed" in user.text
    assert f"regles.py, line {line}" in user.text


def test_a_shared_neighbours_error_is_that_of_the_plugin_that_called_it(write):
    game = "import outils\ndef fail(): outils.fail()\n" + CATCH
    files = {"jeu.py": game, "bot.py": "import outils" + BOT, "outils.py": "def fail(): 1 / 0"}
    folder = write(files)
    plugins = load({folder: "user"}).plugins
    with pytest.raises(PluginFailed) as caught, guard([plugins["bot"], plugins["jeu"]]):
        sys.modules["plugins.jeu"].fail()
    failure = caught.value.failure
    assert (failure.plugin, failure.file) == ("jeu", str(folder / "outils.py"))


@pytest.mark.parametrize("file", ["regles.py", "regles/__init__.py"])
def test_a_neighbour_has_the_games_folder_and_translations(write, in_french, file):
    rules = "from launcher import _\n" + RULES.replace('"Catch"', '_("Catch")')
    french = 'msgid "Catch"\nmsgstr "Attrape"\n'
    folder = write({"jeu.py": ENTRY, file: rules, "locale/fr.po": french})
    game = load({folder: "user"}).game("catch")
    assert (game.folder, game.title) == (folder, "Attrape")


def test_a_round_whose_model_is_in_a_neighbour_can_be_copied(write):
    catalog = load({write({"jeu.py": ENTRY, "regles.py": RULES}): "user"})
    play = start_in(catalog, Request("catch"))
    play.resume()
    height = play.model.y
    copy = play.copy()
    copy.tick()
    assert (play.model.y, copy.model.y) == (height, height - 1)


@pytest.mark.parametrize("file", ["jeu.py", "jeu/main.py"])
def test_watching_reloads_a_neighbour_that_is_saved(write, file):
    folder = write({file: "from outils import WORD\n" + GAME, "outils.py": "WORD = 'girafe'"})
    catalog = load({folder: "user"})
    detector = ChangeDetector(catalog)
    write({"outils.py": "WORD = 'hibou'"})
    assert detector.unload_if_changed(catalog)
    assert load({folder: "user"}).game("catch").title == "hibou"


def test_a_page_takes_the_neighbours_and_the_files_that_they_open(write):
    code = "from pathlib import Path\nopen(Path(__file__).parent.parent / 'niveau.txt')"
    used = {"jeu.PY": "import snake", "snake.py": "import lib.deep", "lib/deep.py": code}
    used["niveau.txt"] = "###"
    folder = write(used | {"brouillon.py": "", "notes.txt": "secret"})
    taken = PluginFiles(folder / "jeu.PY", other_plugins=["snake"]).taken
    assert {file.relative_to(folder).as_posix() for file in taken} == set(used)


def test_a_packages_own_tests_find_its_neighbours(write):
    test = "def test_title(begin):\n    assert begin('catch').spec.game.title == 'girafe'"
    files = {"__init__.py": "from outils import WORD\n" + GAME, "outils.py": "WORD = 'girafe'"}
    files["tests/test_jeu.py"] = test
    folder = write({f"jeu/{name}": text for name, text in files.items()})
    variables = os.environ | {"PYTHONPATH": str(ROOT)}
    assert subprocess.call([sys.executable, "-m", "pytest"], cwd=folder, env=variables) == 0


def test_check_reads_a_neighbour(plugin):
    plugin("jeu.py", "import outils\n" + CATCH)
    plugin("outils.py", "def window():\n    import pyglet")
    assert "outils.py, line 2: It imports pyglet." in borne("check", "catch", status=1)


def test_a_broken_draft_that_nothing_imports_stops_neither_check_nor_publish(plugin, tmp_path):
    plugin("jeu/main.py", CATCH)
    plugin("jeu/essai.py", "def (")
    assert "catch passes" in borne("check", "catch")
    borne("publish", "catch", "-o", str(tmp_path / "jeu.html"))
    assert (tmp_path / "jeu.html").exists()


def test_check_names_a_broken_file_whose_import_never_ran(plugin):
    plugin("jeu/main.py", "def later():\n    import essai\n" + CATCH)
    plugin("jeu/essai.py", "def (")
    assert "essai.py, line 1" in borne("check", "catch", status=1)
