"""Plays matches with the bots in this very process, for a worker that can start no other."""

import sys
from collections import defaultdict
from collections.abc import Generator, Sequence

from launcher.kit.tournament.contestant import Contestant
from launcher.kit.tournament.matches import Match, Outcome
from launcher.kit.tournament.referee import Referee, Side
from launcher.loading.catalog import Catalog
from launcher.loading.modules import forget


def play_here(
    catalog: Catalog, matches: Sequence[Match]
) -> Generator[tuple[Match, Outcome], None, None]:
    """Give each match with its outcome. A bot that ends its process ends this one."""
    for match in matches:
        yield match, _outcome_of(catalog, match)


def _outcome_of(catalog: Catalog, match: Match) -> Outcome:
    """Play a match. The bot has modules of its own, which are thrown away afterwards."""
    modules = dict(sys.modules)
    contestants: dict[Side, Contestant] = defaultdict(lambda: Contestant(catalog, catalog))
    dialogue = Referee(catalog, match).judge()
    try:
        questions = next(dialogue)
        while True:
            answers = {side: contestants[side].answer(asked) for side, asked in questions.items()}
            questions = dialogue.send(answers)
    except StopIteration as end:
        outcome: Outcome = end.value
        return outcome
    finally:
        forget("plugins")
        sys.modules.update(modules)
