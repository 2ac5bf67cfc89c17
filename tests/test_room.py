"""A room's core: visitors, their seats, and all that they are sent."""

import gc
import itertools
import json
import weakref

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from launcher.contract.player import clean_name
from launcher.contract.record import Occupant, Press, Release
from launcher.host.session import Session
from launcher.loading.resolve import Profile, Request, resolve
from launcher.room.activity import Activity
from launcher.room.door import Refusal
from launcher.room.messages import Controls, Frame, Place, Sounds, Status, Tracks
from launcher.room.names import visitor_name
from launcher.room.room import FORGET_SECONDS, MOST_ABSENT, MOST_HANGS
from launcher.rounds.plugin_calls import prepare
from launcher.rounds.round import Round
from launcher.ui import events
from tests.driver import CATCH, ENDLESS, EXAMPLES
from tests.fake_room import FakeRoom

SEED = 918273645
CARDS = """
    from launcher import Game, Model, hookimpl

    class Cards(Model):
        def __init__(self, context):
            super().__init__(context)
            self.hands, self.played, self.typed = context.setup["hands"], [], ""
            context.music("tune")

        def press(self, action):
            self.played.append((self.context.seat.number, action))
            self.context.sound("lay")
            self.context.sound("notes/answer.txt")

        def type(self, character):
            self.typed += character

    def draw(game, canvas):
        canvas.text(f"{len(game.played)} played", 10, 200)
        canvas.image("answer_b.png", 300, 300)
        if canvas.seat is not None:
            card = game.hands[canvas.seat.number]
            x = 100 * canvas.seat.number
            canvas.rect(x, 0, 50, 50, "white", action=f"lay {card} trump_is_spades")
            canvas.text(card, x, 100)

    def deal(context, player):
        return {"hands": ["QUEEN", "KNAVE"], "stock": "ACE_OF_STOCK"}

    @hookimpl
    def borne_games():
        sounds = {"tune": "secret_tune.ogg", "lay": "secret_tune.ogg"}
        return [Game("cards", "Cards", model=Cards, view=draw, players=(2, 2), prepare=deal,
                     controls={"knock": ["F2"]}, sounds=sounds)]
"""


def table_of(fake, game, players=1, countdown=False):
    seats = [Occupant("visitor", f"V{number}") for number in range(players)]
    spec = resolve(Request(game, seats=seats, seed=SEED), Profile(fake.room.session.catalog))
    return fake.room.open_table(Round(prepare(spec)), countdown)


def seated(fake, table, name, seat=0):
    visitor = fake.join(name)
    table.sit(visitor.visitor, seat)
    fake.wait()
    return visitor


@pytest.fixture
def fake(plugin):
    plugin("catch.py", CATCH, ENDLESS)
    folder = plugin("cards/__init__.py", CARDS).parent
    Image.new("RGB", (4, 4)).save(folder / "answer_b.png")
    Image.new("RGB", (4, 4)).save(folder / "unused.png")
    (folder / "secret_tune.ogg").write_bytes((EXAMPLES / "media" / "space.ogg").read_bytes())
    return FakeRoom(Session())


@pytest.fixture
def cards(fake):
    """A table of cards, its two players, and someone who watches."""
    table = table_of(fake, "cards", players=2)
    watcher = fake.join("Watcher")
    table.watch(watcher.visitor)
    return table, seated(fake, table, "Zoé", 0), seated(fake, table, "Léo", 1), watcher


@pytest.fixture
def catch(fake):
    table = table_of(fake, "catch")
    return table, seated(fake, table, "Zoé")


def count_views(monkeypatch, table):
    calls, frame = [], table.round.frame
    monkeypatch.setattr(table.round, "frame", lambda *a, **k: calls.append(k) or frame(*a, **k))
    return calls


