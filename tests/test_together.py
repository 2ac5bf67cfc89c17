"""The way "Together" without a window: who sits, who watches, and what is kept."""

import json

import pytest

from launcher import Session
from launcher.contract.errors import UserError
from launcher.contract.record import Occupant
from launcher.loading.resolve import Request
from launcher.room.activity import IDLE_SECONDS
from launcher.room.together import AWAY_SECONDS, RESULT_SECONDS, Together
from tests.command_line import printed
from tests.driver import EXAMPLES
from tests.fake_room import FakeRoom

# Seats take turns to add 1, and whoever reaches 3 wins.
COUNT = """
    from launcher import Bot, Game, Mode, Model, hookimpl

    class Count(Model):
        def __init__(self, context):
            super().__init__(context)
            self.total, context.turn = 0, context.seats[0]

        def press(self, action):
            seats, seat = self.context.seats, self.context.seat
            self.total += 1 if action == "add" else 1 / 0
            seat.score += 1
            self.context.turn = seats[(seat.number + 1) % len(seats)]
            if self.total == 3:
                self.end(winners=[seat])

    def view(model, canvas):
        canvas.text(f"secret of {canvas.seat.name}" if canvas.seat else "public", 50, 50)

    @hookimpl
    def borne_games():
        controls = {"add": ["Space"], "fail": ["X"]}
        return [Game("count", "Count", Count, view, controls=controls, players=(2, 3))]

    @hookimpl
    def borne_modes():
        return [Mode("usual", "Usual", "count"), Mode("botless", "Botless", "count")]

    @hookimpl
    def borne_bots():
        return [Bot("adder", "Adder", "count", lambda round, seat: ["add"], modes=["usual"])]
"""


@pytest.fixture(autouse=True)
def _count(plugin):
    plugin("count.py", COUNT)


class Party:
    def __init__(self, *names, game="count", mode=None, players=2):
        self.fake, self.lines = FakeRoom(Session()), []
        self.room = self.fake.room
        self.room.log = self.lines.append
        self.together = Together(self.room, Request(game, mode), players)
        self.room.start(self.together)
        self.visitors = {name: self.fake.join(name) for name in names}

    def __getitem__(self, name):
        return self.visitors[name]

    @property
    def round(self):
        return self.together.match.round

    @property
    def seated(self):
        return [seat.name for seat in self.round.seats]

    def play_out(self):
        round = self.round
        while not round.over:
            self[round.context.turn.name].press("Space")

    def verify(self, folder):
        self.round.record().save(folder / "round.json")
        printed("replay", folder / "round.json", "--verify")


def test_a_round_starts_once_enough_visitors_wait():
    party = Party("Zoé")
    assert party["Zoé"].status.text == "Waiting for 1 more player."
    party.fake.join("Léo")
    assert party.seated == ["Zoé", "Léo"]


def test_each_seat_gets_its_own_frame_and_the_others_the_public_one():
    party = Party("Zoé", "Léo", "Inès")
    texts = [visitor.texts for visitor in party.visitors.values()]
    assert texts == [["secret of Zoé"], ["secret of Léo"], ["public"]]
    cues = [visitor.status.text for visitor in party.visitors.values()]
    assert cues == ["Your turn", "Zoé's turn", "You are watching"]


def test_only_the_seat_whose_turn_it_is_moves():
    party = Party("Zoé", "Léo", "Inès")
    party["Léo"].press("Space")
    party["Inès"].press("Space")
    assert party.round.inputs == []


@pytest.mark.parametrize("count", [2, 3, 5])
def test_everyone_plays_as_often(count):
    party, played = Party(*"ABCDE"[:count]), []
    for _round in range(count):
        played += party.seated
        party.play_out()
        party.fake.wait(RESULT_SECONDS + 1)
    assert sorted(played) == sorted("ABCDE"[:count] * 2)


def test_two_who_stay_take_turns_to_begin():
    party = Party("Zoé", "Léo")
    party.play_out()
    party.fake.wait(RESULT_SECONDS + 1)
    assert party.seated == ["Léo", "Zoé"]


def test_a_result_is_printed_told_and_stored_as_a_match_of_no_player(tmp_path):
    party = Party("Zoé", "Léo")
    party.play_out()
    assert party.lines[-1] == "Count · Usual: Zoé wins! (Zoé 2 – Léo 1)"
    assert party["Léo"].status.details[:2] == ["Score: 1", "Rank 2 of 2"]
    assert "Zoé 2 – Léo 1" in printed("scores", "count")
    assert {"Zoé", "Léo"}.isdisjoint(
        row["name"] for row in json.loads(printed("players", "--json"))
    )
    party.verify(tmp_path)


def test_an_unfinished_round_leaves_no_save():
    party = Party("Zoé", "Léo")
    party["Zoé"].press("Space")
    party.together.match.live.save()
    party.room.close()
    assert not party.together.match.live.has_save


def test_a_visitors_pause_stops_nobody():
    party = Party("Zoé", "Léo")
    party["Léo"].press("Escape", "P")
    party["Léo"].command("pause")
    party["Zoé"].press("Space")
    assert party.round.model.total == 1


def test_a_bot_plays_for_a_visitor_who_has_left_until_they_are_back(tmp_path):
    party = Party("Zoé", "Léo")
    party["Zoé"].leave()
    party.fake.wait(AWAY_SECONDS - 1)
    assert party.round.model.total == 0
    party.fake.wait(2)
    assert party.round.model.total == 1
    party["Zoé"].come_back()
    party["Léo"].press("Space")
    party.fake.wait(2)
    assert party.round.model.total == 2
    party["Zoé"].press("Space")
    assert party.round.winners == [0]
    party.verify(tmp_path)


