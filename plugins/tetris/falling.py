"""The falling piece: how keys and gravity move a Bloc in a Grille, until it locks."""

from functools import cache

from launcher import Context, Model

from .bloc import Bloc
from .finesse import Cells, Footprint, fewest_keys, footprint
from .grille import Grille
from .scoring import HARD_DROP, SOFT_DROP
from .settings import Settings
from .srs import HALF_TURN
from .timing import FASTEST_ROWS, ROW, AutoShift, gravity, to_ticks

SIDES = {"left": -1, "right": 1}
TURNS = {"rotate_cw": 1, "rotate_ccw": -1, "rotate_half": HALF_TURN}  # quarters to the right
INSTANT = 0  # as the value of the `soft_drop` or the `arr` setting
CHARGE = "charge "  # "charge 12": the latest side key was held for 12 ticks of the countdown


def charge_action(action: str, seconds: float) -> str | None:
    """Give the action that tells how long a side key was held in a countdown, or else None."""
    return f"{CHARGE}{to_ticks(round(seconds * 1000))}" if action in SIDES else None


class Falling(Model):
    """The half of `Tetris` that moves the piece."""

    grille: Grille
    width: int
    height: int  # without the hidden rows
    quarter_turns: tuple[int, ...]  # that the rules allow: 1 is right, -1 is left

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.settings: Settings = context.settings
        self.auto_shift = AutoShift(self.settings.das, self.settings.arr)
        self.soft_dropping = False

    # Tetris fills in the first four, and each rule set the others.

    @property
    def level(self) -> int:
        raise NotImplementedError

    def earn(self, points: int) -> None:
        raise NotImplementedError

    def hold(self) -> None:
        raise NotImplementedError

    def lock(self) -> None:
        raise NotImplementedError

    @staticmethod
    def entering_bloc(kind: str, width: int, height: int) -> Bloc:
        """Make a piece, where it enters a field of this size."""
        raise NotImplementedError

    @staticmethod
    def spin(bloc: Bloc, kind: str, state: int) -> None:
        """Give a piece a quarter turn to the right, whatever is in the way."""
        raise NotImplementedError

    def try_turn(self, bloc: Bloc, kind: str, state: int, way: int) -> bool:
        """Turn a piece as a key would, by `way` quarters to the right. Say whether it had room."""
        raise NotImplementedError

    def turn(self, way: int) -> None:
        """Turn the falling piece, if it has room."""
        raise NotImplementedError

    def after_shift(self) -> None:
        """Take note that the piece has moved sideways."""

    def after_fall(self) -> None:
        """Take note that the piece has moved down."""

    def lock_ticks(self) -> int:
        """Say how long a piece may rest on the ground."""
        raise NotImplementedError

    # The rest is the same for both rule sets.

    def new_bloc(self, kind: str) -> Bloc:
        return self.entering_bloc(kind, self.width, self.height)

    def spawn(self, kind: str) -> None:
        """Bring a new piece in. If it has no room, the round is lost."""
        self.kind, self.bloc = kind, self.new_bloc(kind)
        self._part_of_row = 0  # fallen so far, out of ROW
        self.resting = 0  # ticks spent on the ground
        self.dropped = 0  # rows of hard drop
        self.keys_used = ["soft_drop"] if self.soft_dropping else []
        if not self.grille.accepteBloc(self.bloc):
            self.end()

    def act(self, action: str) -> None:
        """Do what a key does when it goes down."""
        if action in SIDES:
            self.auto_shift.press(SIDES[action])
            self.shift(SIDES[action])
        elif action in TURNS:
            self.turn(TURNS[action])
        elif action == "hold":
            self.hold()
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
        """Move the piece for one tick, by the keys that are held and by gravity."""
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
        """Say how far a piece falls in so many ticks, with no key held and nothing in the way."""
        return gravity(self.level) * ticks // ROW

    def on_ground(self) -> bool:
        return not self.grille.accepteBloc(self.bloc, 0, -1)

    def shift(self, direction: int, most: int = 1) -> None:
        """Move the piece sideways, by up to `most` columns."""
        dx = 0
        while self.grille.accepteBloc(self.bloc, dx + direction):
            dx += direction
            if abs(dx) == most or self._drops_in(dx):
                break
        if dx:
            self.bloc.translate(dx, 0)
            self.context.sound("move")
            self.after_shift()

    def _drops_in(self, dx: int) -> bool:
        """Whether the piece, so shifted, is over a hole and falls too fast to pass it."""
        is_at_full_speed = gravity(self.level) >= FASTEST_ROWS * ROW
        return is_at_full_speed and self.grille.accepteBloc(self.bloc, dx, -1)

    def fall(self, most: int) -> int:
        """Move the piece down by up to `most` rows, and say how many it was."""
        rows = min(most, self.grille.chute(self.bloc.cases()))
        if rows:
            self.bloc.translate(0, -rows)
            self.after_fall()
        return rows

    def has_wasted_keys(self, cells: Cells) -> bool:
        """Whether fewer keys lead to these cells. A soft drop is excused: a tuck takes more."""
        keys = len(self.keys_used) - self.keys_used.count("hard_drop")
        if not keys or "soft_drop" in self.keys_used:
            return False
        return keys > self._fewest_keys(self.kind, self.width).get(footprint(cells), keys)

    @classmethod
    @cache  # it is asked at each lock
    def _fewest_keys(cls, kind: str, width: int) -> dict[Footprint, int]:
        """Count the fewest keys to each footprint of a piece, under these rules."""
        bloc = cls.entering_bloc(kind, width, 0)
        states: list[Cells] = []
        for state in range(4):
            states.append(bloc.cases())
            cls.spin(bloc, kind, state)
        return fewest_keys(states, cls.quarter_turns, width)
