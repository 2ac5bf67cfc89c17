"""Modes and levels, from the plugin to the menu, the tables and the records."""

import json
import re

import pytest

from launcher import Session, UserError, replay
from launcher.storage import folders
from launcher.ui import events
from launcher.ui.screens.round.play import Phase
from tests.driver import ROOT, Driver, borne
from tests.test_settings import TUNABLE
from tests.test_tables import tables

MODES = """
from typing import Annotated
from msgspec import Struct
from launcher import Extension, Level, Mode, UserError, hookimpl, setting

class Wind(Struct, frozen=True):
    force: Annotated[int, setting("How hard it blows", 1, 9)] = 1

def stairs(player):
    own = sorted(player.folder.glob("*.txt"))
    levels = [Level(name, name.title(), setup=name) for name in ("one", "two", "three")]
    return levels + [Level(file.stem, file.stem, description=file.read_text()) for file in own]

def add(player, name, data):
    if b"!" in data:
        raise UserError("line 1: no shouting")
    player.folder.mkdir(parents=True, exist_ok=True)
    (player.folder / name).write_bytes(data)
    return name[:-4]

@hookimpl
def borne_modes():
    wind = Extension("wind", "Wind", "catch", settings=Wind)
    return [
        Mode("fast", "Fast", "catch", settings={"speed": 20}, extensions=[wind], countdown=True),
        Mode("stairs", "Stairs", "catch", levels=stairs, in_order=True, add_level=add),
    ]
"""


@pytest.fixture
def user(plugin):
    plugin("catch.py", TUNABLE)
    plugin("more.py", MODES)
    user = Driver()
    user.choose("catch")
    return user


def finish(user, score=0, won=True):
    user.wait(1.6 if user.top.phase is Phase.COUNTDOWN else 0)
    user.round.model.score = score
    user.round.model.end(won)
    user.settle()
    user.wait(1)


def test_a_strangers_modes_stand_beside_the_plain_game_each_with_its_table_and_best(user):
    for key, score in [("1", 5), ("2", 7), ("3", 9)]:
        user.keys(key)
        finish(user, score)
        user.click("menu")
    assert tables() == {"Standard rules": 1, "Fast": 1, "Stairs · One": 1}
    assert "Standard\nBest: 5\n1\nFast\nBest: 7\n2\nStairs\nWon: 1 of 3" in user.text


def test_the_next_start_plays_the_last_mode_with_one_key(user):
    user.click("mode fast", "mode fast")
    user.app.close()
    later = Driver()
    later.keys("Enter")
    assert (later.round.context.mode, later.round.context.settings.speed) == ("fast", 20)


def test_a_modes_settings_screen_has_its_own_and_not_those_that_it_fixes(user):
    user.click("mode fast", "settings")
    assert "How hard it blows" in user.text
    assert "How fast" not in user.text
    assert "cannot be changed" in borne(
        "play", "catch", "--mode", "fast", "--set", "speed=3", status=1
    )
    assert "no switch" in borne("enable", "wind", status=1)


def test_levels_open_in_order_for_each_player_and_a_win_offers_the_next(user):
    user.click("mode stairs", "levels", "level two")
    assert user.screen == "Levels"
    user.click("level one")
    finish(user, won=False)
    assert "Next level" not in user.text
    user.keys("R")
    finish(user)
    user.keys("Enter")
    assert user.round.context.setup == "two"
    user.app.close()
    other = Driver()
    other.session.players.choose("Zoé")
    other.choose("catch")
    other.keys("3")
    assert other.round.context.level == "one"


def test_a_saved_level_resumes_and_starts_again_as_that_level(user, short_rounds_are_saved):
    user.keys("3")
    finish(user)
    user.click("next")
    user.wait(0.5)
    user.app.close()
    later = Driver()
    later.keys("Enter")
    later.click("again")
    later.agree("Give it up")
    assert (later.round.context.mode, later.round.context.level) == ("stairs", "two")


def test_a_record_names_its_mode_and_needs_it(user):
    user.keys("3")
    user.lose()
    record, catalog = user.session.history.record(1), user.session.catalog
    assert replay(record, catalog.game("catch"), *catalog.modes).context.level == "one"
    with pytest.raises(UserError, match="no mode “stairs”"):
        replay(record, catalog.game("catch"))


def test_a_level_is_dropped_or_typed_and_shown_as_it_was_read(user, tmp_path):
    (file := tmp_path / "mine.txt").write_text("up we go")
    user.send(events.Drop(file))
    assert (user.screen, "up we go" in user.text) == ("Levels", True)
    user.click("add")
    user.type("typed")
    user.keys("Enter")
    user.send(events.Paste("a\r\nb!"))
    user.click("done")
    assert "no shouting" in user.text
    user.keys("Backspace")
    user.click("done")
    assert (user.screen, "\na\nb\n" in user.text) == ("Levels", True)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (('"speed": 20', '"sped": 20'), "no setting “sped”"),
        (('"speed": 20', '"speed": 200'), "speed cannot be 200"),
        (('"stairs", "Stairs"', '"fast", "Stairs"'), "already used"),
        (('"Stairs", "catch"', '"Stairs", "cash"'), "needs the game “cash”"),
        (("def stairs(player)", "def stairs()"), "must take (player)"),
    ],
)
def test_a_wrong_mode_is_named_and_the_game_stays(plugin, change, words):
    plugin("catch.py", TUNABLE)
    plugin("more.py", MODES, change)
    catalog = Session().catalog
    assert words in catalog.failures[0].reason
    assert catalog.modes_of(catalog.game("catch")) == []


