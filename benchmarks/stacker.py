"""A simulated Tetris player, and how the bots fare against it in versus.

python -m benchmarks.stacker [BOT...] [--rounds 100] [--first-seed 1000]
"""

import argparse
from collections import Counter

import launcher
from launcher import Bot, Round, Seat
from plugins.tetris import placements
from plugins.tetris_bots.stack import Stack

TICKS_A_PIECE = 30  # two pieces a second


def stack_plainly(round: Round, seat: Seat) -> list[str]:
    """Stack flat, hold, and keep a well for Tetrises. Never spin, and never slip.

    All the keys of a piece come in one tick, so no speed of fall gets in the way.
    """
    if round.ticks % TICKS_A_PIECE != TICKS_A_PIECE - 1:
        return []
    field = round.model.field_of(seat)
    if field.over:
        return []
    stack = Stack(field)
    places = placements(field, hold=True)
    return min(places, key=lambda place: stack.cost(place.cells, keeps_well=True)).actions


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
