"""A bot that plays Snake through `launcher.start`.

python main.py --plugins-dir examples snake-bot
"""

from collections import deque

import click

import launcher
from plugins.snake import STEPS, Cell, Snake


def prospects(game: Snake, start: Cell) -> tuple[int, int]:
    """Rate a cell: by the room from there, up to what the snake needs, then the nearest disc."""
    food = {cell for item in game.items for cell in item.covers}
    distances, queue = {start: 0}, deque([start])
    while queue:
        x, y = cell = queue.popleft()
        for neighbour in [(x + dx, y + dy) for dx, dy in STEPS.values()]:
            if neighbour not in distances and not game.danger(neighbour):
                distances[neighbour] = distances[cell] + 1
                queue.append(neighbour)
    nearest = min((distances[cell] for cell in food if cell in distances), default=len(distances))
    return min(len(distances), 2 * len(game.body)), -nearest


def play(seed: int, ticks: int) -> launcher.Round:
    round = launcher.start("snake", seed=seed)
    round.resume()
    while not round.over and round.ticks < ticks:
        x, y = round.model.body[0]
        ahead = {action: (x + dx, y + dy) for action, (dx, dy) in STEPS.items()}
        safe = [action for action in ahead if not round.model.danger(ahead[action])]
        best = max(safe, key=lambda action: prospects(round.model, ahead[action]), default="up")
        round.press(best)
        round.release(best)
        round.tick()
    return round


@click.command("snake-bot")
@click.option("--seed", default=0)
@click.option("--ticks", default=600)
def snake_bot(seed: int, ticks: int) -> None:
    """Let a bot play Snake, and print its score."""
    click.echo(play(seed, ticks).score)


@launcher.hookimpl
def borne_commands() -> list[click.Command]:
    return [snake_bot]
