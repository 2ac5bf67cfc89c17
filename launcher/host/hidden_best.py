"""A player's best that seems to be gone, because the switches or the settings have changed."""

from collections.abc import Sequence
from typing import NamedTuple

from launcher.contract.translation import _
from launcher.loading.catalog import Catalog
from launcher.storage.history.history import History
from launcher.storage.history.score_tables import ScoreTable, TableKey


class HiddenBest(NamedTuple):
    """A best under other rules: "42", and "without Lives"."""

    score: str
    rules: str

    def __str__(self) -> str:
        return _("Best {rules}: {score}").format(rules=self.rules, score=self.score)


def hidden_best(
    catalog: Catalog, history: History, player: str, key: TableKey, tables: Sequence[ScoreTable]
) -> HiddenBest | None:
    """Find the player's best in this mode and level, if it was made under other rules than `key`.

    The `tables` must all rank alike. Of equal scores, the one under these rules hides the others.
    """
    alike = [table for table in tables if key.is_same_kind_of_round(table.key)]
    scores = {table: entry.score for table in alike if (entry := history.best(table.id, player))}

    def place(table: ScoreTable) -> tuple[int, bool]:
        return scores[table] if table.lowest_wins else -scores[table], not key.fits(table.key)

    best = min(scores, key=place, default=None)
    if best is None or key.fits(best.key):
        return None
    return HiddenBest(best.format(scores[best]), _difference(catalog, key, best.key))


def _difference(catalog: Catalog, now: TableKey, then: TableKey) -> str:
    """Say in a few words how the rules were then, beside what they are now."""
    switched = now.extensions.keys() ^ then.extensions.keys()
    if not switched:
        return _("with other settings")
    if len(switched) > 1:
        return _("with other extensions") if then.extensions else _("without extensions")
    (name,) = switched
    part = catalog.parts.get(name)
    words = _("with {name}") if name in then.extensions else _("without {name}")
    return words.format(name=part.translate(part.title) if part else name)
