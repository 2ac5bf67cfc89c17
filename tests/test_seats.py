"""Rounds for several: the screen before them, their keys, and what is stored."""

import json
import time

import pytest

from launcher.storage import folders
from launcher.ui import events
from launcher.ui.screens.round.play import Phase
from tests.command_line import printed
from tests.driver import EXAMPLES, Driver

PONG = (EXAMPLES / "pong.py").read_text("utf-8")
FOUR = (EXAMPLES / "connect_four.py").read_text("utf-8")


@pytest.fixture
def zoe(plugin):
    plugin("pong.py", PONG)
    plugin("connect_four.py", FOUR)
    user = Driver(frame_seconds=0.1)
    user.session.players.choose("Zoé")
    user.menu.come_back()
    yield user
    user.app.close()


def sit_with_leo(user, game):
    user.play(game)
    user.click("who 1", "type")
    user.type("Léo")
    user.click("done", "start")


def drop(user, columns):
    for column in columns:
        user.click_at(480 + 100 * (int(column) - 3), 300)
        user.wait(1)


def held(user):
    return [sorted(seat.held) for seat in user.round.seats]


@pytest.mark.parametrize("up", ["W", "Z"])
def test_two_share_a_keyboard_with_nothing_set_up(zoe, up):
    zoe.play("pong")
    zoe.keys("Enter", "Enter")
    zoe.down(up)
    zoe.down("Down")
    assert held(zoe) == [["up"], ["down"]]


def test_against_a_bot_the_player_has_the_games_own_keys_and_it_is_remembered(zoe):
    zoe.play("pong")
    zoe.click("who 1", "value bot follower", "back")
    again = Driver()
    again.play("pong")
    again.keys("Enter", "Enter")
    again.down("Up")
    assert [seat.name for seat in again.round.seats] == ["Zoé", "Follower"]
    assert held(again) == [["up"], []]


def test_a_pad_joins_by_a_button_and_losing_it_pauses_and_gives_keys_instead(zoe):
    zoe.play("pong")
    zoe.keys("Pad2:a")
    assert zoe.screen == "Seats"
    zoe.keys("Enter", "Enter")
    zoe.down("Pad2:dpup")
    zoe.down("Down")
    assert held(zoe) == [["down"], ["up"]]
    zoe.send(events.PadChange("Pad2", False))
    assert zoe.round.paused
    assert "Pad 2 is unplugged." in zoe.text
    zoe.up("Down")
    zoe.keys("Escape")
    zoe.down("W")
    zoe.down("Down")
    assert held(zoe) == [["down"], ["up"]]


@pytest.mark.parametrize("count", [2, 3, 4])
def test_a_lost_pad_changes_nobody_elses_keys(zoe, count):
    zoe.choose("snake")
    zoe.click("mode arena", "play")
    zoe.keys("Pad1:a")
    zoe.click(*["add", "value guest"] * (count - 2), "start")
    before = zoe.top.input.keys.by_seat
    zoe.send(events.PadChange("Pad1", False))
    after = zoe.top.input.keys.by_seat
    assert [seat for seat in before if after[seat] != before[seat]] == [1]
    keys = [key for own in after.values() for one in own for key in one.keys]
    assert len(set(keys)) == len(keys)


def test_who_sits_down_in_anothers_place_has_their_own_keys_and_handling(zoe):
    tetris, session = zoe.session.catalog.game("tetris"), zoe.session
    session.players.choose("Léo")
    session.preferences.section(tetris).update({"das": 50})
    session.preferences.section(tetris, "controls").update({"hold": ("LShift",)})
    session.players.choose("Zoé")
    zoe.choose("tetris")
    zoe.click("mode versus", "play", "who 0", "type")
    zoe.type("Léo")
    zoe.click("done", "who 1", "value bot easy", "start")
    assert zoe.round.context.settings.das == 50
    assert ("LShift",) in [one.keys for one in zoe.top.input.keys.by_seat[0]]


def test_the_winner_is_named_and_credited_and_a_rematch_lets_the_other_begin(zoe):
    sit_with_leo(zoe, "connect_four")
    drop(zoe, "60616253")
    assert "Léo\nwins!" in zoe.text
    assert "won 0 · drawn 0 · lost 1" in zoe.text
    zoe.click("again")
    assert zoe.round.context.turn.name == "Léo"
    drop(zoe, "0101010")
    assert [(one.occupant.name, one.wins) for one in zoe.top.lobby.seats] == [
        ("Léo", 2),
        ("Zoé", 0),
    ]
    (listed,) = json.loads(printed("scores", "--matches", "--json"))
    counts = [(one["player"], one["name"], one["wins"], one["losses"]) for one in listed["tallies"]]
    assert counts == [("Léo", "Zoé", 2, 0), ("Zoé", "Léo", 0, 2)]
    assert json.loads(printed("scores", "--json")) == []
    assert "Winner: Léo" in printed("replay", 1, "--verify")


