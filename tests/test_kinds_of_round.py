"""What is kept of each kind of round, whom `prepare` and `finish` get, and where it is ranked."""

import json
import sqlite3
from contextlib import closing

import pytest

import launcher
from launcher import Session
from launcher.loading.resolve import Profile, resolve
from launcher.rounds.policy import RoundPolicy
from launcher.storage.history.record_file import read_challenge
from tests.command_line import Window, printed
from tests.driver import SAMPLES, Driver

DIARY = """
    from typing import Annotated

    from msgspec import Struct

    from launcher import Bot, Game, Mode, Model, hookimpl, setting

    class Settings(Struct, frozen=True):
        speed: Annotated[int, setting("How fast", 1, 9)] = 1
        tint: Annotated[str, setting("Its colour", splits_scores=False)] = "red"

    class Diary(Model):
        ticks_per_second = 10

    def prepare(context, player):
        memory = dict(player.memory)
        player.memory["prepared"] = True
        return memory

    def finish(model, player):
        player.memory["finished"] = True
        (player.folder / "diary.txt").write_text(player.name, "utf-8")
        return {"temporary": player.temporary}

    @hookimpl
    def borne_games():
        view = lambda model, canvas: None
        more = {"settings": Settings, "prepare": prepare, "finish": finish}
        return [Game("diary", "Diary", Diary, view, **more)]

    @hookimpl
    def borne_modes():
        return [
            Mode("plain", "Plain", "diary"),
            Mode("fast", "Fast", "diary", settings={"speed": 5}),
            Mode("slow", "Slow", "diary", settings={"speed": 1}),
            Mode("blue", "Blue", "diary", settings={"tint": "blue"}),
            Mode("pair", "Pair", "diary", players=(2, 2)),
        ]

    @hookimpl
    def borne_bots():
        return [Bot("idle", "Idle", "diary", lambda round, seat: [])]
"""
MEMORY = {"secret": 7}
ALONE, SEED, CHALLENGE = "diary --mode plain", "diary --mode plain --seed 7", "challenge.json"
MATCHES = [
    "diary --mode pair --seat Zoé --seat Léo",
    "diary --mode pair --seat Zoé --seat guest",
    "diary --mode pair --seat Zoé --seat bot:idle",
    "diary --mode plain --seat guest",
    "diary --mode plain --seat bot:idle",
]


@pytest.fixture(autouse=True)
def _diary(plugin, tmp_path, monkeypatch):
    plugin("diary.py", DIARY)
    monkeypatch.chdir(tmp_path)
    with Session().player("diary", "Zoé") as player:
        player.memory.update(MEMORY)
    printed("challenge", "diary", CHALLENGE)


def begin(command):
    user = Window("--player", "Zoé", "play", *command.split())
    if command == CHALLENGE:
        user.click("play")
    return user


def finish(user):
    round = user.round
    round.model.end()
    user.settle()
    return round


def remembered():
    with Session().player("diary", "Zoé") as player:
        return dict(player.memory)


def table_sizes():
    return sorted(len(table["rounds"]) for table in json.loads(printed("scores", "--json")))


# The policy


def true_fields(policy):
    return {name for name in policy.__struct_fields__ if getattr(policy, name)}


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        (ALONE, {"saved", "ranked", "reads_memory", "remembered", "follows_settings"}),
        (SEED, {"saved", "ranked", "remembered", "follows_settings"}),
        (CHALLENGE, {"saved", "ranked", "handed_in"}),
        *[(match, {"saved", "follows_settings"}) for match in MATCHES],
    ],
)
def test_each_kind_of_round_has_its_policy(command, expected):
    assert true_fields(RoundPolicy.of(begin(command).round.spec)) == expected | {"resumable"}


def test_a_round_of_play_watch_is_not_stored():
    user = begin(f"{ALONE} --watch")
    user.wait(5)
    finish(user)
    user.app.close()
    assert {player["rounds"] for player in json.loads(printed("players", "--json"))} == {0}


@pytest.mark.parametrize(("command", "sizes"), [(ALONE, [1]), *[(match, []) for match in MATCHES]])
def test_a_match_is_in_no_score_table(command, sizes):
    finish(begin(command))
    assert table_sizes() == sizes