# Names


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("  Zoé \n Martin ", "Zoé Martin"),
        ("Ine\u0300s", "Inès"),
        ("\x1b[2JLéo\x07", "[2JLéo"),
        ("\u202eoéL\u2066", "oéL"),
        ("<b>Zoé</b>", "<b>Zoé</b>"),
        ("李明", "李明"),
        ("a" * 200, "a" * 24),
        ("", "Visitor"),
        ("..", "Visitor"),
        ("\u3164\u2800\u200b", "Visitor"),
    ],
)
def test_a_name_is_one_line_of_visible_text(typed, name):
    assert visitor_name(typed, []) == name


@settings(derandomize=True, max_examples=200, database=None)
@given(st.text(st.characters(), max_size=60))
def test_any_name_fits_a_record_even_when_it_is_numbered(typed):
    first = visitor_name(typed, [])
    second = visitor_name(typed, [first])
    assert second != first
    assert [clean_name(first), clean_name(second)] == [first, second]


def test_names_that_look_alike_are_numbered(fake):
    typed = ["Inès", "Inès", "INES", "In\u200bès", "Inès 2", "In\u0435s"]
    names = [fake.join(name).last(Place).name for name in typed]
    assert names == ["Inès", "Inès 2", "INES 3", "Inès 4", "Inès 2 2", "In\u0435s 5"]


def test_the_name_of_one_who_may_come_back_is_kept_for_them(fake):
    fake.join("Inès").leave()
    assert fake.join("Inès").visitor.name == "Inès 2"


def test_a_visitor_does_not_become_a_player(fake, cards):
    cards[1].click(10, 10)
    assert {"Zoé", "V0"}.isdisjoint(fake.room.session.players.names())


# Coming and going


def test_one_who_comes_back_has_their_seat_and_is_sent_everything(cards):
    table, _zoe, leo, _watcher = cards
    leo.leave()
    leo.received.clear()
    leo.come_back()
    assert {type(message) for message in leo.received} == {Frame, Controls, Tracks, Status, Place}
    leo.click(110, 10)
    assert table.round.model.played == [(1, "lay KNAVE trump_is_spades")]


def test_one_who_leaves_releases_their_keys(catch):
    table, zoe = catch
    zoe.key_down("Left")
    assert table.round.seats[0].held == {"left"}
    zoe.leave()
    assert table.round.seats[0].held == set()


def test_a_locked_room_only_lets_its_visitors_back(fake):
    zoe = fake.join("Zoé")
    zoe.leave()
    fake.room.locked = True
    with pytest.raises(Refusal):
        fake.join("Léo")
    zoe.come_back()
    assert fake.room.present == [zoe.visitor]


def test_one_who_is_removed_is_out_for_good(fake, catch):
    table, zoe = catch
    zoe.key_down("Left")
    fake.room.remove(zoe.visitor)
    zoe.press("Right")  # it was already on its way
    assert zoe.connection.reason == "removed"
    assert not fake.server.door.knows(zoe.token)
    assert [type(entry) for entry in table.round.inputs] == [Press, Release]
    assert fake.room.visitors == table.visitors == []


def test_nothing_is_left_of_one_who_has_been_gone_for_long(fake):
    table = table_of(fake, "cards", players=2)
    zoe = seated(fake, table, "Zoé")
    zoe.leave()
    token, visitor = zoe.token, weakref.ref(zoe.visitor)
    del zoe
    fake.wait(FORGET_SECONDS - 1)
    assert fake.server.door.knows(token)
    fake.wait(2)
    gc.collect()
    assert not fake.server.door.knows(token)
    assert visitor() is None


def test_the_absent_do_not_pile_up(fake):
    for number in range(MOST_ABSENT + 5):
        fake.join(f"N{number}x").leave()
    assert [visitor.name for visitor in fake.room.visitors[:1]] == ["N5x"]


def test_the_hosts_pause_stops_rounds_keys_and_time(fake, catch):
    table, zoe = catch
    fake.room.pause()
    before = table.round.ticks, fake.room.time
    fake.wait(5)
    zoe.press("Left")
    assert (table.round.ticks, fake.room.time, table.round.inputs) == (*before, [])
    assert zoe.status.text == "The host has paused the room."
    fake.room.resume()
    fake.wait(1.05)
    assert table.round.ticks == before[0] + 8