def test_check_plays_every_level_and_plugins_lists_them(user, plugin):
    listed = json.loads(borne("plugins", "--json"))["modes"]
    (stairs,) = [mode for mode in listed if mode["name"] == "stairs"]
    assert [level["name"] for level in stairs["levels"]] == ["one", "two", "three"]
    plugin("catch.py", TUNABLE, ("self.y -= 1", "assert self.context.level != 'three'"))
    said = borne("check", "more", status=1)
    assert "catch --mode fast passes" in said
    assert "catch --mode stairs does not pass" in said


@pytest.mark.parametrize(
    "lines", ["mode = 'Sprint'", "mode = 'puzzles'\nlevel = 5\nrules = 'classic'"]
)
def test_a_settings_file_names_the_mode_also_after_another_was_played(lines):
    user = Driver()
    user.choose("tetris")
    user.keys("3")
    user.app.close()
    (folders.plugin_settings() / "tetris.toml").write_text(f"[tetris]\n{lines}\n")
    later = Driver()
    later.keys("Enter")
    assert later.round.context.mode == lines.split("'")[1].lower()


@pytest.mark.parametrize("game", ["pendu", "snake", "tetris"])
def test_every_bundled_mode_starts_within_five_keys(game):
    catalog = Session().catalog
    for number, mode in enumerate(catalog.modes_of(catalog.game(game)), 1):
        user = Driver()
        games = list(catalog.games)
        way = games.index(game) - games.index(user.menu.card.game.name)
        user.keys(*["Down" if way > 0 else "Up"] * abs(way), str(number))
        user.keys(*["Enter"] * (user.screen == "Seats"))
        assert user.round.spec.mode.name == mode.name


def test_a_players_own_world_is_open_at_once(user, tmp_path):
    (file := tmp_path / "mine.txt").write_bytes(
        min(ROOT.glob("plugins/snake_modes/levels/*")).read_bytes()
    )
    user.choose("snake")
    user.send(events.Drop(file))
    user.keys("Enter")
    assert user.round.context.level == "my-mine"


def test_a_save_takes_the_main_button_of_its_own_mode_alone(user, short_rounds_are_saved):
    user.keys("1")
    user.wait(0.5)
    user.back()
    user.click("mode stairs")
    assert "Continue" not in user.text
    user.click("mode standard")
    assert "Continue" in user.text


def test_a_list_that_is_rewritten_is_no_longer_won(user):
    user.choose("pendu")
    user.click("mode lesson", "levels", "add")
    user.type("Week 3/4")
    user.keys("Enter")
    user.type("chat")
    user.click("done")
    user.send(events.MouseMove(*user.top.compose().buttons["add"].box.center))
    assert user.text.count("Week 3-4") == 2
    user.click(f"level {user.top.progress.levels[-1].name}")
    finish(user)
    user.click("menu")
    assert "Won: 1 of 13" in user.text
    (file,) = folders.plugin_files("pendu").glob("lists/*")
    file.write_text("lion")
    user.click("scores", "back")
    assert "Won: 0 of 13" in user.text


def test_waiting_for_the_first_arrow_leaves_no_save(user):
    user.choose("snake")
    user.keys("2")
    user.wait(5)
    user.app.close()
    assert user.session.history.saved("snake", "P1") == []


def test_scores_opens_the_table_of_the_chosen_mode(user):
    for key in "123":
        user.keys(key)
        finish(user)
        user.click("menu")
    for mode, title in [
        ("fast", "Fast"),
        ("standard", "Standard rules"),
        ("stairs", "Stairs · One"),
    ]:
        user.click(f"mode {mode}", "scores")
        assert f"\n{title}\n" in user.text
        user.click("back")


def test_scores_opens_the_table_of_a_mode_that_only_its_ranking_tells_apart(user):
    user.choose("tetris")
    for key in "13":
        user.keys(key)
        finish(user)
        user.click("menu")
    user.click("scores")
    assert "Ultra" in user.text
    user.click("back", "mode endless", "scores")
    assert "Endless has no score yet" in user.text


def test_the_menu_remembers_a_mode_that_was_started_from_its_levels(user):
    user.click("mode stairs", "levels", "level one")
    later = Driver()  # the first window is never closed
    assert (later.menu.card.game.name, later.menu.card.mode.name) == ("catch", "stairs")


def test_the_menu_goes_to_the_mode_that_has_taken_a_dropped_file(user, tmp_path):
    (file := tmp_path / "mine.txt").write_text("up we go")
    user.send(events.Drop(file))
    user.click("back")
    assert user.menu.card.mode.name == "stairs"


def test_deleting_a_score_says_if_it_will_lock_a_level(user):
    user.keys("3")
    finish(user)
    warning = "Without this win, P1 can no longer play: Two."
    assert warning in borne("delete", 1, input="n", status=1)
    user.click("more", "scores", "delete 0")
    assert warning in user.text
    user.keys("Escape", "Escape")
    user.click("again")
    finish(user)
    user.click("more", "scores", "delete 0")
    assert "Without this win" not in user.text


def test_equal_scores_share_a_rank_on_the_screen(user):
    for score in (7, 7, 5):
        user.keys("1")
        finish(user, score)
        user.click("menu")
    user.click("scores")
    assert re.findall(r"^(\d)\nP1$", user.text, re.MULTILINE) == ["1", "1", "3"]
