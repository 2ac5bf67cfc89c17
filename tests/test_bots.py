"""What `check` and `plugins` make of bots and of seats."""

import json

import pytest

from launcher import Session
from launcher.kit.check.cases import cases_of
from launcher.kit.check.conformance import check_part, check_parts, parts_named
from tests.command_line import printed
from tests.test_tournament import BOT, HERE, RACE

EXTENSION = """
from launcher import Extension, hookimpl

@hookimpl
def borne_extensions():
    return [Extension("wind", "Wind", "race", players={players})]
"""


def findings_of(name):
    """What `check` finds before it replays its rounds in other processes."""
    catalog = Session().catalog
    parts = parts_named(catalog, name)
    return [finding for part in parts for finding in check_part(catalog, part, later=[])]


def bot(line, modes=()):
    return BOT.format(name="rex", line=line, start=1, modes=modes)


@pytest.mark.parametrize(
    ("line", "words", "number"),
    [
        ("assert seat.number != 3", "AssertionError", HERE),
        ("return ['fly']", "“fly” is no control and no button", 6),
        ("return 'walk'", "list of actions", 6),
    ],
)
def test_check_names_what_a_bot_does_wrong_in_any_seat(plugin, line, words, number):
    plugin("race.py", RACE)
    path = plugin("homework.py", bot(line))
    (finding,) = findings_of("rex")
    assert words in finding.failure.reason
    assert (finding.failure.file, finding.failure.line) == (str(path), number)


@pytest.mark.parametrize(
    ("line", "advised"),
    [("assert round.seats[1:]", True), ("1 / 0", False), ("round.seats[1:] or misspelt", False)],
)
def test_modes_is_advised_only_if_the_mode_may_be_the_cause(plugin, line, advised):
    plugin("race.py", RACE)
    plugin("homework.py", bot(line, ["sprint", "crowd"]))
    (finding,) = findings_of("rex")
    assert ("modes=" in finding.advice) == advised


def test_check_keeps_a_bot_to_its_modes_and_wants_its_title_translated(plugin):
    plugin("race.py", RACE)
    source = bot("assert len(round.seats) == 1", ["sprint"]).replace('"Bot"', '"Rex the dog"')
    plugin("homework/__init__.py", source)
    plugin("homework/locale/fr.po", 'msgid "Cat"\nmsgstr "Chat"')
    (finding,) = findings_of("homework")
    assert finding.failure.reason == "“Rex the dog” has no translation."


@pytest.mark.parametrize(("mode", "seat"), [("duel", 3), ("turns", 1)])
def test_check_plays_for_every_seat(plugin, mode, seat):
    scoring = "self.context.seat.score +="
    plugin("race.py", RACE, (scoring, f"assert self.context.seat.number != {seat}; {scoring}"))
    catalog = Session().catalog
    (finding,) = check_part(catalog, catalog.mode(catalog.game("race"), mode))
    assert f"The round has {seat + 1} players." in finding.advice


@pytest.mark.parametrize(
    ("players", "tried"),
    [((1, 1), [("sprint", 1)]), ((1, 4), [("sprint", 1), ("duel", 4)]), ((3, 3), [("duel", 3)])],
)
def test_check_tries_an_extension_in_modes_that_it_serves(plugin, players, tried):
    plugin("race.py", RACE)
    plugin("wind.py", EXTENSION.format(players=players))
    catalog = Session().catalog
    cases = cases_of(catalog, catalog.game("race"), catalog.extension("wind"))
    assert [(case.mode.name, case.seats) for case in cases] == tried


def test_plugins_lists_bots_and_the_players_of_modes(plugin):
    plugin("race.py", RACE)
    plugin("homework.py", bot("pass", ["duel"]))
    found = json.loads(printed("plugins", "--json"))
    rex = {"name": "rex", "title": "Bot", "game": "race", "modes": ["duel"], "plugin": "homework"}
    assert rex in found["bots"]
    players = {one["name"]: one["players"] for one in found["modes"] if one["game"] == "race"}
    assert players == {"sprint": [1, 1], "duel": [2, 4], "crowd": [3, 3], "turns": [2, 2]}


def test_of_several_parts_the_one_that_differs_in_another_process_is_named(plugin):
    plugin(
        "race.py",
        RACE.replace("self.score += 1\n        super", "self.x = hash('a')\n        super"),
    )
    catalog = Session().catalog
    modes = [catalog.mode(catalog.game("race"), name) for name in ("duel", "sprint")]
    of_duel, (of_sprint,) = check_parts(catalog, modes)
    assert of_duel == []
    assert "another round" in of_sprint.failure.reason
