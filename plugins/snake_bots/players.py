"""The three bots. Each rates the moves that do not kill at once, and takes the best."""

import math
from itertools import islice

from launcher import Context, Round, Seat
from plugins.snake import OPPOSITE, STEPS, Cell, Snake

from .chart import Chart
from .outlook import MOST_CELLS, Outlook, as_the_crow_flies, distance, food_and_poison, near_rivals

Ratings = dict[str, tuple[float, ...]]  # by direction. The first number counts most.
WATCHED_CELLS = 120  # around the rivals' heads
ELBOW_ROOM = 7  # squares that a polite bot leaves to a rival's head


class Steering:
    """What the three bots share. Each fills in `rate`."""

    lapses = 0.0  # the share of moves at which it is not looking, and goes straight on

    def __init__(self, context: Context) -> None:
        self.random, self.chart = context.random, Chart()
        self.meals = self.hunger = 0  # hunger: moves since the last meal

    def play(self, round: Round, seat: Seat) -> list[str]:
        """Press one key at most, and only to start or to turn."""
        snake: Snake = round.model.snakes[seat]
        self.chart.survey(snake)
        must_start = snake.context.waiting
        is_still_looking = must_start and not self.chart.is_complete(snake)
        if snake.over or snake.wait or is_still_looking:
            return []
        self.hunger = self.hunger + 1 if snake.meals == self.meals else 0
        self.meals = snake.meals
        if self.random.random() < self.lapses:
            return []
        ways = [way for way in STEPS if way != OPPOSITE[snake.direction]]
        self.random.shuffle(ways)
        cells = {way: snake.step(snake.body[0], way) for way in ways}
        safe_moves = {way: cell for way, cell in cells.items() if not snake.danger(cell)}
        ratings = self.rate(snake, safe_moves)
        best = max(
            ratings, key=lambda way: (ratings[way], way == snake.direction), default=snake.direction
        )
        return [best] if must_start or best != snake.direction else []

    def rate(self, snake: Snake, moves: dict[str, Cell]) -> Ratings:
        """Rate each of these directions, given the cell that it leads to."""
        raise NotImplementedError


class Easy(Steering):
    """A bot that sees one square ahead, and keeps out of its rivals' way."""

    lapses = 0.28

    def rate(self, snake: Snake, moves: dict[str, Cell]) -> Ratings:
        food, poison = food_and_poison(snake)
        rivals = near_rivals(snake)
        food = own_share(snake, rivals, food)
        return {
            way: (
                cell not in poison,
                leeway(rivals, cell),
                -as_the_crow_flies(snake, cell, food),
            )
            for way, cell in moves.items()
        }


class Normal(Steering):
    """A bot that finds the way to food, is content with a little room, and shares the field."""

    lapses = 0.04
    enough_room = 12

    def rate(self, snake: Snake, moves: dict[str, Cell]) -> Ratings:
        outlook, ratings = Outlook(snake, self.chart), Ratings()
        rivals = near_rivals(snake)
        outlook.food = own_share(snake, rivals, outlook.food)
        for way, cell in moves.items():
            ahead = outlook.prospect(cell, self.enough_room)
            room = self.enough_room if ahead.has_way_out else ahead.room
            is_calm = cell not in outlook.warnings, leeway(rivals, cell)
            ratings[way] = cell not in outlook.poison, room, *is_calm, -ahead.food
        return ratings


class Hard(Steering):
    """A bot that keeps a way out, and counts only on ground that it gets to before its rivals."""

    def rate(self, snake: Snake, moves: dict[str, Cell]) -> Ratings:
        outlook, ratings = Outlook(snake, self.chart), Ratings()
        reach = [(rival, cell) for rival in near_rivals(snake) for cell in next_cells(rival)]
        feared = {cell for rival, cell in reach if len(rival.body) >= len(snake.body)}
        starts = [cell for _rival, cell in reach]
        lost = dict(islice(outlook.spread(starts), WATCHED_CELLS))
        # So as not to go round one safe loop for ever, it wanders when hungry, and at last dares.
        laps = 0 if snake.rivals else self.hunger / (snake.width * snake.height)
        wanders = laps > 1 and self.random.random() < 0.2
        enough = min(len(snake.body) + 4, MOST_CELLS) if lost else MOST_CELLS
        for way, cell in moves.items():
            ahead = outlook.prospect(cell, enough)
            room = enough if ahead.has_way_out or laps > 4 else ahead.room
            own_room = 0
            if lost:
                ahead = outlook.prospect(cell, min(2 * len(snake.body) + 20, 80), lost)
                own_room = ahead.room
            food = self.random.random() if wanders else ahead.food
            is_calm = cell not in feared, cell not in outlook.warnings
            ratings[way] = cell not in outlook.poison, room, *is_calm, own_room, -food
        return ratings


def from_rivals(rivals: list[Snake], cell: Cell) -> float:
    """Count the squares from a cell to the nearest head of a rival."""
    return min([distance(cell, rival.body[0]) for rival in rivals], default=math.inf)


def leeway(rivals: list[Snake], cell: Cell) -> float:
    """Say how much room a move leaves to the rivals. More than `ELBOW_ROOM` is no better."""
    return min(from_rivals(rivals, cell), ELBOW_ROOM)


def own_share(snake: Snake, rivals: list[Snake], food: dict[Cell, Cell]) -> dict[Cell, Cell]:
    """Keep the food that no rival is nearer to."""
    head = snake.body[0]
    return {cell: food[cell] for cell in food if distance(head, cell) < from_rivals(rivals, cell)}


def next_cells(snake: Snake) -> list[Cell]:
    """List the cells that a snake can enter at its next move, and live."""
    cells = [snake.step(snake.body[0], way) for way in STEPS]
    return [cell for cell in cells if not snake.danger(cell)]
