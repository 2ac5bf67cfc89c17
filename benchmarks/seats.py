"""Whether a seat has an edge in Tetris versus, where `normal` plays against itself.

python -m benchmarks.seats FIRST_SEED ROUNDS
"""

import sys
from collections import Counter

import launcher


def winners(seed: int) -> list[int]:
    round = launcher.start("tetris", mode="versus", seed=seed, players=["bot:normal"] * 2)
    while not round.over:
        round.tick(60)
    return [seat.number for seat in round.winners]


if __name__ == "__main__":
    first_seed, rounds = map(int, sys.argv[1:])
    seeds = range(first_seed, first_seed + rounds)
    wins = Counter(seat for seed in seeds for seat in winners(seed))
    print(f"Left seat: {wins[0]}; right seat: {wins[1]}; draws: {rounds - wins.total()}")