def test_a_match_follows_a_rename_and_outlives_its_host(zoe):
    sit_with_leo(zoe, "connect_four")
    drop(zoe, "60616253")
    players, history = zoe.session.players, zoe.session.history
    players.rename("Léo", "Léon")
    assert [one.name for one in history.record(1).seats] == ["Zoé", "Léon"]
    players.remove("Zoé")
    assert [(one.player, one.kind, one.wins) for one in history.tallies("connect_four")] == [
        ("Léon", "guest", 1)
    ]
    history.delete_score(history.finished(1))
    assert history.seats_of(1) == []


def test_a_repair_keeps_the_tallies(zoe):
    sit_with_leo(zoe, "connect_four")
    drop(zoe, "60616253")
    folders.database().write_bytes(b"")
    assert len(Driver().session.history.tallies("connect_four")) == 2


def test_a_match_is_saved_for_each_of_its_players_and_its_bot_goes_on(zoe):
    sit_with_leo(zoe, "connect_four")
    drop(zoe, "0123")
    zoe.back()
    assert len(zoe.session.history.saved("connect_four", "Léo")) == 1
    zoe.click("new", "who 1", "value bot careful", "start")
    drop(zoe, "0000")
    discs = len(zoe.round.model.discs)
    zoe.back()
    zoe.click("play", "save 0", "resume")
    drop(zoe, "6")
    assert len(zoe.round.model.discs) == discs + 2


def test_a_bot_that_takes_its_time_does_not_bring_up_the_pause(plugin):
    slow = "    game = round.model\n", "    game = round.model\n    __import__('time').sleep(0.3)\n"
    plugin("pong.py", PONG, slow)
    user = Driver()
    user.play("pong")
    user.click("who 1", "value bot follower", "start")
    user.keys("Enter")
    while user.round.ticks < 3 and user.round.running:  # as the window does, by the real clock
        began = time.perf_counter()
        user.step()
        user.now = max(user.due, user.now + time.perf_counter() - began)
    assert user.round.running


def test_a_failing_bot_is_blamed_and_not_its_game(zoe, plugin):
    source = """
        from launcher import Bot, hookimpl
        @hookimpl
        def borne_bots():
            return [Bot("bad", "Bad", "pong", lambda round, seat: 1 / 0)]
    """
    plugin("a_bad_bot.py", source)
    user = Driver()
    user.play("pong")
    user.click("who 1", "value bot bad", "start")
    user.keys("Enter")
    user.wait(1)
    assert "“a_bad_bot” has failed" in user.text


def test_an_extension_for_one_is_left_out_and_the_screen_says_so(plugin):
    plugin("walls.py", (EXAMPLES / "walls.py").read_text("utf-8"))
    printed("enable", "walls")
    user = Driver()
    user.choose("snake")
    user.click("mode arena", "play")
    assert "Left out with this number of players: Walls" in user.text
    user.click("start")
    assert user.round.extensions.keys().isdisjoint(["walls"])


def test_a_watched_bot_enters_no_table_and_opens_no_level():
    user = Driver()
    user.choose("snake")
    user.click("mode worlds", "bots", "start")
    user.round.model.end(won=True)
    user.settle()
    user.wait(1)
    assert "Not ranked" in user.text
    user.click("menu")
    assert "Won: 0 of 20" in user.text
    assert user.session.history.tables() == []
    assert len(user.session.history.matches("snake")) == 1


def test_one_key_hands_over_to_the_next_player_who_starts_when_ready(user):
    user.session.roster.add("Zoé")
    user.play("catch")
    user.lose()
    user.keys("N")
    user.wait(5)
    assert (user.round.player, user.round.ticks) == ("Zoé", 0)
    user.keys("Enter")
    user.lose()
    assert "P1's turn (N)" in user.text


def test_a_lone_player_is_asked_who_is_next(user):
    user.play("catch")
    user.lose()
    user.keys("N")
    user.type("Léo")
    user.keys("Enter")
    assert user.round.player == "Léo"


