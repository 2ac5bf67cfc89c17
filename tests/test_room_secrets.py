"""The games that have secrets, in a room: what each visitor is sent."""

from launcher import Session
from launcher.loading.resolve import Request
from launcher.room.messages import Sounds
from launcher.room.together import Together
from tests.driver import EXAMPLES
from tests.fake_room import FakeRoom


def two_and_a_watcher(game, mode=None):
    fake = FakeRoom(Session([EXAMPLES]))
    together = Together(fake.room, Request(game, mode), 2)
    fake.room.start(together)
    seated = [fake.join(name) for name in ("Zoé", "Léo")]
    fake.wait(5)
    return together.match.round, *seated, fake.join("Inès")


def test_a_duels_word_reaches_only_its_writer():
    _round, writer, guesser, watcher = two_and_a_watcher("pendu", "duel")
    writer.type("щука")
    writer.press("F3")
    assert "Щ" in writer.texts
    for other in guesser, watcher:
        assert "Zoé is writing a word." in other.texts
        assert "щ" not in other.everything.lower()


def test_each_visitor_is_sent_only_their_own_cards():
    round, *visitors = two_and_a_watcher("crazy_eights")
    for visitor, hand in zip(visitors, [*round.model.hands, []], strict=True):
        suits = [text for text in visitor.texts if text in "♠♥♣♦"]
        assert sorted(suits) == sorted(card[-1] for card in hand + round.model.pile)


def test_neither_sounds_nor_frames_tell_the_guesser_which_word_is_written():
    def received(word):
        _round, writer, guesser, _watcher = two_and_a_watcher("pendu", "duel")
        guesser.received.clear()
        for letter in word:
            writer.type(letter)
        assert guesser.all(Sounds)
        return guesser.everything

    assert received("lave") == received("zoom")


def test_a_quizs_answer_makes_no_sound_until_the_question_is_closed():
    round, zoe, leo, _watcher = two_and_a_watcher("quiz")
    leo.received.clear()
    zoe.press("A")
    assert round.model.choices
    assert not leo.all(Sounds)
