"""What each seat has of its own: its turn, its settings, its pointer and its bot."""

import json

import pytest

import launcher
from launcher import Bot, Game, Model, Session, UserError
from tests.command_line import Window, printed
from tests.driver import borne


class Log(Model):
    ticks_per_second = 10

    def __init__(self, context):
        super().__init__(context)
        self.log = []

    def press(self, action):
        self.log.append((self.context.seat.number, action))

    def type(self, character):
        self.log.append((self.context.seat.number, character))

    def pointer(self, x, y, button):
        self.log.append((self.context.seat.number, "click"))


def view(model, canvas):
    pass


LOG = Game("log", "Log", Log, view, controls={"a": ["A"]}, players=(1, 3), mouse=True)


def bot(play):
    return Bot("robot", "Robot", "log", play)


def with_a_guest():
    return launcher.start(LOG, players=["Zoé", "guest"])


# Turns


@pytest.mark.parametrize(
    ("give", "logged"),
    [
        (lambda round, seat: round.type("e", seat=seat), "e"),
        (lambda round, seat: round.pointer(5, 5, seat=seat), "click"),
    ],
    ids=["typing", "click"],
)
def test_typing_and_clicks_out_of_turn_are_dropped(give, logged):
    round = with_a_guest()
    round.context.turn = round.seats[1]
    give(round, 0)
    assert round.model.log == []
    assert round.record().inputs == []
    give(round, 1)
    assert round.model.log == [(1, logged)]


# Bots


def test_all_bots_decide_before_any_of_them_moves():
    seen = []

    def look_and_press(round, seat):
        seen.append(len(round.model.log))
        return ["a"]

    round = launcher.start(LOG, players=[bot(look_and_press)] * 2)
    round.tick(2)
    assert seen == [0, 0, 2, 2]


@pytest.mark.parametrize(
    "change",
    [
        lambda round: round.tick(),
        lambda round: round.press("a"),
        lambda round: round.type("e"),
        lambda round: round.pointer(5, 5),
        lambda round: round.pause(),
    ],
    ids=["tick", "press", "type", "pointer", "pause"],
)
def test_a_bot_that_changes_the_round_is_refused(change):
    round = launcher.start(LOG, players=["Zoé", bot(lambda round, seat: change(round))])
    with pytest.raises(Exception, match=r"A bot changes nothing.*round\.copy\(\)"):
        round.tick()
    assert (round.ticks, round.model.log, round.paused) == (0, [], False)


def test_a_bot_can_play_on_its_copy_where_no_bot_moves():
    copies = []

    def look_ahead(round, seat):
        copies.append(copy := round.copy())
        copy.type("e", seat=seat)
        copy.tick(3)
        return ["a"]

    round = launcher.start(LOG, players=["Zoé", bot(look_ahead)])
    round.tick()
    assert [(copy.ticks, copy.model.log) for copy in copies] == [(3, [(1, "e")])]
    assert (round.ticks, round.model.log) == (1, [(1, "a")])


# Pointers


def state_of(mouse):
    return mouse.x, mouse.y, set(mouse.down)


def states_of_seats(round):
    return [state_of(seat.mouse) for seat in round.seats]


def test_each_seat_has_a_pointer_and_the_contexts_follows_the_last_to_move():
    round = with_a_guest()
    round.move_mouse(10, 20)
    assert states_of_seats(round) == [(10, 20, set()), (320, 240, set())]
    round.pointer(30, 40, "right", seat=1)
    assert states_of_seats(round) == [(10, 20, set()), (30, 40, {"right"})]
    assert state_of(round.context.mouse) == (30, 40, {"right"})


def test_a_seat_can_move_its_pointer_to_where_another_is():
    round = with_a_guest()
    round.move_mouse(10, 20)
    round.move_mouse(10, 20, seat=1)
    assert states_of_seats(round) == [(10, 20, set()), (10, 20, set())]


def test_a_pause_releases_each_seats_buttons_and_leaves_its_pointer_in_place():
    round = with_a_guest()
    round.pointer(1, 2)
    round.pointer(3, 4, seat=1)
    round.move_mouse(10, 20)
    round.move_mouse(30, 40, seat=1)
    round.pause()
    round.resume()
    assert states_of_seats(round) == [(10, 20, set()), (30, 40, set())]
    assert state_of(round.context.mouse) == (30, 40, set())
    assert states_of_seats(launcher.replay(round.record(), LOG)) == states_of_seats(round)


def test_a_pause_leaves_the_contexts_pointer_with_the_last_seat_to_move():
    round = with_a_guest()
    round.pointer(1, 2)
    round.move_mouse(30, 40, seat=1)
    round.pause()
    assert state_of(round.context.mouse) == (30, 40, set())


def test_a_seat_that_lets_go_leaves_another_seats_button_down():
    round = with_a_guest()
    round.pointer(1, 2)
    round.pointer(3, 4, seat=1)
    round.pointer_up(3, 4, seat=1)
    assert [set(seat.mouse.down) for seat in round.seats] == [{"left"}, set()]


def test_a_copy_has_pointers_of_its_own():
    round = with_a_guest()
    round.copy().move_mouse(10, 20, seat=1)
    assert state_of(round.seats[1].mouse) == (320, 240, set())


def test_a_game_without_a_mouse_is_told_what_it_lacks():
    (seat,) = launcher.start(Game("log", "Log", Log, view)).seats
    with pytest.raises(ValueError, match="mouse=True"):
        state_of(seat.mouse)


# Personal settings

