"""Modes and levels, from the plugin to the menu, the tables and the records."""

import json

import pytest

from launcher import Session, UserError, replay
from launcher.storage import folders
from launcher.ui import events
from tests.driver import CATCH, ROOT, Driver, borne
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
    user.wait(1.6 if user.top.countdown.number else 0)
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


def test_a_countdown_shows_the_field_and_keys_held_by_its_end_count(user):
    user.keys("2")
    user.wait(1)
    user.down("Left")
    assert (user.round.ticks, user.round.inputs, user.top.countdown.number) == (0, [], 1)
    user.wait(0.5)
    assert (user.round.running, user.round.context.held) == (True, {"left"})


def test_keys_held_on_resuming_count(user):
    user.keys("1", "Escape")
    user.down("Right")
    user.keys("Escape")
    assert user.round.context.held == {"right"}


def test_a_pause_reaches_the_controls_which_count_at_once(user):
    user.keys("1", "Escape")
    user.click("controls", "action left")
    user.keys("Q", "Escape", "Escape")
    user.down("Q")
    assert user.round.context.held == {"left"}


def test_one_key_starts_again_at_once_but_must_be_held_in_a_long_round(plugin):
    plugin("catch.py", CATCH, ("self.y -= 1", "pass"))
    user = Driver()
    user.play("catch")
    first = user.round
    user.keys("R")
    second = user.round
    user.wait(20)
    user.keys("R")
    user.wait(2)
    assert (second is first, user.round is second) == (False, True)
    user.down("R")
    user.wait(1)
    assert user.round is not second


def test_that_key_can_be_rebound_and_is_no_letter_where_letters_are_typed(user):
    user.click("controls", "action start_again")
    user.keys("T", "Escape")
    user.click("play")
    first = user.round
    user.keys("R")
    assert user.round is first
    user.keys("T")
    assert user.round is not first
    user.back()
    user.play("pendu")
    first = user.round
    user.keys("R")
    assert user.round is first


def test_the_best_to_beat_is_shown_in_play_and_the_gap_at_the_end(user):
    for score, gap in [(10, ""), (7, "3 short of 10"), (12, "2 better than 10")]:
        user.keys("1")
        assert ("Your best\n10" in user.text) == bool(gap)
        finish(user, score)
        assert gap in user.text
        assert ("level" in user.sounds) == (score == 12)
        user.click("menu")
    user.click("scores", "each")
    assert [name for name in user.top.compose().buttons if "round" in name] == ["round 0"]


@pytest.mark.parametrize(
    ("stats", "shown"),
    [
        ("def stats(self): return {'Drops': 3}", True),
        ("stats = {'Drops': 3}", False),
        ("def stats(self, x): pass", False),
    ],
)
def test_the_end_screen_shows_stats_unless_the_model_has_that_name_for_itself(plugin, stats, shown):
    plugin("catch.py", CATCH, ("    def tick(", f"    {stats}\n\n    def tick("))
    user = Driver()
    user.play("catch")
    user.lose()
    assert ("Drops\n3" in user.text) == shown


def test_a_round_is_watched_from_its_end_stepped_and_exported(user):
    user.keys("1")
    user.lose()
    user.click("watch", "after", "after", "after", "before")
    assert (user.top.playback.round.ticks, "0:00.25" in user.text) == (2, True)
    user.click("export")
    (file,) = folders.exports().iterdir()
    assert "Verified" in borne("replay", file, "--verify")


def test_keys_and_handling_belong_to_a_player_and_follow_a_new_name(plugin):
    plugin("catch.py", TUNABLE, ("splits_scores=False", "splits_scores=False, personal=True"))
    file = folders.plugin_settings() / "catch.toml"
    file.parent.mkdir(parents=True)
    file.write_text("[catch.controls]\nleft = ['A']  # for all\n", "utf-8")

    def of(name):
        session = Session()
        session.players.choose(name)
        keys = session.preferences.controls(session.catalog.game("catch"))["left"]
        return session, (keys, session.settings("catch").shiny, session.settings("catch").speed)

    session = of('Zoé "Z."')[0]
    game = session.catalog.game("catch")
    session.preferences.section(game, "controls").update({"left": ("Q",)})
    session.preferences.section(game).update({"shiny": True, "speed": 9})
    session.players.rename('Zoé "Z."', "Zoé")
    assert (of("ZOÉ")[1], of("Léo")[1]) == ((("Q",), True, 9), (("A",), False, 9))
    of("Léo")[0].players.remove("Zoé")
    assert "Zo" not in file.read_text("utf-8")
    assert "# for all" in file.read_text("utf-8")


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


def test_a_new_default_key_yields_to_one_that_was_chosen_before_it(user):
    (folders.plugin_settings() / "tetris.toml").write_text("[tetris.controls]\nleft = ['A']\n")
    user.play("tetris")
    user.down("A")
    assert (user.round.context.held, user.session.notices.all()) == ({"left"}, [])


@pytest.mark.parametrize("game", ["pendu", "snake", "tetris"])
def test_every_bundled_mode_starts_within_five_keys(game):
    catalog = Session().catalog
    for number, mode in enumerate(catalog.modes_of(catalog.game(game)), 1):
        user = Driver()
        games = list(catalog.games)
        way = games.index(game) - games.index(user.menu.card.game.name)
        user.keys(*["Down" if way > 0 else "Up"] * abs(way), str(number))
        user.keys(*["Enter"] * (user.screen == "Seats"))
        assert user.round.lineup.mode.name == mode.name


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
