"""A game gains a setting whose default changes its rules. What was stored before keeps the old."""

import json

import pytest

from launcher.loading import importing
from launcher.loading.resolve import Profile, Request, resolve
from launcher.rounds.round import Round
from launcher.storage import folders
from launcher.storage.history.record_file import read_challenge
from tests.driver import Driver, borne

TALLY = """
from typing import Annotated
from msgspec import Struct
from launcher import Game, Mode, Model, hookimpl, setting

class Settings(Struct, frozen=True):
    goal: int = 3
    # later

class Tally(Model):
    def __init__(self, context):
        super().__init__(context)
        self.goal, self.worth = context.settings.goal, getattr(context.settings, "worth", 1)

    def press(self, action):
        self.score += self.worth
        self.goal -= 1
        if not self.goal:
            self.end(True)

@hookimpl
def borne_games():
    view, keys = lambda model, canvas: None, {"add": ["Space"]}
    return [Game("tally", "Tally", Tally, view, controls=keys, settings=Settings)]

@hookimpl
def borne_modes():
    return [
        Mode("usual", "Usual", "tally", settings={"goal": 3}),
        Mode("short", "Short", "tally", settings={"goal": 2}),
    ]
"""
LATER = ("# later", 'worth: Annotated[int, setting("Points", before=1)] = 10')


def restarted():
    """Open the launcher with the plugin as it is now."""
    importing.forget("plugins")
    return Driver()


def play(mode):
    user = restarted()
    user.start(Request("tally", mode))
    for _ in range(user.round.model.goal):
        user.keys("Space")
    user.settle()
    user.app.close()


def tables():
    return [
        [round["score"] for round in table["rounds"]]
        for table in json.loads(borne("scores", "tally", "--json"))
    ]


def test_an_earlier_challenge_keeps_its_rules_its_digest_and_its_results(plugin, tmp_path):
    plugin("tally.py", TALLY)
    borne("challenge", "tally", challenge := tmp_path / "challenge.json")
    (results := tmp_path / "results").mkdir()

    def hand_in(player):
        profile = Profile(restarted().session.catalog, player)
        attempt = Round(resolve(read_challenge(challenge), profile))
        for _ in range(3):
            attempt.press("add")
            attempt.release("add")
        attempt.record().save(results / f"{player}.json")
        return attempt.spec.challenge.digest()

    digest = hand_in("Ada")
    plugin("tally.py", TALLY, LATER)
    assert hand_in("Zoé") == digest
    borne("results", challenge, results, "--csv", table := tmp_path / "marks.csv")
    rows = table.read_text("utf-8-sig").splitlines()[1:]
    assert [row.split(",")[:3] for row in rows] == [["1", "Ada", "3"], ["1", "Zoé", "3"]]


@pytest.mark.parametrize(("mode", "score"), [("usual", 3), ("short", 2)])
def test_an_earlier_table_is_that_of_the_old_value(plugin, mode, score):
    plugin("tally.py", TALLY)
    play(mode)
    plugin("tally.py", TALLY, LATER)
    assert "Worth: 1" in borne("scores", "tally")
    play(mode)
    (folders.plugin_settings() / "tally.toml").write_text("[tally]\nworth = 1")
    play(mode)
    assert sorted(tables()) == [[score, score], [10 * score]]


@pytest.mark.parametrize(("mode", "goal"), [("usual", 3), ("short", 2)])
@pytest.mark.parametrize("closing", [', "worth": 1}', '}, unused_settings=["worth"]'])
def test_a_mode_that_a_later_setting_does_not_change_keeps_its_table(plugin, mode, goal, closing):
    plugin("tally.py", TALLY)
    play(mode)
    plugin("tally.py", TALLY, LATER, (f'"goal": {goal}}}', f'"goal": {goal}{closing}'))
    play(mode)
    assert len(tables()) == 1
    assert "Worth" not in borne("scores", "tally")
