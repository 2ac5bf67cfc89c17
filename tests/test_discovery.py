import json
import shutil
import subprocess
import sys

import pytest

from launcher import Session
from tests.driver import CATCH, ROOT, Driver, borne

OTHER = CATCH.replace('"catch"', '"other"')
EXTENSION = """
from launcher import Extension, hookimpl

class Rules:
    @hookimpl
    def snake_ticked(self, game):
        pass

@hookimpl
def borne_extensions():
    return [Extension("other", "Other", "snake", Rules)]
"""
SETTINGS = """
import msgspec, typing
class S(msgspec.Struct, frozen=True):
    size: typing.Annotated[int, msgspec.Meta(ge=1, le=9)] = 10
"""
COMMAND = """
import click, launcher
@launcher.hookimpl
def borne_commands():
    return [click.Command("play", callback=lambda: 1 / 0)]
"""
BROKEN = {
    "syntax": ("x = 1\ndef broken(:\n", "SyntaxError", 2),
    "import": ("\n\nimport no_such_module", "no_such_module", 3),
    "exit": ("import sys\nsys.exit(3)", "exit()", 2),
    "misspelt": (OTHER.replace("borne_games", "borne_gmes"), "Did you mean “borne_games”", 28),
    "unmarked": (OTHER.replace("@hookimpl\n", ""), "needs @hookimpl", 28),
    "nothing": ("x = 1", "registers nothing", None),
    "bounds": (OTHER.replace("controls=controls", "settings=S") + SETTINGS, "from 1 to 9", 28),
    "name": (CATCH, "“catch” is already used by catch", 28),
    "no list": (
        OTHER.replace("return [Game", "return [[Game").replace("controls)]", "controls)]]"),
        "a list of Game",
        28,
    ),
    "key": (OTHER.replace('["Left"]', '["Lfet"]'), "Did you mean “Left”", 28),
    "escape": (OTHER.replace('["Left"]', '["Escape"]'), "keeps Escape", 28),
    "missing game": (EXTENSION.replace('"snake"', '"pacman"'), "“pacman”, which is missing", 9),
    "imports a missing game": ("import plugins.pacman", "“pacman”, which is missing", 1),
    "misspelt rule": (EXTENSION.replace("snake_ticked", "snake_tiked"), "“snake_ticked”", 5),
    "unmarked rule": (EXTENSION.replace("    @hookimpl\n", ""), "needs @hookimpl", 5),
    "wrong argument": (EXTENSION.replace("self, game", "self, snake"), "no argument “snake”", 5),
    "no return": (OTHER.replace("return [Game", "[Game"), "must return a list", 28),
    "signature": (OTHER.replace("self, action: str", "self"), "press must take (self, action)", 11),
    "no press": (
        EXTENSION.replace(", Rules)", ", Rules, controls={'x': ['X']})"),
        "press(self, action)",
        9,
    ),
    "prints": ("print('hello')\nfrom model import x", "No module named 'model'", 2),
    "command": (COMMAND, "“play” is already used", 3),
}


@pytest.mark.parametrize("kind", BROKEN)
def test_a_broken_plugin_is_named_with_reason_file_and_line_and_the_others_load(plugin, kind):
    source, reason, line = BROKEN[kind]
    plugin()
    path = plugin("faulty.py", source)
    listing = json.loads(borne("plugins", "--json").removesuffix("hello\n"))  # that is on stderr
    (failure,) = listing["failures"]
    assert (failure["plugin"], failure["file"], failure["line"]) == ("faulty", str(path), line)
    assert reason in failure["reason"] and "catch" in [game["name"] for game in listing["games"]]
    assert f"faulty: {failure['reason']}" in Driver(session=Session(commands=["play"])).text


def test_a_folder_without_a_hook_and_a_namesake_are_named(plugin, tmp_path):
    plugin()
    plugin("forgot/model.py", "")
    (tmp_path / "catch.py").write_text(OTHER)
    said = borne("--plugins-dir", tmp_path, "plugins")
    assert "forgot: It registers nothing" in said and "catch: The name “catch” is already" in said


def test_two_extensions_of_a_game_cannot_share_an_action(plugin):
    for name in ("one", "two"):
        keyed = (", Rules)", ", Rules, controls={'use': ['J']})")
        plugin(
            f"{name}.py",
            EXTENSION,
            ("other", name),
            keyed,
            ("Rules:", "Rules:\n    def press(self, action): ..."),
        )
    (failure,) = Session().catalog.failures
    assert (failure.plugin, failure.reason) == ("two", "The name “use” is already used by one.")


