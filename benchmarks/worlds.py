"""How the simulated children fare in Snake's Worlds: `python -m benchmarks.worlds`."""

from statistics import median

from benchmarks.children import BEGINNER, PRACTISED
from launcher import Bot, Level, Player, Round, start
from launcher.host.progress import stars_for
from plugins.snake_modes.level_files import levels

LEVELS = levels(Player("Child"))
FIRST_SEED = 1000  # the speeds were chosen on lower ones
TRIES_AT_LEVEL_4 = 100
SITTINGS, TRIES_A_SITTING, PATIENCE = 10, 40, 3  # a child skips after so many losses
MOST_TICKS = 600
RULES = [("normal", 0), ("slow", 2)]  # the speed and the skips: those of 2.0, then today's


def attempt(child: Bot, level: Level, speed: str, seed: int) -> int:
    """Play a level once, and count the stars."""
    settings = {"snake_worlds.speed": speed}
    round: Round = start(
        "snake", mode="worlds", level=level.name, settings=settings, seed=seed, players=[child]
    )
    while not round.over and round.ticks < MOST_TICKS:
        round.tick()
    return stars_for(level, round.score, lowest_wins=True) if round.model.won else 0


def sitting(child: Bot, speed: str, skips: int, seed: int) -> dict[int, int]:
    """Play on from level 1. Gives the stars of each level that was won, by its number."""
    stars: dict[int, int] = {}
    number, losses = 1, 0
    for turn in range(TRIES_A_SITTING):
        if earned := attempt(child, LEVELS[number - 1], speed, seed + turn):
            stars[number] = earned
        losses += 1
        furthest_open = max(stars, default=0) + 1 + skips
        if earned or (losses >= PATIENCE and number < furthest_open):
            number, losses = number + 1, 0
        if number > len(LEVELS):
            break
    return stars


def main() -> None:
    for child in (BEGINNER, PRACTISED):
        for speed, skips in RULES:
            seeds = range(FIRST_SEED, FIRST_SEED + TRIES_AT_LEVEL_4)
            wins = sum(attempt(child, LEVELS[3], speed, seed) > 0 for seed in seeds)
            ends = [sitting(child, speed, skips, FIRST_SEED * (2 + n)) for n in range(SITTINGS)]
            print(
                f"{child.title}, {speed}, {skips} skips: level 4 won {wins} times in {len(seeds)};",
                f"after {TRIES_A_SITTING} tries, the median of {SITTINGS} sittings:",
                f"{median(map(len, ends))} levels won,",
                f"as far as {median(max(end, default=0) for end in ends)},",
                f"{median(sum(end.values()) for end in ends)} stars",
                flush=True,
            )


if __name__ == "__main__":
    main()
