"""Rounds for several: the contract, the screen before them, their keys, and what is stored."""

import json
import time

import pytest

import launcher
from launcher import Bot, Context, Extension, Game, Model, UserError, hookimpl, hookspec
from launcher.contract.keys import KEYS
from launcher.host.seat_keys import KEY_SETS
from launcher.storage import folders
from launcher.ui import events
from tests.driver import EXAMPLES, Driver, borne

PONG = (EXAMPLES / "pong.py").read_text("utf-8")
FOUR = (EXAMPLES / "connect_four.py").read_text("utf-8")


class Log(Model):
    ticks_per_second = 10

    def __init__(self, context: Context):
        super().__init__(context)
        self.log = []

    def press(self, action):
        self.log.append(f"+{action}{self.context.seat.number}")

    def release(self, action):
        self.log.append(f"-{action}{self.context.seat.number}")

    def tick(self):
        self.log.append("tick")


LOG = Game("log", "Log", Log, lambda *_: None, controls={"a": ["A"], "b": ["B"]}, players=(1, 3))


def test_a_bots_action_is_released_before_it_is_pressed_again_or_after_the_tick():
    play = launcher.start(LOG, players=["Zoé", Bot("x", "X", "log", lambda *_: ["a", "a", "b"])])
    play.tick()
    assert play.model.log == ["+a1", "-a1", "+a1", "+b1", "tick", "-a1", "-b1"]


def test_a_replay_and_a_copy_need_no_bot_and_move_none():
    play = launcher.start(LOG, players=[Bot("x", "X", "log", lambda *_: ["a"])])
    play.tick(2)
    assert launcher.replay(play.record(), LOG).model.log == play.model.log
    twin = play.copy()
    twin.tick()
    assert twin.model.log == [*play.model.log, "tick"]


def test_each_seat_holds_its_own_actions_and_a_pause_releases_all():
    play = launcher.start(LOG, players=["Zoé", "guest"])
    play.press("a")
    play.press("b", seat=1)
    assert [seat.held for seat in play.seats] == [{"a"}, {"b"}]
    assert play.context.held == {"a", "b"}
    play.pause()
    assert play.model.log[2:] == ["-a0", "-b1"]


def test_a_seat_is_its_number_and_its_twin_in_a_copy():
    play = launcher.start(LOG, players=["Zoé", "Léo"])
    seat, others = play.seats[1], [*play.copy().seats, 0, 1]
    assert [seat == other for other in others] == [False, True, False, True]
    assert [seat != other for other in others] == [True, False, True, False]


def test_what_is_pressed_out_of_turn_is_dropped():
    play = launcher.start(LOG, players=["Zoé", "Léo"])
    play.context.turn = play.seats[1]
    play.press("a", seat=0)
    assert (play.model.log, play.inputs) == ([], [])


@pytest.mark.parametrize(
    ("players", "message"),
    [
        (["a", "b", "c", "d"], "1 to 3, not 4"),
        (["Zoé", "zoé"], "only one seat"),
        (["bot:none"], "no bot"),
    ],
)
def test_seats_that_cannot_be_are_refused(players, message):
    with pytest.raises(UserError, match=message):
        launcher.start(LOG, players=players)


@pytest.mark.parametrize(
    ("play", "message"),
    [(lambda *_: "a", "list of actions"), (lambda round, _: round.tick(), "changes nothing")],
)
def test_a_bot_that_breaks_the_contract_is_told(play, message):
    with pytest.raises(UserError, match=message):
        launcher.start(LOG, players=[Bot("x", "X", "log", play)]).tick()


def test_a_copy_calls_its_own_extensions_wrappers_included():
    class Specs:
        @hookspec
        def log_asked():
            pass

    class Rules:
        count = 0

        @hookimpl(wrapper=True)
        def log_asked(self):
            self.count += 1
            return [*(yield), self.count]

    game = Game("log", "Log", Log, lambda *_: None, hookspecs=Specs)
    play = launcher.start(game, extensions=[Extension("x", "X", "log", Rules)])
    twin = play.copy()
    answers = [one.context.hook.log_asked() for one in (twin, twin, play)]
    assert answers == [[1], [2], [1]]


def test_a_copy_keeps_what_was_shared_shared_and_shares_nothing_with_its_original():
    play = launcher.start(LOG)
    row = [1, (2, [3])]
    play.model.things = {"rows": [row, row], "me": play.model, "call": play.model.tick}
    things = play.copy().model.things
    things["rows"][0][1][1].append(4)
    things["call"]()
    assert things["rows"][1] == [1, (2, [3, 4])]
    assert things["me"].log == ["tick"]
    assert (row, play.model.log) == ([1, (2, [3])], [])


def test_no_key_is_in_two_sets():
    keys = " ".join(KEY_SETS.values()).replace("/", " ").split()
    assert len(keys) == len(set(keys) & set(KEYS))


# In the screens


@pytest.fixture
def zoe(plugin):
    plugin("pong.py", PONG)
    plugin("connect_four.py", FOUR)
    user = Driver()
    user.session.players.choose("Zoé")
    user.menu.come_back()
    yield user
    user.app.close()


def sit_with_leo(user, game):
    user.play(game)
    user.click("name 1")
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
    zoe.click("who 1", "back")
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
    zoe.keys("Down", "Escape")
    zoe.down("S")
    assert "down" in held(zoe)[0]


def test_the_winner_is_named_and_credited_and_a_rematch_lets_the_other_begin(zoe):
    sit_with_leo(zoe, "connect_four")
    drop(zoe, "60616253")
    assert "Léo\nwins!" in zoe.text
    assert "won 0 · drawn 0 · lost 1" in zoe.text
    zoe.click("again")
    assert zoe.round.context.turn.name == "Léo"
    drop(zoe, "0101010")
    assert [(one.occupant.name, one.wins) for one in zoe.top._links.lobby.places] == [
        ("Léo", 2),
        ("Zoé", 0),
    ]
    (listed,) = json.loads(borne("scores", "--matches", "--json"))
    counts = [(one["player"], one["name"], one["wins"], one["losses"]) for one in listed["tallies"]]
    assert counts == [("Léo", "Zoé", 2, 0), ("Zoé", "Léo", 0, 2)]
    assert json.loads(borne("scores", "--json")) == []
    assert "Winner: Léo" in borne("replay", 1, "--verify")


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
    assert history.sittings(1) == []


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
    zoe.click("new", "who 1 -1", "start")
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
    user.click("who 1", "start")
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
    user.click("who 1", "start")
    user.keys("Enter")
    user.wait(1)
    assert "“a_bad_bot” has failed" in user.text


def test_an_extension_for_one_is_left_out_and_the_screen_says_so(plugin):
    plugin("walls.py", (EXAMPLES / "walls.py").read_text("utf-8"))
    borne("enable", "walls")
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
    assert user.session.history.boards() == []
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
    user.lose()
    user.keys("N")
    user.wait(5)
    assert user.round.ticks == 0
    assert "Zoé's turn" in user.text
    user.keys("Enter")
    assert user.top.countdown.number == 3
    user.wait(2)
    assert user.round.running


def test_enter_starts_the_round_once_a_friend_has_a_name(user):
    user.choose("snake")
    user.keys("4")
    user.click("name 1")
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
    user.click("scores")
    assert "Marie-Charlotte de… 0 – Guest 0" in user.text