def test_each_entry_point_is_guarded_and_its_game_can_be_imported(plugin, tmp_path, monkeypatch):
    plugin("more.py", "from plugins.b import Catch" + EXTENSION, ('"other"', '"more"'))
    (tmp_path / "acme-1.dist-info").mkdir()
    (tmp_path / "acme-1.dist-info" / "METADATA").write_text("Name: acme\nVersion: 1\n")
    (tmp_path / "acme-1.dist-info" / "entry_points.txt").write_text(
        "[borne]\na = gone\nb = acme_game\n"
    )
    (tmp_path / "acme_game.py").write_text(OTHER)
    monkeypatch.syspath_prepend(tmp_path)
    catalog = Session().catalog
    assert catalog.plugins["b"].source == "installed" and "other" in catalog.games
    assert [failure.plugin for failure in catalog.failures] == ["a"]


def test_a_strangers_plugins_package_is_not_taken_for_ours(tmp_path):
    (tmp_path / "plugins").mkdir()
    (tmp_path / "plugins" / "__init__.py").touch()
    code = f"import plugins, sys; sys.path.append({str(ROOT)!r})\n"
    code += "import launcher; launcher.start('snake')"
    assert subprocess.run([sys.executable, "-c", code], cwd=tmp_path).returncode == 0


@pytest.mark.parametrize("gone", ["snake", "pendu", "tetris", "bonus_extras"])
def test_deleting_a_bundled_plugin_breaks_nothing_else(tmp_path, gone):
    for name in ("launcher", "plugins"):
        shutil.copytree(ROOT / name, tmp_path / name, ignore=shutil.ignore_patterns(gone, "tests"))
    code = "from launcher.cli.main import main; main()"
    said = subprocess.check_output([sys.executable, "-c", code, "plugins", "--json"], cwd=tmp_path)
    listing = json.loads(said)
    assert {game["name"] for game in listing["games"]} == {"snake", "pendu", "tetris"} - {gone}
    reasons = [failure["reason"] for failure in listing["failures"]]
    dependants = {"snake": 3, "tetris": 1}.get(gone, 0)
    assert reasons == [f"It needs the game “{gone}”, which is missing."] * dependants


@pytest.mark.parametrize(
    "change",
    [
        ("self.y -= 1", "self.y /= 0"),
        ("self.y -= 1", "raise SystemExit"),
        ("canvas.rect(game.paddle", "canvas.rect(game.absent"),
        ('"#f5b942"', '"no colour"'),
        ('"#f5b942"', "(1.0, 0.5, 0.0)"),
        ("canvas.rect(game.paddle * 40", "canvas.rect(__import__('decimal').Decimal(1)"),
        ("    canvas.rect(", "    canvas.height = 0; canvas.rect("),
        ("    canvas.rect(", "    canvas.image('catch.py', 0, 0, 1, 1); canvas.rect("),
        ("self.paddle, self.x, self.y = 8,", "self.paddle, self.x = 8,"),
    ],
)
def test_a_plugin_that_raises_ends_only_its_round(plugin, change):
    plugin("catch.py", CATCH, change)
    user = Driver()
    user.play("catch")
    user.wait(1)
    assert "“catch” has failed" in user.text and "catch.py, line" in user.text
    user.keys("Enter")
    assert user.screen == "Menu"


def test_an_extension_that_misuses_its_game_gets_the_blame(plugin):
    plugin("other.py", EXTENSION, ("pass", "game.place(None)"))
    user = Driver()
    user.choose("snake")
    user.click("extensions", "extension other", "mode classic", "play")
    user.keys("Space")
    user.wait(1)
    assert "“other” has failed" in user.text and "other.py, line 7" in user.text


def test_a_plugins_command_that_raises_is_one_line(plugin):
    plugin("faulty.py", COMMAND, ('"play"', '"boom"'))
    assert "boom" in borne("--help")
    assert borne("boom", status=1).startswith("faulty: ZeroDivisionError")


def test_a_plugins_command_keeps_a_name_that_the_launcher_took_after_release_2(plugin):
    plugin("old.py", COMMAND, ('"play"', '"workshop"'), ("1 / 0", "click.echo('mine')"))
    assert borne("workshop").strip() == "mine"
    assert borne("--help").count("workshop") == 1


NAMESAKE = """
from launcher import Bot, Extension, hookimpl

@hookimpl
def borne_bots():
    return [Bot("expert", "Mine", "tetris", lambda round, seat: [])]

@hookimpl
def borne_extensions():
    return [Extension("arena", "Mine", "snake"), Extension("worlds", "Mine", "snake")]
"""


def test_a_plugin_keeps_the_names_that_were_free_in_release_2(plugin):
    plugin("mine.py", NAMESAKE)
    catalog = Session().catalog
    titles = [bot.title for bot in catalog.bots_of("tetris").values()]
    assert catalog.failures == []
    assert titles == ["Easy bot", "Normal bot", "Hard bot", "Mine"]
