"""samples/home-2 is a home folder as release 2.0 left it, without its backup and its locks.

Beside `config`, `data` and `exports`, it has:

- `documents`: the challenges, word lists and levels that the commands name;
- `printed`: what 2.0 printed and showed for this home;
- `rounds.json`: each `play` command that was typed, with the ID of the round that was finished
  with it, and the ID and the state of the one that was saved.
"""

import importlib
import json
import re
import shutil
from itertools import pairwise
from operator import itemgetter

import click
import pytest

import launcher
from launcher.cli.main import borne
from tests.command_line import Window, printed
from tests.driver import SAMPLES, Driver

HOME = SAMPLES / "home-2"
INTERFACE = json.loads((SAMPLES / "interface-2.json").read_text("utf-8"))
ROUNDS = json.loads((HOME / "rounds.json").read_text("utf-8"))
MATCHES = [old for old in ROUNDS if "--seat" in old["play"]]
RANKED = [old for old in ROUNDS if old not in MATCHES]
# By mode, the later settings whose default is not what 2.0 played.
EARLIER_RULES = {"worlds": {"snake_worlds.speed": "normal"}, "lesson": {"pendu.clue_bonus": 0}}


def each_of(rounds):
    return pytest.mark.parametrize("old", rounds, ids=lambda old: f"{old['play']}, {old['player']}")


@pytest.fixture(autouse=True)
def _old_home(borne_home, monkeypatch):
    shutil.copytree(HOME, borne_home, dirs_exist_ok=True)
    monkeypatch.chdir(borne_home / "documents")


def without_dates(text):
    """Read JSON without its dates, which are printed for the machine's time zone."""
    return json.loads(text, object_hook=lambda fields: fields | {"date": None})


def printed_by_2_0(name):
    return (HOME / "printed" / name).read_text("utf-8")


def menu_of(player):
    """Open the menu as this player."""
    user = Window("--player", player, "play", "breakout")
    user.back()
    return user


def choose_mode(user, game, mode):
    user.choose(game)
    if mode and user.menu.card.mode.name != mode:  # a click on the chosen mode would start it
        user.click(f"mode {mode}")


def ids_by_table(*options):
    tables = json.loads(printed("scores", "--json", *options))
    return [{entry["id"] for entry in table["rounds"]} for table in tables]


def make_moves(round):
    """Play badly for a moment, so that the round soon ends."""
    seat = round.context.turn or 0
    if round.game.name == "pendu":
        round.type(" zwkxyqjvbfghe", seat)
    elif round.game.name == "breakout":
        round.pointer(0, 0)
    for action in {"confirm", "hard_drop", "up"}.intersection(round.actions):
        round.press(action, seat)
        round.release(action, seat)
    round.tick(30)


def play_to_the_end(user):
    round = user.round
    if "Pass the screen" in user.text:
        user.click("take screen")
    for _move in range(500):
        if not round.over:
            make_moves(round)
    user.settle()
    assert round.over


# What is stored


def test_every_score_is_in_the_table_that_it_was_in():
    expected = without_dates(printed_by_2_0("scores.json"))
    for table in expected:  # equal scores now share a rank, where 2.0 put the earlier one first
        for earlier, later in pairwise(table["rounds"]):
            if later["rank"] and later["score"] == earlier["score"]:
                later["rank"] = earlier["rank"]
        table["variant"] |= EARLIER_RULES.get(table["variant"].get("--mode"), {})
    assert without_dates(printed("scores", "--json")) == expected


def test_the_matches_and_their_tallies_are_what_they_were():
    found = printed("scores", "--matches", "--json")
    assert without_dates(found) == without_dates(printed_by_2_0("matches.json"))


def test_the_players_have_all_their_rounds():
    expected = json.loads(printed_by_2_0("players.json"))
    for player in expected:  # 2.0 counted a match only for the player who began it
        seat = f"--seat {player['name']}"
        joined = [old for old in MATCHES if seat in old["play"] and old["player"] != player["name"]]
        player["rounds"] += 2 * len(joined)  # one is finished, and one is saved
    assert json.loads(printed("players", "--json")) == expected


