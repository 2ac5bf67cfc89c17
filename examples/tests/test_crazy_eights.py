import re

from launcher import Bot

THREE = ["Zoé", "Léo", "Inès"]


def cards_in(drawing):
    """Each card is drawn as its rank, then its suit."""
    return set(re.findall(r"(\w+)\|([♠♥♣♦])", "|".join(drawing.texts)))


def as_drawn(cards):
    return {(card[:-1], card[-1]) for card in cards}


def deal(begin, hand, top):
    play = begin("crazy_eights", players=THREE)
    play.model.hands[0], play.model.pile = hand, [top]
    return play


def test_a_seat_sees_only_its_own_hand_and_a_watcher_none(begin, drawn):
    play = begin("crazy_eights", players=THREE)
    for seat, hand in [*enumerate(play.model.hands), (None, [])]:
        assert cards_in(drawn(play, seat)) == as_drawn(hand + play.model.pile)


def test_only_the_suit_the_rank_and_the_eights_can_be_played(begin):
    play = deal(begin, ["2♥", "10♣", "8♦", "K♠"], top="10♥")
    assert sorted(play.actions) == ["play 10♣", "play 2♥", "play 8♦"]
    assert play.actions_of(1) == []


def test_a_seat_that_cannot_play_draws_and_loses_its_turn(begin):
    play = deal(begin, ["K♠"], top="10♥")
    play.press("draw")
    assert len(play.model.hands[0]) == 2
    assert play.context.turn == 1


def test_an_empty_stock_is_made_again_from_under_the_top_card(begin):
    play = deal(begin, ["K♠"], top="10♥")
    play.model.stock, play.model.pile = [], ["3♦", "10♥"]
    play.press("draw")
    assert play.model.hands[0] == ["K♠", "3♦"]
    assert play.model.pile == ["10♥"]


def test_the_last_card_wins_a_point_for_each_card_that_is_left(begin):
    play = deal(begin, ["2♥"], top="10♥")
    play.press("play 2♥")
    assert [(seat.number, seat.score) for seat in play.winners] == [(0, 10)]


def test_a_bot_gets_its_own_hand_and_made_up_ones(begin):
    seen = []

    def peek(round, _seat):
        seen.extend(round.model.hands)
        return []

    play = begin("crazy_eights", players=[Bot("peek", "Peek", "crazy_eights", peek), "Zoé"])
    play.tick()
    assert seen[0] == play.model.hands[0]
    assert len(seen[1]) == 5
    assert set(seen[1]) != set(play.model.hands[1])


def test_six_bots_play_to_the_end(begin):
    play = begin("crazy_eights", players=["bot:thrifty"] * 6)
    play.tick(1000)
    assert len(play.winners) == 1
