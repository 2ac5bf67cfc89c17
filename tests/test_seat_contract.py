"""Seats and bots as an author meets them, with no screen."""

import pytest

import launcher
from launcher import Bot, Context, Extension, Game, Model, UserError, hookimpl, hookspec
from launcher.contract.keys import KEYS
from launcher.host.seat_keys import KEY_SETS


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
