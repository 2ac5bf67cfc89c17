"""Crazy Eights: hands that only their own seat can see, and a bot that cannot peek."""

from collections import Counter

from launcher import Bot, Canvas, Context, Game, Model, Round, Seat, _, hookimpl, palette

SUITS = {"♠": "#20242e", "♥": "#c81e32", "♣": "#20242e", "♦": "#c81e32"}
RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
DECK = [rank + suit for suit in SUITS for rank in RANKS]  # a card is a text, such as "10♥"
HAND, WIDTH, HEIGHT = 5, 56, 78  # the cards that are dealt, and the size of one


class CrazyEights(Model):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.stock = context.random.sample(DECK, len(DECK))
        self.hands = [[self.stock.pop() for _card in range(HAND)] for _seat in context.seats]
        self.pile = [self.stock.pop()]
        context.turn = context.seats[0]

    def playable(self, seat: Seat) -> list[str]:
        """List a seat's cards that have the rank or the suit of the top card, and its eights."""
        rank, suit = self.pile[-1][:-1], self.pile[-1][-1]
        return [card for card in self.hands[seat] if card[:-1] in (rank, "8") or card[-1] == suit]

    def press(self, action: str) -> None:
        seat, seats = self.context.seat, self.context.seats
        hand, card = self.hands[seat], action.removeprefix("play ")
        if card in self.playable(seat):
            hand.remove(card)
            self.pile.append(card)
        elif action == "draw" and not self.playable(seat):
            if not self.stock:  # all of the pile but its top is shuffled
                self.stock, self.pile = self.pile[:-1], self.pile[-1:]
                self.context.random.shuffle(self.stock)
            hand += [self.stock.pop()] if self.stock else []
        else:
            return
        self.context.sound("drop")
        if hand:
            self.context.turn = seats[(seat.number + 1) % len(seats)]
        else:
            seat.score = sum(map(len, self.hands))  # a point for each card that is left
            self.end(winners=[seat])


def draw_card(canvas: Canvas, card: str, x: float, y: float, action: str | None = None) -> None:
    """Draw a card, or with "" its back. One that can be pressed has a golden edge."""
    edge = palette.GOLD if action else "#0c3324"
    canvas.rect(x - 3, y - 3, WIDTH + 6, HEIGHT + 6, edge, radius=9, action=action)
    canvas.rect(x, y, WIDTH, HEIGHT, "#fbf8f0", radius=6)
    if card:
        rank = {"J": _("J"), "Q": _("Q"), "K": _("K")}.get(card[:-1], card[:-1])
        canvas.text(rank, x + 5, y + HEIGHT - 16, 22, SUITS[card[-1]], bold=True)
        canvas.text(card[-1], x + WIDTH / 2, y + 27, 36, SUITS[card[-1]], align="center")
    else:
        canvas.rect(x + 4, y + 4, WIDTH - 8, HEIGHT - 8, "#3453a4", radius=4)
        canvas.text(8, x + WIDTH / 2, y + HEIGHT / 2, 30, "#9db4ee", align="center", bold=True)


def draw_hand(game: CrazyEights, canvas: Canvas, seat: Seat, top: float) -> None:
    """Draw a seat's cards in rows, which overlap if they must. The others see only their backs."""
    hand = [card if seat == canvas.seat else "" for card in DECK if card in game.hands[seat]]
    across = int(canvas.width - 16) // (WIDTH + 8)
    rows = [hand[start : start + across] for start in range(0, len(hand), across)]
    playable = game.playable(seat) if game.context.turn == seat and not game.over else []
    step = min(HEIGHT + 10, (top - HEIGHT - 10) / max(1, len(rows) - 1))
    for row, cards in enumerate(rows):
        for column, card in enumerate(cards):
            x = canvas.width / 2 + (column - len(cards) / 2) * (WIDTH + 8) + 4
            action = f"play {card}" if card in playable else None
            draw_card(canvas, card, x, top - HEIGHT - row * step + (6 if action else 0), action)


def draw(game: CrazyEights, canvas: Canvas) -> None:
    me, turn, seats = canvas.seat, game.context.turn, game.context.seats
    middle, top, width = canvas.width / 2, canvas.height, canvas.width - 16
    canvas.rect(0, 0, canvas.width, top, "#17573c", radius=14)
    for seat in seats:
        x, y = 8 + width / 2 * (seat.number % 2), top - 24 - 34 * (seat.number // 2)
        fill, ink = (seat.color, "black") if seat == turn else ("#0c3324", seat.color)
        canvas.rect(x + 2, y - 15, width / 2 - 4, 30, fill, radius=8)
        canvas.mark(seat, x + 18, y, 8, ink)
        canvas.text(seat.name, x + 32, y, 17, ink, width=width / 2 - 68)
        canvas.text(len(game.hands[seat]), x + width / 2 - 10, y, 19, ink, align="right", bold=True)
    is_my_turn = me is not None and me == turn and not game.over
    must_draw = me is not None and is_my_turn and not game.playable(me)
    draw_card(canvas, "", middle - WIDTH - 12, top - 210, "draw" if must_draw else None)
    draw_card(canvas, game.pile[-1], middle + 12, top - 210)
    words = _("{name} has won.") if game.over else _("{name} is playing.")
    if is_my_turn:
        words = _("Nothing fits: draw a card.") if must_draw else _("Same suit, same rank, or an 8")
    words = words.format(name=turn.name if turn else "")
    canvas.text(words, middle, top - 242, 19, align="center", width=width)
    if holder := me or turn:
        draw_hand(game, canvas, holder, top - 276)


def hide(game: CrazyEights, seat: Seat) -> None:
    """Deal again all the cards that this seat cannot see."""
    others = [hand for number, hand in enumerate(game.hands) if number != seat]
    unseen = [card for card in DECK if card not in game.hands[seat] + game.pile]
    game.context.random.shuffle(unseen)
    for cards in [*others, game.stock]:
        cards[:] = [unseen.pop() for _card in cards]


def thrifty(round: Round, seat: Seat) -> list[str]:
    """Keep the eights for last, and play from the longest suit."""
    suits = Counter(card[-1] for card in round.model.hands[seat])
    cards = sorted(round.model.playable(seat), key=lambda card: (card[0] == "8", -suits[card[-1]]))
    return [f"play {cards[0]}" if cards else "draw"]


@hookimpl
def borne_games() -> list[Game]:
    game = Game(
        "crazy_eights",
        "Crazy Eights",
        CrazyEights,
        draw,
        description="Be the first to play all your cards.",
        players=(2, 6),
        upright_size=(360, 560),
        hide=hide,
    )
    return [game]


@hookimpl
def borne_bots() -> list[Bot]:
    return [Bot("thrifty", "Thrifty", "crazy_eights", thrifty)]