def test_a_round_that_waits_for_nobody_is_given_up_and_the_next_begins():
    party = Party("Zoé", "Léo", "Inès", mode="botless")
    party["Zoé"].leave()
    party.fake.wait(IDLE_SECONDS + RESULT_SECONDS + 1)
    assert party.lines[-1] == "Count · Botless: The round was given up."
    assert sorted(party.seated) == ["Inès", "Léo"]


def test_idle_tabs_get_one_round_each_and_then_the_room_waits_for_a_sign_of_life():
    party = Party("Zoé", "Léo", "Inès")
    party.fake.wait(10 * IDLE_SECONDS)
    assert party.lines.count("Count · Usual: The round was given up.") == 2
    party["Léo"].command("again")
    assert party.together.in_play


def test_a_round_in_real_time_that_ends_by_itself_is_not_played_again_for_idle_tabs():
    party = Party("Zoé", "Léo", game="snake", mode="arena")
    first = party.round
    party.fake.wait(IDLE_SECONDS)
    assert first.over
    assert party.round is first
    assert list(party["Zoé"].status.commands) == ["again"]


def test_an_input_that_no_visitor_made_does_not_keep_a_round_going():
    party = Party("Zoé", players=1)
    party.fake.wait(IDLE_SECONDS - 1)
    party.round.press("add", party.round.context.turn)
    party.fake.wait(2)
    assert not party.together.in_play


def test_a_game_that_fails_ends_only_its_round():
    party = Party("Zoé", "Léo")
    party["Zoé"].press("X")
    assert "ZeroDivisionError" in party.lines[-1]
    party.fake.wait(RESULT_SECONDS + 1)
    party.play_out()
    assert "wins!" in party.lines[-1]


def test_the_bots_that_fill_a_game_give_way_to_a_newcomer():
    party = Party("Zoé", "Max", game="snake", mode="melee", players=None)
    seating = party.together.seating
    seating.fill_with_bots()
    party.fake.join("Léo")
    party.fake.wait(0.1)
    assert [seat.occupant.name for seat in seating.visitors_seats()] == ["Zoé", "Max", "Léo"]
    assert len(seating.seats) == 32


def test_bots_fill_the_seats_that_the_game_needs():
    party = Party("Zoé", players=1)
    assert set(party.round.spec.occupants) == {Occupant("visitor", "Zoé"), Occupant("bot", "adder")}


@pytest.mark.parametrize(
    ("players", "reason"), [(1, "needs 2 players, and has no bot"), (4, "is 2 to 3, not 4")]
)
def test_a_number_of_players_that_cannot_play_is_refused(players, reason):
    with pytest.raises(UserError, match=reason):
        Party(mode="botless", players=players)


@pytest.mark.parametrize(
    ("game", "mode", "cue"), [("snake", "arena", ""), ("tetris", "versus", "Get ready: 3")]
)
def test_a_round_in_real_time_verifies_after_a_pause_and_a_stand_in(game, mode, cue, tmp_path):
    party = Party("Zoé", "Léo", game=game, mode=mode)
    assert party["Zoé"].status.text == cue  # the arena counts down by itself
    party.fake.wait(3)
    party["Zoé"].key_down("Up")
    party.room.pause()
    party.room.resume()
    party["Léo"].key_down("Down")
    party["Léo"].leave()
    assert not party.round.seats[1].held
    party.together.give_to_bot(party.together.match, party.round.seats[1])
    party.fake.wait(1)
    assert {entry.seat for entry in party.round.inputs} == {0, 1}
    party.verify(tmp_path)


def test_with_a_folder_a_quiz_leaves_a_table_of_the_scores_and_the_questions(tmp_path):
    (file := tmp_path / "quiz.csv").write_text("Question,Answer,Wrong\nOne?,a,b\n")
    fake = FakeRoom(Session([EXAMPLES]))
    together = Together(
        fake.room, Request("quiz", settings={"file": str(file)}), 2, tmp_path / "4B"
    )
    fake.room.start(together)
    visitors = {"b": fake.join("Léo"), "a": fake.join("=Zoé")}
    fake.wait(3.1)
    for letter, answer in together.match.round.model.answers.items():
        visitors[answer].press(letter)
    fake.wait(3.1)
    [table] = (tmp_path / "4B").iterdir()
    lines = table.read_text("utf-8-sig").splitlines()
    assert lines == ["Rank,Player,Score", "1,'=Zoé,1", "2,Léo,0", "", ",1. One?,1"]
    assert str(table) in fake.room.notes[-1]


def test_a_table_that_cannot_be_written_is_named_and_the_round_still_counts(tmp_path):
    party = Party("Zoé", "Léo")
    party.together.folder = tmp_path / "file"
    party.together.folder.touch()
    party.play_out()
    assert "cannot be written" in party.room.notes[-1]
    assert party["Léo"].status.text == "Zoé wins!"


def test_bots_of_one_kind_are_numbered():
    party = Party(game="snake", mode="melee", players=1)
    party.together.seating.fill_with_bots()
    party.fake.join("Zoé")
    assert len(set(party.seated)) == 32
    assert party.seated[:2] == ["Easy bot", "Easy bot 2"]
