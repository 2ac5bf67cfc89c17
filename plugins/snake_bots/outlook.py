"""What lies ahead of a snake: food, room, and a way out."""

import math
from collections.abc import Iterator, Mapping, Set
from dataclasses import dataclass

from plugins.snake import Cell, Snake

from .chart import Chart

MOST_CELLS = 280  # in one search. This, and no clock, is what keeps a decision short.
WATCHED_RIVALS = 3  # the nearest: a bot that minded a whole crowd would be slow
FAR = 1000  # moves: further than anything that a search finds


@dataclass
class Prospect:
    """What a search from one cell has found."""

    room: int  # the cells that were found, up to as many as were asked for
    food: float  # moves to the nearest
    has_way_out: bool  # it gets to where its own body was, and can follow that for ever


class Outlook:
    """The field as one snake sees it at one move."""

    def __init__(self, snake: Snake, chart: Chart) -> None:
        self.snake, self.chart = snake, chart
        self.food, self.poison = food_and_poison(snake)
        self.warnings = snake.warnings
        self.own = set(snake.body)
        self.opens: dict[Cell, float] = {}  # the first move at which a cell can be entered
        for living in [snake, *snake.rivals]:
            delay = living.growth + living.wait * living.ticks_per_second
            for from_tail, cell in enumerate(reversed(living.body), 1):
                self.opens[cell] = delay + from_tail
        self.opens |= dict.fromkeys([*chart.solid, *self.poison, *self.warnings], math.inf)

    def spread(
        self, starts: list[Cell], lost: Mapping[Cell, int] | None = None, late: int = 0
    ) -> Iterator[tuple[Cell, int]]:
        """Yield the cells that can be reached, nearest first, with the move that gets there.

        `lost` has the move from which a cell is a rival's. Tails leave `late` moves later.
        """
        exits, opens = self.chart.exits, self.opens
        seen, queue = set(starts), [(cell, 1) for cell in starts]
        for count, (cell, move) in enumerate(queue):
            if count == MOST_CELLS:
                return
            yield cell, move
            for ahead in exits.get(cell) or self.chart.guess_exits(cell, self.snake):
                if ahead in seen or (ahead in opens and opens[ahead] + late > move + 1):
                    continue
                seen.add(ahead)
                if not lost or lost.get(ahead, FAR) > move + 1:
                    queue.append((ahead, move + 1))

    def prospect(
        self, start: Cell, enough: int, lost: Mapping[Cell, int] | None = None
    ) -> Prospect:
        """Search from a cell, until food is found, and also `enough` room or a way out."""
        late = sum(item.growth for item in self.snake.items if start in item.covers)
        room, food, has_way_out = 0, FAR, False
        for cell, move in self.spread([start], lost, late):
            room += 1
            if cell in self.food and food == FAR:
                food = move
            has_way_out = has_way_out or cell in self.own
            is_safe = room >= enough or (has_way_out and not lost)
            if food < FAR and is_safe:
                break
        to_food = food if food < FAR else FAR + as_the_crow_flies(self.snake, start, self.food)
        return Prospect(min(room, enough), to_food, has_way_out)


def near_rivals(snake: Snake) -> list[Snake]:
    """List the rivals that a bot watches, in the order of their seats."""
    by_distance = sorted(snake.rivals, key=lambda rival: distance(rival.body[0], snake.body[0]))
    return sorted(by_distance[:WATCHED_RIVALS], key=lambda rival: rival.seat.number)


def distance(start: Cell, end: Cell) -> int:
    """Count the moves from one cell to another, if nothing were in the way."""
    return abs(start[0] - end[0]) + abs(start[1] - end[1])


def food_and_poison(snake: Snake) -> tuple[dict[Cell, Cell], set[Cell]]:
    """Give the cells to go for, each with the centre of its item, and those to keep off."""
    wanted = [item for item in snake.items if not item.deadly and item.kind != "shrink_bonus"]
    poison = {cell for item in snake.items if item.deadly for cell in item.covers}
    return {cell: item.cell for item in wanted for cell in item.covers}, poison


def as_the_crow_flies(snake: Snake, start: Cell, food: dict[Cell, Cell]) -> float:
    """Count the moves to the nearest food, or else to the middle, if nothing were in the way."""
    middle = snake.width / 2 - 0.5, snake.height / 2 - 0.5
    goals: Set[tuple[float, float]] = set(food.values()) or {middle}
    return min(abs(start[0] - x) + abs(start[1] - y) for x, y in goals)