def test_a_round_that_was_paused_stays_so_after_the_hosts_pause(fake, catch):
    table, _zoe = catch
    table.pause()
    fake.room.pause()
    fake.room.resume()
    fake.wait(1)
    assert table.round.ticks == 0


def test_an_empty_room_asks_for_no_turn(fake):
    assert fake.room.advance(fake.now) is None


# A seat


def test_each_seat_has_its_own_frame_and_its_own_buttons(cards):
    table, zoe, leo, watcher = cards
    leo.click(10, 10)  # where Zoé has a card
    watcher.click(10, 10)
    watcher.press("F2")
    zoe.click(10, 10)
    leo.press("F2")
    assert table.round.model.played == [(0, "lay QUEEN trump_is_spades"), (1, "knock")]
    assert [zoe.texts, leo.texts] == [["2 played", "QUEEN"], ["2 played", "KNAVE"]]
    assert watcher.texts == ["2 played"]


def test_a_seat_waits_for_its_turn(cards):
    table, _zoe, leo, _watcher = cards
    table.round.context.turn = 0
    leo.click(110, 10)
    leo.press("F2")
    leo.type("a")
    assert table.round.inputs == []


def test_arrows_choose_a_button_and_only_that_visitor_sees_the_ring(cards):
    table, zoe, leo, _watcher = cards
    before = len(zoe.strokes), leo.strokes
    zoe.press("Right")
    assert len(zoe.strokes) > before[0]
    assert leo.strokes == before[1]
    zoe.press("Enter")
    assert table.round.model.played == [(0, "lay QUEEN trump_is_spades")]


def test_typing_reaches_the_game_without_its_control_characters(cards):
    table, zoe, *_others = cards
    zoe.type("é\x1b!")
    assert table.round.model.typed == "é!"


def test_visitors_have_the_games_keys_and_not_the_hosts(fake):
    session = fake.room.session
    session.preferences.section(session.catalog.game("catch"), "controls").update({"left": ["J"]})
    table = table_of(fake, "catch")
    seated(fake, table, "Zoé").press("J", "Left", "Pad1:dpleft")
    assert table.round.model.paddle == 6


def test_a_key_that_is_held_through_the_countdown_counts_at_its_end(fake):
    table = table_of(fake, "catch", countdown=True)
    zoe = seated(fake, table, "Zoé")
    zoe.key_down("Left")
    fake.wait(2.5)
    assert (table.count, table.round.inputs) == (1, [])
    fake.wait(0.5)
    assert table.round.inputs == [Press(0, "left", 0)]
    assert [message.sounds for message in zoe.all(Sounds)] == [["click"]] * 2 + [["bonus"]]


def test_a_phone_gets_the_upright_frame_and_its_gestures(fake):
    table = table_of(fake, "tetris")
    zoe = seated(fake, table, "Zoé")
    zoe.resize(360, 640, touch=True)
    assert (zoe.last(Frame).width, zoe.last(Frame).height) == table.round.upright_size
    assert table.round.upright_size != table.round.size
    assert zoe.last(Controls).touch.gestures


def test_only_a_command_that_is_offered_is_done(fake, catch):
    done = []

    class Pausing(Activity):
        def status(self, visitor):
            return Status(commands={"pause": "Pause"})

        def command(self, visitor, name):
            done.append(name)

    fake.room.activity = Pausing()
    _table, zoe = catch
    zoe.command("again")
    zoe.press("Escape")
    assert done == ["pause"]


# What is sent


