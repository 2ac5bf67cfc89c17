"""How matches are counted: in the tallies, by `players`, and before a removal."""

import json

import pytest
from msgspec.structs import replace

import launcher
from launcher import Ranking, Session
from launcher.contract.record import Occupant, Result
from launcher.storage.history.saving import Snapshot
from launcher.storage.history.score_tables import TableKey
from tests.driver import borne


def store_match(seats, winners):
    """The first seat is that of the player whose round it is."""
    history, occupants = Session().history, tuple(map(Occupant.parse, seats))
    result = Result(0, True, bool(winners), (0,) * len(seats), tuple(winners))
    record = replace(launcher.start("snake").record(), player=seats[0], seats=occupants)
    token = str(len(history.matches("snake")))
    key = TableKey(is_match=True)
    history.save(Snapshot(token, replace(record, result=result), Ranking(), key, 0))


def tallies_of(player):
    tallies = [tally for tally in Session().history.tallies("snake") if tally.player == player]
    return {tally.name: (tally.wins, tally.draws, tally.losses) for tally in tallies}


@pytest.mark.parametrize(("opponent", "name"), [("bot:easy", "easy"), ("guest", "")])
@pytest.mark.parametrize(
    ("winners", "tally"), [([0], (1, 0, 0)), ([], (0, 1, 0)), ([2], (0, 0, 1)), ([0, 2], (0, 1, 0))]
)
def test_a_match_counts_once_against_three_copies(opponent, name, winners, tally):
    store_match(["Zoé", opponent, opponent, opponent], winners)
    assert tallies_of("Zoé") == {name: tally}


def test_each_opponent_has_a_tally_unless_both_have_lost():
    for winner in (0, 0, 1):
        store_match(["Zoé", "Léo", "bot:easy", "bot:easy"], [winner])
    assert tallies_of("Zoé") == {"Léo": (2, 0, 1), "easy": (2, 0, 0)}
    assert tallies_of("Léo") == {"Zoé": (1, 0, 2), "easy": (1, 0, 0)}


def test_players_counts_the_rounds_of_every_seat():
    store_match(["Zoé", "Léo"], [0])
    store_match(["Léo", "guest"], [0])
    counts = {player["name"]: player["rounds"] for player in json.loads(borne("players", "--json"))}
    assert counts == {"Léo": 2, "P1": 0, "Zoé": 1}


def test_the_question_before_a_removal_counts_what_goes_and_what_stays():
    for seats in (["Zoé", "Léo"], ["Léo", "Zoé"], ["Zoé", "bot:easy"]):
        store_match(seats, [0])
    question = borne("players", "remove", "Zoé", input="y\n")
    assert "(1 in all)? Their matches with other players (2) are kept" in question
    assert len(Session().history.matches("snake")) == 2
