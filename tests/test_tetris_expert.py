"""The expert bot, and the pace of Tetris's bots."""

import pytest

import launcher
from launcher import Bot
from launcher.contract.record import Press
from launcher.host.table_keys import table_key
from launcher.loading.resolve import Request
from launcher.ui.destinations import ToSeats
from plugins.tetris_bots.skyline import Skyline, Slot
from tests.driver import SIDEWAYS, UPRIGHT, WINDOW_VIEWPORT, Driver


def skyline(*rows):
    return Skyline([int(row[::-1].replace("X", "1").replace(".", "0"), 2) for row in rows[::-1]], 5)


def played(seconds, mode, *players, **settings):
    round = launcher.start("tetris", mode=mode, seed=1, players=players, settings=settings)
    round.resume()
    round.tick(60 * seconds)
    return round


@pytest.mark.parametrize(
    ("rows", "slot"),
    [
        (["XX...", "X...X", "XX.XX"], Slot(2, 1, 1)),
        (["...XX", "X...X", "XX.XX"], Slot(2, 1, -1)),
        (["X....", "X...X", "XX.XX"], None),
        (["XX.XX", "X...X", "XX.XX"], None),
    ],
)
def test_a_slot_has_an_overhang_on_one_side(rows, slot):
    assert skyline(*rows).slot() == slot


def test_the_expert_spins():
    assert played(60, "ultra", "bot:expert").model.tally.spins >= 3


@pytest.mark.parametrize("rules", ["modern", "classic"])
def test_the_expert_wins_a_sprint(rules):
    assert played(90, "sprint", "bot:expert", rules=rules).model.won


def test_a_bot_at_half_its_pace_places_half_as_many_pieces():
    slow, usual = (played(30, "ultra", "bot:hard", bot_pace=pace) for pace in (50, 100))
    assert slow.model.pieces / usual.model.pieces == pytest.approx(0.5, abs=0.1)


def test_the_pace_of_bots_splits_no_score_table():
    slow, usual = (table_key(played(0, "marathon", bot_pace=pace).spec) for pace in (50, 100))
    assert slow == usual


def test_versus_favours_no_seat():
    keys = [{}, {}]
    first = launcher.start("tetris", mode="versus", seed=3, players=["bot:expert", "bot:normal"])
    first.resume()
    first.tick(60 * 25)
    for press in first.record().inputs:
        if isinstance(press, Press):
            keys[press.seat].setdefault(press.tick, []).append(press.action)
    again = Bot(
        "again", "Again", "tetris", lambda round, seat: keys[1 - seat.number].get(round.ticks)
    )
    swapped = launcher.start("tetris", mode="versus", seed=3, players=[again, again])
    swapped.resume()
    swapped.tick(60 * 25)
    grids = [[field.grille.remplies() for field in one.model.fields] for one in (first, swapped)]
    assert grids[0] == grids[1][::-1]


@pytest.mark.parametrize("viewport", [WINDOW_VIEWPORT, UPRIGHT, SIDEWAYS])
def test_the_pace_is_chosen_on_the_card_of_a_bot(viewport):
    user = Driver(viewport=viewport)
    user.app.router.go(ToSeats(user.session.catalog.game("tetris"), Request("tetris", "versus")))
    user.settle()
    user.click("who 1", "value bot easy", "bot_pace 1 -1", "start")
    assert user.round.seats[1].settings.bot_pace == 75