def test_a_visitor_is_sent_no_secret(fake, cards, borne_home):
    table, zoe, leo, watcher = cards
    zoe.resize(360, 640, touch=True)
    leo.click(110, 10)
    zoe.click(10, 10)
    zoe.leave()
    zoe.come_back()
    with table.guard():
        raise KeyError("KNAVE")
    fake.wait(1)
    secrets = [str(SEED), "ACE_OF_STOCK", "KNAVE", "trump", "answer", "secret_tune", "Léo"]
    secrets += [leo.token, str(borne_home), "/", ".py", "KeyError", str(id(table.round))]
    assert "QUEEN" in zoe.everything
    assert [secret for secret in secrets if secret in zoe.everything] == []
    assert [secret for secret in [*secrets, "QUEEN"] if secret in watcher.everything] == []


def test_the_host_is_told_once_of_a_sound_that_does_not_exist(fake, cards):
    _table, _zoe, leo, _watcher = cards
    leo.click(110, 10)
    leo.click(110, 10)
    assert list(fake.room.notes) == ["There is no sound “notes/answer.txt”."]


def test_the_host_is_told_of_a_file_that_cannot_be_sent(fake, cards):
    [(name, picture)] = fake.server.files.drawn.items()
    picture.unlink()
    assert fake.server.files.read(name, wants_wav=False) is None
    fake.wait()
    assert fake.room.notes[-1].startswith("Visitors cannot be sent answer_b.png: ")


def test_only_the_files_that_a_round_has_used_are_served(fake, cards):
    _table, zoe, leo, _watcher = cards
    leo.click(110, 10)
    used = fake.server.files.drawn | fake.server.files.heard
    files = {name: path.name for name, path in used.items()}
    [picture] = [stroke[1] for stroke in zoe.strokes if stroke[0] == "image"]
    [voice], [sound] = zoe.last(Tracks).voices, zoe.last(Sounds).sounds
    assert files == {picture: "answer_b.png", voice.sound: "secret_tune.ogg"}
    assert sound == voice.sound


def test_a_round_that_stands_still_sends_nothing(fake, cards, monkeypatch):
    table, zoe, *_others = cards
    zoe.received.clear()
    views = count_views(monkeypatch, table)
    fake.wait(10)
    assert zoe.received == views == []


def test_a_view_that_reads_no_seat_is_drawn_once_for_all(fake, catch, monkeypatch):
    table, zoe = catch
    watchers = [fake.join(f"W{number}") for number in range(5)]
    for watcher in watchers:
        table.watch(watcher.visitor)
    zoe.send(events.MouseMove(5, 5))
    views, ticks = count_views(monkeypatch, table), table.round.ticks
    fake.wait(1)
    assert len(views) == table.round.ticks - ticks == 8
    assert watchers[-1].strokes == zoe.strokes


def test_a_key_is_answered_in_the_same_turn(catch):
    _table, zoe = catch
    for paddle in (7, 6, 5):
        zoe.send(events.KeyDown(("Left",)), events.KeyUp(("Left",)), wait=0)
        assert zoe.strokes[1][2] == paddle * 40


def test_a_key_that_only_shows_at_the_next_tick_goes_ahead_of_the_others(plugin):
    plugin("catch.py", CATCH, ENDLESS, ("game.paddle * 40", "0"))
    fake = FakeRoom(Session(), stopwatch=itertools.count(step=1).__next__)  # a frame takes 1 s
    table = table_of(fake, "catch")
    zoe = seated(fake, table, "Zoé")
    fake.wait(0.3)
    zoe.press("Left")  # its frame is the one that the rest had held back
    zoe.send(events.KeyDown(("Left",)), events.KeyUp(("Left",)), wait=0)
    zoe.received.clear()
    fake.wait(0.5)
    assert len(zoe.all(Frame)) == 1


def test_the_wheel_taps_its_key(plugin):
    plugin("catch.py", CATCH, ('["Left"]', '["WheelUp"]'))
    fake = FakeRoom(Session())
    table = table_of(fake, "catch")
    seated(fake, table, "Zoé").send(events.Scroll(-1))
    assert table.round.model.paddle == 7