def test_a_countdown_waits_for_the_next_player_who_is_named(user):
    user.session.roster.add("Zoé")
    user.choose("tetris")
    user.keys("2")
    user.wait(2)
    user.round.model.end(won=False)
    user.settle()
    user.lose()
    user.keys("N")
    user.wait(5)
    assert user.round.ticks == 0
    assert "Zoé's turn" in user.text
    user.keys("Enter")
    assert user.top.phase is Phase.COUNTDOWN
    assert user.top.countdown.number == 3
    user.wait(2)
    assert user.round.running


def test_enter_starts_the_round_once_a_friend_has_a_name(user):
    user.choose("snake")
    user.keys("4")
    user.click("who 1", "type")
    user.type("Léo")
    user.keys("Enter", "Enter")
    assert [seat.name for seat in user.round.seats] == ["P1", "Léo"]


def test_long_names_leave_room_for_the_scores_of_a_match(user):
    user.session.players.choose("Marie-Charlotte de La Fontaine")
    user.choose("snake")
    user.keys("4", "Enter")
    user.round.model.end(winners=[0])
    user.settle()
    user.wait(4)
    user.click("more", "scores")
    assert "Marie-Cha…a Fontaine 0 – Guest 0" in user.text


def test_if_three_pads_are_lost_each_seat_still_has_keys_of_its_own(zoe):
    zoe.choose("snake")
    zoe.click("mode arena", "play", *["add", "value guest"] * 2)
    zoe.keys("Pad1:a", "Pad2:a", "Pad3:a")
    zoe.click("start")
    for pad in ("Pad1", "Pad2", "Pad3"):
        zoe.send(events.PadChange(pad, False))
    ups = [own[0].keys for own in zoe.top.input.keys.by_seat.values()]
    assert len(set().union(*ups)) == sum(map(len, ups)) >= 4


def test_the_seats_are_remembered_for_whoever_becomes_the_current_player(zoe):
    zoe.play("connect_four")
    for seat, name in enumerate(["Ann", "Bob"]):
        zoe.click(f"who {seat}", "type")
        zoe.type(name)
        zoe.click("done")
    zoe.click("start")
    drop(zoe, "0101010")
    zoe.click("seats", "start")
    assert [seat.name for seat in zoe.round.seats] == ["Ann", "Bob"]


def give_keys(user, game, player, **keys):
    game = user.session.catalog.game(game)
    user.session.preferences.section(game, "controls", player=player).update(keys)


def test_a_second_player_has_their_own_buttons_on_their_pad(zoe):
    give_keys(zoe, "pong", "Léo", up=("Up", "Pad:y"))
    zoe.play("pong")
    zoe.keys("Pad1:a")
    zoe.click("who 1", "type")
    zoe.type("Léo")
    zoe.click("done", "start")
    zoe.keys("Enter")
    zoe.down("Pad1:dpup")
    assert held(zoe) == [[], []]
    zoe.down("Pad1:y")
    assert held(zoe) == [[], ["up"]]


@pytest.mark.parametrize(("second", "key"), [("Léo", "L"), ("", "Up")])
def test_alone_at_the_keyboard_a_player_has_their_keys_and_a_guest_the_games(zoe, second, key):
    give_keys(zoe, "pong", "Zoé", up=("K",))
    give_keys(zoe, "pong", "Léo", up=("L",))
    zoe.choose("pong")
    zoe.menu.focus = "play"
    zoe.keys("Pad1:a")  # the pad that opens the seats goes to the first of them
    if second:
        zoe.click("who 1", "type")
        zoe.type(second)
        zoe.click("done")
    zoe.click("start")
    zoe.keys("Enter", "K", key)
    zoe.down(key)
    assert held(zoe) == [[], ["up"]]
    assert len(zoe.round.inputs) == 3  # the other key has done nothing


TURNS = """
from launcher import Game, Model, hookimpl

class Turns(Model):
    def __init__(self, context):
        super().__init__(context)
        context.turn = context.seats[0]

    def press(self, action):
        self.context.turn = self.context.seats[1 - self.context.turn.number]

@hookimpl
def borne_games():
    draw = lambda game, canvas: None
    return [Game("turns", "Turns", Turns, draw, controls={"pass": ["Space"]}, players=(2, 2))]
"""


def test_players_who_take_turns_each_have_their_own_keys_and_see_them(plugin):
    plugin("turns.py", TURNS)
    user = Driver()
    give_keys(user, "turns", "Léo", **{"pass": ("L",)})
    sit_with_leo(user, "turns")
    user.keys("L", "Space", "Space")
    assert user.round.context.turn == 1
    assert "L" in user.text.splitlines()
    user.keys("L")
    assert user.round.context.turn == 0