# Whom `prepare` and `finish` get


def test_a_player_alone_is_read_and_remembered():
    round = finish(begin(ALONE))
    assert round.context.setup == MEMORY
    assert round.context.summary == {"temporary": False}
    assert remembered() == MEMORY | {"prepared": True, "finished": True}
    assert (launcher.plugin_files("diary") / "diary.txt").read_text("utf-8") == "Zoé"


@pytest.mark.parametrize("command", [SEED, *MATCHES])
def test_prepare_gets_an_empty_memory_in_a_match_or_with_a_chosen_seed(command):
    assert begin(command).round.context.setup == {}
    assert remembered() == MEMORY


@pytest.mark.parametrize("command", [CHALLENGE, *MATCHES])
def test_finish_gets_a_temporary_player_in_a_challenge_or_a_match(command):
    assert finish(begin(command)).context.summary == {"temporary": True}
    assert remembered() == MEMORY
    assert not (launcher.plugin_files("diary") / "diary.txt").exists()


def test_finish_gets_a_temporary_player_in_an_attempt_that_was_saved():
    user = begin(CHALLENGE)
    user.wait(4)
    user.back()
    user.click("continue", "resume")
    assert finish(user).context.summary == {"temporary": True}


# Modes that fix settings


def test_a_mode_that_fixes_a_setting_has_a_table_under_its_own_name():
    for command in (ALONE, "diary --mode fast", f"{ALONE} --set speed=5"):
        finish(begin(command))
    variants = [table["variant"] for table in json.loads(printed("scores", "--json"))]
    assert sorted(variants, key=str) == [{"--mode": "fast"}, {"diary.speed": 5}, {}]


def test_a_mode_that_comes_to_fix_another_value_starts_another_table(plugin):
    finish(begin("diary --mode fast"))
    plugin("diary.py", DIARY).unlink()  # Python would not import a file of that name again
    plugin("faster_diary.py", DIARY, ('{"speed": 5}', '{"speed": 6}'))
    assert finish(begin("diary --mode fast")).context.settings.speed == 6
    assert table_sizes() == [1, 1]


@pytest.mark.parametrize("mode", ["slow", "blue"])
def test_fixing_a_default_or_a_setting_that_splits_nothing_keeps_the_plain_table(mode):
    finish(begin(ALONE))
    finish(begin(f"diary --mode {mode}"))
    assert table_sizes() == [2]


# Saving


def test_a_save_that_comes_while_the_one_before_is_written_is_written_too(monkeypatch):
    user, writes, ticks = begin(ALONE), [], []
    user.session.history.run_aside = writes.append  # as the window hands them to a thread
    user.wait(4)

    def play_on_during_the_first_write(statement):
        if statement == "COMMIT" and not ticks:
            ticks.append(user.round.ticks)
            user.wait(3)

    def connect(*arguments, real=sqlite3.connect, **options):
        link = real(*arguments, **options)
        link.set_trace_callback(play_on_during_the_first_write)
        return link

    monkeypatch.setattr(sqlite3, "connect", connect)
    (first_write,) = writes
    first_write()
    _first_write, second_write = writes
    second_write()

    later = Driver()
    later.session.players.choose("Zoé")
    later.choose("diary")
    later.click("play")
    assert later.round.ticks > ticks[0]


# Challenges


@pytest.mark.parametrize("name", ["dictee", "festin", "ultra"])
def test_a_challenge_has_the_digest_that_2_0_stored(name):
    home = SAMPLES / "home-2"
    challenge = read_challenge(home / "documents" / f"{name}.json")
    address = (home / "data" / "borne.sqlite3").as_uri() + "?immutable=1"
    with closing(sqlite3.connect(address, uri=True)) as link:
        rows = link.execute("SELECT variant, rules FROM boards").fetchall()
    title = {"--challenge": challenge.title}
    (stored,) = [json.loads(rules) for variant, rules in rows if json.loads(variant) == title]
    assert challenge.digest() == stored["--challenge"]
    spec = resolve(challenge, Profile(Session().catalog, "Zoé"))
    assert spec.challenge.digest() == stored["--challenge"]
