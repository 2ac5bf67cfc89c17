"""The falling piece: how keys and gravity move a Bloc in a Grille, until it locks."""

from launcher import Context, Model

from .bloc import Bloc
from .finesse import fewest_keys, footprint
from .grille import Grille
from .scoring import HARD_DROP, SOFT_DROP
from .settings import Settings
from .timing import FASTEST_ROWS, ROW, AutoShift, gravity, to_ticks

SIDES = {"left": -1, "right": 1}
INSTANT = 0  # as the value of the `soft_drop` or the `arr` setting
CHARGE = "charge "  # "charge 12": the latest side key was held for 12 ticks of the countdown


def charge_action(action: str, seconds: float) -> str | None:
    """The action that tells how long a side key was held in a countdown. None for other keys."""
    return f"{CHARGE}{to_ticks(round(seconds * 1000))}" if action in SIDES else None


class Falling(Model):
    grille: Grille
    width: int
    height: int  # without the hidden rows
    quarter_turns: tuple[int, ...]  # that the rules allow: 1 is right, -1 is left

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.settings: Settings = context.settings
        self.auto_shift = AutoShift(self.settings.das, self.settings.arr)
        self.soft_dropping = False

    # Tetris fills in the first three, and each rule set the next four.

    @property
    def level(self) -> int:
        raise NotImplementedError

    def earn(self, points: int) -> None:
        raise NotImplementedError

    def lock(self) -> None:
        raise NotImplementedError

    def new_bloc(self, kind: str) -> Bloc:
        """A piece where it enters the field."""
        raise NotImplementedError

    def spin(self, bloc: Bloc, state: int) -> None:
        """A quarter turn to the right, whatever is in the way."""
        raise NotImplementedError

    def try_turn(self, bloc: Bloc, kind: str, state: int, way: int) -> bool:
        """Turn any piece as a key would, by `way` quarters to the right. Whether it had room."""
        raise NotImplementedError

    def lock_ticks(self) -> int:
        """How long a piece may rest on the ground."""
        raise NotImplementedError

    def spawn(self, kind: str) -> None:
        self.kind, self.bloc = kind, self.new_bloc(kind)
        self._part_of_row = 0  # fallen so far, out of ROW
        self.resting = 0  # ticks spent on the ground
        self.dropped = 0  # rows of hard drop
        self.keys_used = ["soft_drop"] if self.soft_dropping else []
        if not self.grille.accepte(self.bloc.cases()):
            self.end()

    def act(self, action: str) -> None:
        if action in SIDES:
            self.auto_shift.press(SIDES[action])
            self.shift(SIDES[action])
        elif action == "soft_drop":
            self.soft_dropping, self._part_of_row = True, 0
            rows = self.height if self.settings.soft_drop == INSTANT else 1
            self.earn(SOFT_DROP * self.fall(rows))
        elif action == "hard_drop":
            self.dropped = self.fall(self.grille.getHauteur())
            self.earn(HARD_DROP * self.dropped)
            self.lock()

    def charge(self, action: str) -> None:
        """Shorten the first delay of a held side key, by the ticks of a `charge_action`."""
        ticks = action.removeprefix(CHARGE)
        if ticks.isdecimal():
            self.auto_shift.charge(int(ticks))

    def release(self, action: str) -> None:
        if action in SIDES:
            self.auto_shift.release(SIDES[action])
        elif action == "soft_drop":
            self.soft_dropping = False

    def drift(self) -> None:
        """One tick of held keys and of gravity."""
        if direction := self.auto_shift.tick():
            self.shift(direction, self.width if self.settings.arr == INSTANT else 1)
        if not self.over:
            self._apply_gravity()

    def _apply_gravity(self) -> None:
        if self.on_ground():
            self._part_of_row = 0
            self.resting += 1
            if self.resting >= self.lock_ticks():
                self.lock()
            return
        speed = gravity(self.level)
        if self.soft_dropping and self.settings.soft_drop == INSTANT:
            speed = ROW * self.grille.getHauteur()
        elif self.soft_dropping:
            speed *= self.settings.soft_drop
        rows, self._part_of_row = divmod(self._part_of_row + speed, ROW)
        if rows:
            fallen = self.fall(rows)
            if self.soft_dropping:
                self.earn(SOFT_DROP * fallen)

    def rows_fallen_in(self, ticks: int) -> int:
        """With no key held, and nothing in the way."""
        return gravity(self.level) * ticks // ROW

    def on_ground(self) -> bool:
        return not self.grille.accepte(self.bloc.cases(), 0, -1)

    def shift(self, direction: int, most: int = 1) -> bool:
        """Move sideways by up to `most` columns. Whether the piece moved."""
        cells, dx = self.bloc.cases(), 0
        while abs(dx) < most and self.grille.accepte(cells, dx + direction):
            dx += direction
            if gravity(self.level) >= FASTEST_ROWS * ROW and self.grille.accepte(cells, dx, -1):
                break  # at full speed a piece drops into the first hole
        if dx:
            self.bloc.translate(dx, 0)
            self.context.sound("move")
        return dx != 0

    def fall(self, most: int) -> int:
        """Move down by up to `most` rows. How many it was."""
        rows = min(most, self.grille.chute(self.bloc.cases()))
        self.bloc.translate(0, -rows)
        return rows

    def wasted_keys(self) -> bool:
        """A finesse fault. A soft drop excuses it: a tuck or a spin takes more keys."""
        keys = len(self.keys_used) - self.keys_used.count("hard_drop")
        if not keys or "soft_drop" in self.keys_used:
            return False
        bloc, states = self.new_bloc(self.kind), []
        for state in range(4):
            states.append(tuple(bloc.cases()))
            self.spin(bloc, state)
        fewest = fewest_keys(tuple(states), self.quarter_turns, self.width)
        return keys > fewest.get(footprint(self.bloc.cases()), keys)
