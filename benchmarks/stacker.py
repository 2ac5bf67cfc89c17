"""A simulated Tetris player, and how the bots fare against it in versus.

python -m benchmarks.stacker [BOT...] [--rounds 100] [--first-seed 1000]
"""

import argparse
from collections import Counter
from itertools import pairwise

import launcher
from launcher import Bot, Round, Seat
from plugins.tetris import placements

TICKS_A_PIECE = 30  # two pieces a second
CLEAR_COSTS = [0, 15, 12, 5, -40]  # by lines: it saves up for a Tetris


def cost(columns: list[int], cells: list[tuple[int, int]], waiting: int) -> float:
    """Say how bad a place is. Bit y of a column is its block in row y."""
    columns = columns.copy()
    for x, y in cells:
        columns[x] |= 1 << y
    rows = sorted({y for _x, y in cells}, reverse=True)
    full = [y for y in rows if all(column >> y & 1 for column in columns)]
    for y in full:
        columns = [column >> (y + 1) << y | column % (1 << y) for column in columns]
    heights = [column.bit_length() for column in columns]
    holes = sum(heights) - sum(column.bit_count() for column in columns)
    danger = max(0, max(heights) + waiting - 8)
    heights.remove(min(heights))  # the well
    bumps = sum(abs(a - b) * (3 + abs(a - b)) for a, b in pairwise(heights))
    return CLEAR_COSTS[len(full)] + 3 * (rows[0] + rows[-1]) + 50 * holes + bumps + danger**2


def stack_plainly(round: Round, seat: Seat) -> list[str]:
    """Stack flat, hold, and keep a well for Tetrises. Never spin, and never slip.

    All the keys of a piece come in one tick, so no speed of fall gets in the way.
    """
    if round.ticks % TICKS_A_PIECE != TICKS_A_PIECE - 1:
        return []
    field = round.model.field_of(seat)
    if field.over:
        return []
    columns, waiting = [0] * field.width, sum(field.waiting)
    for x, y, _color in field.grille.remplies():
        columns[x] |= 1 << y
    places = placements(field, hold=True)
    return min(places, key=lambda place: cost(columns, place.cells, waiting)).actions


STACKER = Bot("stacker", "Plain stacker", "tetris", stack_plainly)


def play(name: str, seat: int, seed: int) -> Counter[str]:
    """Play one round with a bot in this seat, and count what it did in the last bout."""
    players: list[str | Bot] = [STACKER]
    players.insert(seat, f"bot:{name}")
    round = launcher.start("tetris", mode="versus", seed=seed, players=players)
    round.resume()
    while not round.over:
        round.tick(60)
    field = round.model.field_of(seat)
    counts = Counter(pieces=field.pieces, ticks=field.ticks, sent=field.sent)
    counts["spins"] = field.tally.spins
    counts[f"won in seat {seat}"] = sum(winner.number == seat for winner in round.winners)
    return counts


def report(name: str, seeds: range) -> str:
    """Play a round for each seed. The bot changes seats from one to the next."""
    total = sum((play(name, seed % 2, seed) for seed in seeds), Counter[str]())
    left, right, minutes = total["won in seat 0"], total["won in seat 1"], total["ticks"] / 3600
    return (
        f"{name} wins {left + right} of {len(seeds)} ({left} on the left, {right} on the right); "
        f"{total['pieces'] / minutes / 60:.1f} pieces a second; "
        f"{total['sent'] / minutes:.0f} rows and {total['spins'] / minutes:.1f} T-spins a minute"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Play Tetris bots against a plain stacker.")
    parser.add_argument("bots", nargs="*", default=["hard", "expert"])
    parser.add_argument("--rounds", type=int, default=100)
    parser.add_argument("--first-seed", type=int, default=1000)
    options = parser.parse_args()
    for name in options.bots:
        print(report(name, range(options.first_seed, options.first_seed + options.rounds)))
