"""A puzzle: modern rules, a fixed queue, no hold, and all the time to think."""

from launcher import Context, _, ngettext

from .grille import Grille
from .modern import MOVES_PER_ROW, Modern
from .puzzle_files import read_plan
from .scoring import Clear
from .starting_grid import field_from

LOWEST_FIELD, FREE_ROWS = 12, 6


class Puzzle(Modern):
    """A field whose grid, pieces and goal come from a puzzle's text."""

    unused_actions = frozenset({"hold"})

    def __init__(self, context: Context) -> None:
        self.plan = read_plan(str(context.setup), "setup")
        self._last_t = Clear(0)  # what the latest T has done
        super().__init__(context)

    def new_field(self) -> Grille:
        rows, width = self.plan.rows, len(self.plan.rows[0])
        rows = ["." * width] * max(FREE_ROWS, LOWEST_FIELD - len(rows)) + rows
        return field_from("\n".join([f"{width} {len(rows)}", *rows]))

    def take_next(self) -> str:
        if not self.pieces:
            self.queue.extend(self.plan.pieces)
        return self.queue.popleft()

    def has_won(self, clear: Clear) -> bool:
        if self.plan.goal == "t-spin":
            return clear.spin == "full" and clear.lines == self.plan.lines
        return clear.perfect if self.plan.goal == "empty" else self.lines >= self.plan.lines

    def judge(self, lines: int) -> Clear:
        clear = super().judge(lines)
        if self.kind == "T":
            self._last_t = clear
        return clear

    def stats(self) -> dict[str, object]:
        has_failed = self.over and not self.won
        return {_("Not solved"): self.why_failed()} if has_failed else super().stats()

    def why_failed(self) -> str:
        """Say what was missing for the goal."""
        if self.pieces < len(self.plan.pieces):
            return _("the stack has reached the top.")
        if self.plan.goal == "t-spin":
            return self._why_no_spin()
        if self.plan.goal == "empty":
            count = len(self.grille.remplies())
            words = ngettext(
                "no more pieces, and {count} block is left.",
                "no more pieces, and {count} blocks are left.",
                count,
            )
        else:
            count = self.plan.lines - self.lines
            words = ngettext(
                "no more pieces, and {count} line to go.",
                "no more pieces, and {count} lines to go.",
                count,
            )
        return words.format(count=count)

    def _why_no_spin(self) -> str:
        if not self._last_t.spin:
            return _("no T-spin. The T must turn into its slot, as its last move.")
        if self._last_t.spin == "mini":
            return _("only a mini T-spin. The T must point between two blocks.")
        words = ngettext(
            "the T-spin cleared {count} line, not {goal}.",
            "the T-spin cleared {count} lines, not {goal}.",
            self._last_t.lines,
        )
        return words.format(count=self._last_t.lines, goal=self.plan.lines)

    def tops_out(self, rows: list[int]) -> bool:
        return not self.queue or super().tops_out(rows)

    def rows_fallen_in(self, ticks: int) -> int:
        return 0

    def _apply_gravity(self) -> None:
        """A piece comes down only when asked to, and only a hard drop locks it."""
        if self.soft_dropping and not self.on_ground():
            super()._apply_gravity()

    def _put_off_lock(self) -> None:
        self.moves_left = MOVES_PER_ROW