@each_of(ROUNDS)
def test_a_record_replays_to_its_score(old, tmp_path):
    file = tmp_path / "record.json"
    printed("export", old["finished"], file)
    assert json.loads(file.read_text("utf-8"))["result"]["score"] == old["score"]
    assert "Verified" in printed("replay", "--verify", file)


@pytest.mark.parametrize("file", sorted((HOME / "exports").iterdir()), ids=lambda file: file.stem)
def test_an_exported_record_is_verified(file):
    assert "Verified" in printed("replay", "--verify", file)


def test_no_settings_file_is_complained_of():
    assert menu_of("Léo").session.notices.all() == []


@pytest.mark.parametrize(
    ("player", "handling"), [("Zoé", (167, 10, True)), ("Léo", (50, 33, False))]
)
def test_each_player_has_their_personal_settings(player, handling):
    settings = Window("--player", player, "play", "tetris").round.context.settings
    assert (settings.das, settings.arr, settings.ghost) == handling


@pytest.mark.parametrize(("player", "held"), [("Zoé", set()), ("Léo", {"hold"})])
def test_each_player_has_their_own_keys(player, held):
    user = Window("--player", player, "play", "tetris")
    user.wait(4)
    user.down("LShift")
    assert user.round.context.held == held


def test_the_mode_that_a_settings_file_names_is_played():
    assert Window("play", "tetris").round.context.mode == "sprint"


def test_the_earlier_rules_of_a_lesson_do_not_make_it_the_usual_mode():
    session = launcher.Session()
    session.preferences.section(session.catalog.game("pendu")).save({"clue_bonus": 0})
    assert Window("play", "pendu").round.context.mode == "classic"


def test_a_win_is_added_to_the_players_file_of_pendu(borne_home):
    file = borne_home / "data" / "files" / "pendu" / "annexes" / "joueurs" / "Zoé.txt"
    before = file.read_text("utf-8").splitlines()
    user = Window("play", "pendu")
    user.type(word := user.round.model.word)
    *kept, added = file.read_text("utf-8").splitlines()
    assert kept == before
    assert added.endswith(f":{word}@6")


def test_pendu_remembers_which_words_a_player_has_had():
    with launcher.Session().player("pendu", "Zoé") as player:
        assert len(player.memory["seen"]["semaine.txt"]) == 2


# Going on


@each_of(ROUNDS)
def test_a_saved_round_goes_on_from_the_menu_and_ends_in_its_own_table(old):
    user = menu_of(old["player"])
    choose_mode(user, old["game"], old["mode"])
    user.click("saves", f"save {old['place_among_saves']}")
    assert (user.round.ticks, user.round.score) == (old["saved_ticks"], old["saved_score"])
    user.click("resume")
    user.wait(3)  # a countdown
    play_to_the_end(user)
    tables = ids_by_table("--matches") if old in MATCHES else ids_by_table()
    assert any({old["finished"], old["saved"]} <= table for table in tables)
    assert "Verified" in printed("replay", "--verify", old["saved"])


@each_of(RANKED)
def test_a_new_round_under_the_same_rules_joins_the_old_table(old):
    rules = [f"--set={name}={value}" for name, value in EARLIER_RULES.get(old["mode"], {}).items()]
    user = Window("--player", old["player"], "play", *old["play"].split(), *rules)
    if old["play"].endswith(".json"):  # a challenge has a screen of its own
        user.click("play")
    user.round.model.end()
    user.settle()
    new_id = ROUNDS[-1]["saved"] + 1
    assert any({old["finished"], new_id} <= table for table in ids_by_table())