RACE = """
    from typing import Annotated

    from msgspec import Struct

    from launcher import Bot, Game, Model, hookimpl, setting

    class Settings(Struct, frozen=True):
        laps: Annotated[int, setting("How many laps", 1, 9)] = 3
        stride: Annotated[int, setting("Points a tick", 1, 9, personal=True)] = 1
        avatar: Annotated[str, setting("A picture", personal=True)] = ""

    class Race(Model):
        ticks_per_second = 10

        def tick(self):
            for seat in self.context.seats:
                seat.score += seat.settings.stride
            if self.context.seats[0].score >= 8:
                self.end(winners=[0])

    @hookimpl
    def borne_games():
        view = lambda model, canvas: None
        return [Game("race", "Race", Race, view, settings=Settings, players=(1, 4))]

    @hookimpl
    def borne_bots():
        return [Bot("idle", "Idle", "race", lambda round, seat: [])]
"""


@pytest.fixture
def race(plugin, borne_home, tmp_path):
    """Gives a function that seats some players. Zoé's stride is 2, and Léo's is 5."""
    plugin("race.py", RACE)
    file = borne_home / "config" / "settings" / "race.toml"
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(
        f"""
        [race]
        laps = 4
        [race."player Zoé"]
        stride = 2
        [race."player Léo"]
        stride = 5
        avatar = '{tmp_path / "léo.png"}'
        """,
        "utf-8",
    )

    def seat(*occupants, options=()):
        return Window("play", "race", *options, *(f"--seat={who}" for who in occupants))

    return seat


@pytest.fixture
def exported(race, tmp_path):
    """The file of a finished match between Zoé and Léo."""
    race("Zoé", "Léo").wait(5)
    printed("export", 1, tmp_path / "match.json")
    return tmp_path / "match.json"


def strides(round):
    return [seat.settings.stride for seat in round.seats]


def test_each_named_player_has_their_own_personal_settings(race):
    round = race("Zoé", "Léo", "Inès").round
    assert strides(round) == [2, 5, 1]
    assert [seat.settings.laps for seat in round.seats] == [4, 4, 4]


def test_a_bot_has_the_rounds_settings_and_a_guest_those_for_everyone(race):
    round = race("guest", "Zoé", "bot:idle").round
    assert round.context.settings.stride == 2
    assert strides(round) == [1, 2, 2]


def test_a_setting_from_the_command_line_holds_for_every_seat(race):
    assert strides(race("Zoé", "Léo", "guest", options=["--set", "stride=3"]).round) == [3, 3, 3]


def test_a_record_keeps_each_seats_settings_and_replays_with_them(exported, borne_home):
    (borne_home / "config" / "settings" / "race.toml").unlink()
    round = launcher.replay(exported, Session().catalog.game("race"))
    assert strides(round) == [2, 5]
    assert [seat.score for seat in round.seats] == [8, 20]


def test_a_saved_match_goes_on_with_each_seats_settings(race, short_rounds_are_saved):
    user = race("Zoé", "Léo")
    user.wait(0.25)
    user.back()
    user.click("play")
    assert user.round.ticks > 0
    assert strides(user.round) == [2, 5]


def test_an_export_cuts_a_path_in_a_seats_settings(exported):
    record = json.loads(exported.read_text("utf-8"))
    assert record["seat_settings"] == [{}, {"stride": 5, "avatar": "léo.png"}]


# Records that cannot be


def alter(file, **changes):
    file.write_text(json.dumps(json.loads(file.read_text("utf-8")) | changes), "utf-8")


@pytest.mark.parametrize(
    ("seat_settings", "message"),
    [
        ([{}, {"laps": 1}], "laps is the same for all seats"),
        ([{}, {"wings": 1}], "no setting “wings”"),
        ([{}, {"stride": 99}], "from 1 to 9"),
        ([{}], "settings for each seat, or for none"),
        ([{}, {}, {}], "settings for each seat, or for none"),
    ],
)
def test_a_record_with_wrong_settings_for_its_seats_is_refused(exported, seat_settings, message):
    alter(exported, seat_settings=seat_settings)
    with pytest.raises(UserError, match=message):
        launcher.replay(exported, Session().catalog.game("race"))


@pytest.mark.parametrize(
    "entry",
    [["press", 0, "a", 2], ["type", 0, "e", 2], ["pointer", 0, 1.0, 1.0, "left", 2]],
    ids=lambda entry: entry[0],
)
def test_a_record_with_an_input_from_a_seat_that_nobody_has_is_refused(exported, entry):
    alter(exported, inputs=[entry])
    assert "a seat that nobody has" in borne("replay", "--verify", exported, status=1)


def test_the_record_of_a_player_alone_has_no_input_from_a_second_seat(tmp_path):
    launcher.start(LOG).record().save(file := tmp_path / "alone.json")
    alter(file, inputs=[["press", 0, "a", 1]])
    with pytest.raises(UserError, match="a seat that nobody has"):
        launcher.replay(file, LOG)


def test_a_record_whose_winner_has_no_seat_is_refused(exported):
    alter(exported, result=json.loads(exported.read_text("utf-8"))["result"] | {"winners": [2]})
    with pytest.raises(UserError, match="a seat that nobody has"):
        launcher.replay(exported, Session().catalog.game("race"))


def test_a_model_cannot_name_a_winner_who_has_no_seat():
    with pytest.raises(ValueError, match="seat"):
        with_a_guest().model.end(winners=[2])


# Handing over


def test_the_next_player_takes_the_seat_that_the_command_line_gave(plugin):
    plugin()
    Session().roster.add("Léo")
    user = Window("play", "catch", "--seat", "Zoé")
    user.lose()
    user.keys("N")
    assert user.round.record().player == "Léo"
    assert [seat.name for seat in user.round.seats] == ["Léo"]
    user.keys("Enter")
    user.lose()
    (table,) = json.loads(printed("scores", "--json"))
    assert sorted(entry["player"] for entry in table["rounds"]) == ["Léo", "Zoé"]
