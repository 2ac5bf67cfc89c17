"""Two simulated children who play Snake, and how they fare in the arena.

They are models of players, not measurements of any. Seat one as a bot:
`start("snake", mode="worlds", level=4, players=[BEGINNER])`.
"""

import math
from typing import NamedTuple

from launcher import Bot, Context, Round, Seat, start
from plugins.snake import OPPOSITE, STEPS, Cell, Snake
from plugins.snake_bots.chart import Chart
from plugins.snake_bots.outlook import Outlook

ROUNDS = 100


class Turn(NamedTuple):
    """A turn that a child has decided on, and what the finger will make of it."""

    meant: str
    meant_for: int  # a tick
    pressed: str
    pressed_at: int


class Child:
    """A player who decides now what to press a moment later, and does not always press it well."""

    reaction: float  # seconds from seeing to pressing
    unsteadiness: float  # seconds by which a key is early or late: the standard deviation
    wrong_keys: float  # the share of turns that go to the other side
    enough_room: int  # squares: a dead end is seen only if it is smaller

    def __init__(self, context: Context) -> None:
        self.random, self.chart = context.random, Chart()
        self.turns: list[Turn] = []  # on their way to the fingers

    def play(self, round: Round, seat: Seat) -> list[str]:
        snake: Snake = round.model.snakes[seat]
        self.chart.survey(snake)
        if snake.over or snake.wait or not self.chart.is_complete(snake):
            self.turns = []
            return []
        if snake.context.waiting:  # there is time to think before the first key
            return [self.choose(snake, snake.body[:1], snake.direction)]
        self.plan(snake, round.ticks)
        keys = []
        while self.turns and self.turns[0].pressed_at <= round.ticks:
            keys.append(self.turns.pop(0).pressed)
        return keys

    def plan(self, snake: Snake, now: int) -> None:
        """Imagine where the snake will be when a key can land, and decide whether to turn there."""
        moves = self.reaction * snake.ticks_per_second
        delay = round(moves)
        path, heading, turns = snake.body[:1], snake.direction, self.turns.copy()
        for tick in range(now, now + delay):
            if turns and turns[0].meant_for <= tick:
                way = turns.pop(0).meant
                heading = heading if way == OPPOSITE[heading] else way
            path.append(snake.step(path[-1], heading))
        way = self.choose(snake, path, heading)
        if way != heading and not turns:
            error = self.random.gauss(0, self.unsteadiness) * snake.ticks_per_second
            key = OPPOSITE[way] if self.random.random() < self.wrong_keys else way
            self.turns.append(Turn(way, now + delay, key, now + delay + round(error)))

    def choose(self, snake: Snake, path: list[Cell], heading: str) -> str:
        """Pick the way on from the end of an imagined path: safe, roomy, near food, straight."""
        self.chart.solid = set(filter(snake.is_blocked, self.chart.solid))
        outlook, delay = Outlook(snake, self.chart), len(path) - 1
        outlook.food = {cell: centre for cell, centre in outlook.food.items() if cell not in path}
        outlook.opens = {cell: move - delay for cell, move in outlook.opens.items()}
        outlook.opens |= {cell: len(snake.body) - age for age, cell in enumerate(reversed(path))}
        threatened = in_the_way_of_others(snake, delay + 1)

        def rating(way: str) -> tuple[float, ...]:
            cell = snake.step(path[-1], way)
            if not snake.on_field(cell) or outlook.opens.get(cell, 0) > 1:
                return (-math.inf,)
            ahead = outlook.prospect(cell, self.enough_room)
            return ahead.room, cell not in threatened, -ahead.food, way == heading

        ways = [way for way in STEPS if way != OPPOSITE[heading]]
        self.random.shuffle(ways)
        return max(ways, key=rating)


class Beginner(Child):
    reaction, unsteadiness, wrong_keys, enough_room = 0.4, 0.07, 0.05, 4


class Practised(Child):
    reaction, unsteadiness, wrong_keys, enough_room = 0.25, 0.04, 0.02, 12


def in_the_way_of_others(snake: Snake, moves: int) -> set[Cell]:
    """Give the cells that rivals and spiked balls cross in so many moves, if they go straight."""
    movers = [(rival.body[0], rival.direction) for rival in snake.rivals]
    movers += [(ball.cell, ball.direction) for ball in getattr(snake, "hazards", [])]
    return {
        (x + far * STEPS[way][0], y + far * STEPS[way][1])
        for (x, y), way in movers
        for far in range(1, moves + 1)
    }


BEGINNER = Bot("beginner", "Beginner", "snake", Beginner)
PRACTISED = Bot("practised", "Practised child", "snake", Practised)


def duel(child: Bot, bot: str) -> str:
    """Play the arena's rounds, changing seats at each seed, and say how they went."""
    wins = bouts = 0
    playing = in_all = 0.0  # seconds
    for seed in range(ROUNDS):
        players: list[str | Bot] = [f"bot:{bot}"] * 2
        players[seed % 2] = child
        round = start("snake", mode="arena", seed=seed, players=players)
        while not round.over:
            round.tick()
        wins += round.winners == [seed % 2]
        bouts += len(round.model.results)
        playing += round.model.seconds
        in_all += round.ticks / round.model.ticks_per_second
    return (
        f"{child.title} against {bot}: {wins} won of {ROUNDS}; "
        f"a bout lasts {playing / bouts:.1f} s, and {playing / in_all:.0%} of a round is play"
    )


def main() -> None:
    for child, bot in [(BEGINNER, "easy"), (PRACTISED, "normal"), (PRACTISED, "hard")]:
        print(duel(child, bot), flush=True)


if __name__ == "__main__":
    main()