def test_a_new_match_adds_to_the_old_tally():
    user = Window("play", "pendu", "--mode", "duel", "--seat", "Zoé", "--seat", "Léo")
    user.round.model.end(winners=[0])
    user.settle()
    (pendu,) = json.loads(printed("scores", "pendu", "--matches", "--json"))
    (tally,) = [tally for tally in pendu["tallies"] if tally["player"] == "Zoé"]
    assert (tally["wins"], tally["losses"]) == (1, 1)


@pytest.mark.parametrize(
    ("player", "game", "mode", "level"),
    [
        ("Zoé", "snake", "worlds", "02-pillars"),
        ("Zoé", "tetris", "puzzles", "02-square-peg"),
        ("Léo", "snake", "worlds", "01-first-bites"),
        ("Léo", "pendu", "lesson", "body"),
    ],
)
def test_a_level_stays_won_for_whoever_won_it(player, game, mode, level):
    assert Window("--player", player, "play", game, "--mode", mode).round.context.level == level


# Challenges


@pytest.mark.parametrize("name", ["dictee", "festin", "ultra"])
def test_results_ranks_the_old_result(name):
    found = json.loads(printed("results", f"{name}.json", "../exports", "--json"))
    expected = json.loads(printed_by_2_0(f"results-{name}.json"))
    standing = itemgetter("rank", "player", "score")
    (entry,), (old_entry,) = found["ranking"], expected["ranking"]
    assert standing(entry) == standing(old_entry)


@pytest.mark.parametrize("name", ["dictee", "festin", "ultra"])
def test_a_new_attempt_at_an_old_challenge_is_ranked_beside_the_old_result(name, borne_home):
    round = launcher.attempt(f"{name}.json", player="Inès")
    round.resume()
    if name == "dictee":
        round.type(round.model.word)
    for _move in range(500):
        if not round.over:
            make_moves(round)
    round.record().save(borne_home / "exports" / "Inès.json")
    found = json.loads(printed("results", f"{name}.json", "../exports", "--json"))
    assert {entry["player"] for entry in found["ranking"]} == {"Zoé", "Inès"}


@pytest.mark.parametrize("file", ["dictee.json", "festin.json", "ultra.json"])
def test_a_challenges_screen_goes_on_with_the_saved_attempt(file):
    (old,) = [old for old in ROUNDS if old["play"] == file]
    user = Window("play", file)
    user.click("continue")
    assert (user.round.ticks, user.round.score) == (old["saved_ticks"], old["saved_score"])


# The menu


@pytest.mark.parametrize("player", ["Zoé", "Léo", "Inès"])
def test_the_menu_shows_the_old_bests(player):
    user, shown = menu_of(player), {}
    expected = json.loads(printed_by_2_0("menu.json"))[player]
    for game in expected:
        user.choose(game)
        # Where 2.0 showed no score, the menu now shows a best that was made under other rules.
        lines = re.sub("Other rules: .*", "No score yet", user.text).splitlines()
        shown[game] = [line for line in lines if line.startswith(("Best:", "Won:", "No score"))]
    assert shown == expected


def test_the_menu_opens_where_it_was_left():
    card = Driver().menu.card
    assert (card.game.name, card.mode.name) == ("pendu", "streak")


def test_the_seats_are_remembered():
    user = Driver()
    user.play("snake")
    user.click("start")
    assert [seat.name for seat in user.round.seats] == ["Zoé", "Guest", "Easy bot"]


# Names and commands. samples/interface-2.json lists those of 2.0.


@pytest.mark.parametrize("module", INTERFACE["names"])
def test_every_public_name_is_still_there(module):
    module_today = importlib.import_module(module)
    assert set(INTERFACE["names"][module]) <= set(module_today.__all__)
    assert [name for name in module_today.__all__ if not hasattr(module_today, name)] == []


@pytest.mark.parametrize("words", INTERFACE["commands"])
def test_every_command_still_has_its_options(words):
    command, context = borne, click.Context(borne)
    for word in words.split():
        command = command.get_command(context, word)
    options = {name for option in command.params for name in option.opts + option.secondary_opts}
    assert set(INTERFACE["commands"][words]) <= options
