"""What is counted during a round, and how the end screen says it."""

from collections import Counter
from dataclasses import dataclass, field

from launcher import Ranking, _, format_number

from .scoring import Clear

SPLITS = 4  # in a sprint


@dataclass
class Tally:
    """The figures of one field."""

    best_splits: list[int]
    split_lines: int
    splits: list[int] = field(default_factory=list)  # milliseconds, every `split_lines`
    clears: Counter[int] = field(default_factory=Counter)  # by lines; T-spins are apart
    spins: int = 0
    back_to_backs: int = 0
    keys: int = 0
    faults: int = 0  # of finesse

    def count(self, clear: Clear) -> None:
        self.back_to_backs += clear.back_to_back
        if clear.spin:
            self.spins += 1
        else:
            self.clears[clear.lines] += 1

    def gap(self, index: int) -> str:
        """Write how far behind the best a split is, as in "+1.25". Empty if there is no best."""
        if index >= len(self.best_splits):
            return ""
        seconds = (self.splits[index] - self.best_splits[index]) / 1000
        return ("-" if seconds < 0 else "+") + format_number(abs(seconds), 2)

    def stats(self, pieces: int, pace: str) -> dict[str, object]:
        stats: dict[str, object] = {}
        for index, split in enumerate(self.splits):
            time, gap = Ranking(unit="ms").format(split), self.gap(index)
            label = _("{count} lines").format(count=self.split_lines * (index + 1))
            stats[label] = f"{time} ({gap})" if gap else time
        return stats | {
            _("Pieces"): pieces,
            _("Pieces a second"): pace,
            _("Keys a piece"): format_number(self.keys / max(1, pieces), 2),
            _("Finesse faults"): self.faults,
            _("Singles"): self.clears[1],
            _("Doubles / triples"): f"{self.clears[2]} / {self.clears[3]}",
            _("Tetrises"): self.clears[4],
        }