@pytest.mark.parametrize("reading", ["between", "since"])
def test_a_view_that_animates_gets_frames_until_it_rests(plugin, reading):
    ball = ("game.x * 40 + 20", f"canvas.{reading} * 100")
    plugin("catch.py", CATCH, ENDLESS, ball, ("ticks_per_second = 8", "ticks_per_second = 1"))
    fake = FakeRoom(Session())
    table = table_of(fake, "catch")
    zoe = seated(fake, table, "Zoé")
    fake.wait(1)
    zoe.press("Left")
    zoe.received.clear()
    fake.wait(1)
    assert 20 <= len(zoe.all(Frame)) <= 31
    table.pause()
    fake.wait()
    zoe.received.clear()
    fake.wait(1)
    assert zoe.all(Frame) == []


@pytest.mark.parametrize(("cost", "fewest", "most"), [(0, 40, 61), (0.02, 2, 4)])
def test_under_load_everyone_gets_fewer_frames_and_no_tick_is_lost(plugin, cost, fewest, most):
    plugin("catch.py", CATCH, ENDLESS, ("ticks_per_second = 8", "ticks_per_second = 100"))
    fake = FakeRoom(Session(), stopwatch=itertools.count(step=cost).__next__)
    tables = [table_of(fake, "catch") for _table in range(10)]
    visitors = [seated(fake, table, "Zoé") for table in tables]
    before = [table.round.ticks for table in tables]
    for visitor in visitors:
        visitor.received.clear()
    fake.wait(2)
    counts = [len(visitor.all(Frame)) for visitor in visitors]
    assert fewest <= min(counts) <= max(counts) <= most
    for table, ticks in zip(tables, before, strict=True):
        assert table.round.ticks - ticks == pytest.approx(200, abs=1)


# A plugin that fails


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        ("self.y -= 1", "1 / 0"),
        ("self.y -= 1", "exit()"),
        ("self.y -= 1", "while True: pass"),
        ("self.paddle = min(15,", "1 / 0; (0,"),
        ('canvas.rect(game.paddle * 40, 0, 40, 12, "white")', "1 / (game.paddle - 7)"),
    ],
)
def test_a_failure_ends_one_round_and_only_the_host_learns_why(plugin, monkeypatch, line, fault):
    monkeypatch.setattr("launcher.rounds.time_limits.FRAME_SECONDS", 0.5)
    plugin("catch.py", CATCH, (line, fault))
    fake, ended = FakeRoom(Session()), []
    fake.room.activity.end = ended.append
    broken, sound = table_of(fake, "catch"), table_of(fake, "tetris")
    zoe, leo = seated(fake, broken, "Zoé"), seated(fake, sound, "Léo")
    zoe.press("Left")
    fake.wait(1)
    leo.press("Space")
    [note] = fake.room.notes
    assert "catch.py" in note
    assert ended == [broken]
    assert zoe.status.text == "The game has stopped on an error. The host is told."
    assert "catch" not in zoe.everything
    assert json.loads(sound.round.record().encoded())["result"]["score"] > 0


def test_a_game_that_hangs_for_everyone_is_not_waited_for_at_each_table(plugin, monkeypatch):
    monkeypatch.setattr("launcher.rounds.time_limits.FRAME_SECONDS", 0.5)
    plugin("catch.py", CATCH, ("self.y -= 1", "while True: pass"))
    fake = FakeRoom(Session())
    tables = [table_of(fake, "catch") for _table in range(8)]
    fake.wait(1)
    assert all(table.is_over for table in tables)
    assert sum(table.has_hung for table in tables) == MOST_HANGS


def test_a_visitor_who_looks_away_drops_nothing_where_the_drag_has_got_to():
    fake = FakeRoom(Session([EXAMPLES]))
    table = table_of(fake, "hanoi")
    zoe, (width, height) = seated(fake, table, "Zoé"), table.round.size
    zoe.send(events.MouseDown(width / 6, height / 2, "left"), events.MouseMove(width - 9, 9))
    assert table.round.model.in_hand
    zoe.send(events.FocusLost())
    assert not table.round.model.in_hand
    assert table.round.model.moves == []
