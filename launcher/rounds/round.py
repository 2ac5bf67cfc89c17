"""One round of a game. The window, tests, bots and replays all drive this object."""

import inspect
import warnings
from collections import deque
from random import Random
from typing import Any, Protocol

import msgspec
from msgspec.structs import replace

from launcher.contract.drawing.canvas import Canvas
from launcher.contract.drawing.moment import Moment
from launcher.contract.model import Context, Model, Mouse
from launcher.contract.player import Player
from launcher.contract.record import (
    AnyInput,
    MouseButton,
    Move,
    Pointer,
    PointerUp,
    Press,
    Record,
    Release,
    Result,
    Typed,
)
from launcher.contract.seat import Seat
from launcher.contract.translation import _, format_number
from launcher.rounds.calls import drawn_by, new_context, new_table, viewer_of
from launcher.rounds.copying import copied
from launcher.rounds.faults import Fault, as_json
from launcher.rounds.lineup import Lineup
from launcher.rounds.wiring import Hooks, connect, new_manager, new_rules

SOUNDS_KEPT = 16  # without a window, nobody takes them


def run_finish(round: "Round", player: Player) -> None:
    if round.game.finish and (summary := round.game.finish(round.model, player)) is not None:
        round.context.summary = summary


def button_actions(frame: Canvas) -> list[str]:
    pairs = [(shape.action, shape.secondary_action) for shape in frame.shapes]
    return [action for pair in pairs for action in pair if action]


def first_word(action: str) -> str:
    return str(action).partition(" ")[0]


def overrides(round: "Round", method: str) -> bool:
    """Whether the model has this method of its own, and so cares for that kind of input."""
    return getattr(type(round.model), method) is not getattr(Model, method)


class Movers(Protocol):
    """What a round needs of its bots."""

    thinking: bool
    moving: Seat | None
    seconds: float

    def due(self) -> list[Seat]: ...

    def press(self) -> None: ...

    def release(self) -> None: ...


class Round:
    def __init__(self, lineup: Lineup, seed: int, setup: object, player: str) -> None:
        game = self.game = lineup.game
        self.lineup, self.seed, self.player = lineup, seed, player
        self.ticks = 0
        mode = lineup.mode
        waits = mode.starts_paused if mode else None
        self.paused = game.starts_paused if waits is None else waits
        self.inputs: list[AnyInput] = []
        self.sounds: deque[str] = deque(maxlen=SOUNDS_KEPT)
        # Through JSON even the first time, as in a replay.
        self._setup = as_json(setup, "prepare()", game.prepare)
        self.table = new_table(lineup, player)
        self.bots: Movers | None = None
        self._mouse = self.table.mouse or Mouse(0, 0)
        self._drags: dict[str, Pointer] = {}  # by button
        self._known_actions = {action for part in lineup.parts for action in part.controls}
        self.extensions: dict[str, Any] = {}
        manager, ruled = (
            new_manager(game.hookspecs),
            [one for one in lineup.extensions if one.rules],
        )
        self._relay = manager.hook
        self._hook = Hooks(self._relay, self.extensions) if ruled else self._relay
        for one in ruled:
            self.extensions[one.name] = new_rules(one.rules, self._context(one.name, "extension"))
        connect(manager, self.extensions)
        self._owners = {
            action: extension.name
            for extension in lineup.extensions
            for action in extension.controls
        }
        self.context = self._context(game.name, "game")
        self.model: Any = ((mode and mode.model) or game.model)(self.context)

    def _context(self, name: str, role: str) -> Context:
        random, setup = Random(f"{self.seed}:{role}:{name}"), msgspec.json.decode(self._setup)
        shared = {"hook": self._hook, "sounds": self.sounds, "_table": self.table}
        return new_context(self.lineup, name, random, setup=setup, **shared)

    @property
    def score(self) -> int:
        return int(self.model.score or (0 if self.seats[1:] else self.seats[0].score))

    @property
    def seats(self) -> list[Seat]:
        return self.table.seats

    @property
    def winners(self) -> list[Seat]:
        """If the model has named none, a win is everyone's."""
        numbers = self.table.winners
        if numbers is None:
            return self.seats.copy() if self.model.won else []
        return [self.seats[number] for number in numbers]

    @property
    def actions(self) -> list[str]:
        """What a player could press now: the controls, and the buttons that are drawn."""
        controls = [action for part in self.lineup.parts for action in part.controls]
        shown = [action for action in controls if action not in self.context.hidden_actions]
        return list(dict.fromkeys(shown + button_actions(self.frame())))

    @property
    def over(self) -> bool:
        return bool(self.model.over)

    @property
    def running(self) -> bool:
        return not (self.paused or self.model.over)

    def press(self, action: str, seat: Seat | int = 0) -> None:
        if action not in self._known_actions and self.running and not self.knows(action):
            known = ", ".join(sorted(self._known_actions))
            message = f"{self.game.name} has no control or button {action!r}. It has: {known}."
            warnings.warn(message, stacklevel=2)
        if self.awaits(entry := Press(self.ticks, action, int(seat))):
            self.give(entry)

    def awaits(self, entry: AnyInput) -> bool:
        """Whether a player's input is taken now. An extension's actions always are."""
        if isinstance(entry, Press):
            return entry.action in self._owners or self.context.awaits(entry.action)
        return not isinstance(entry, Typed) or self.context.awaits(entry.character)

    def knows(self, action: str) -> bool:
        """A button "open 3 4" stands for all those that start with "open"."""
        if self._known_actions.isdisjoint(names := {action, first_word(action)}):
            self._known_actions.update(map(first_word, button_actions(self.frame())))
        return not self._known_actions.isdisjoint(names)

    def release(self, action: str, seat: Seat | int = 0) -> None:
        self.give(Release(self.ticks, action, int(seat)))

    def type(self, text: str, seat: Seat | int = 0) -> None:
        for character in text:
            if self.context.awaits(character):
                self.give(Typed(self.ticks, character, int(seat)))

    def pointer(
        self, x: float, y: float, button: MouseButton = "left", seat: Seat | int = 0
    ) -> None:
        self.give(Pointer(self.ticks, float(x), float(y), button, int(seat)))

    def pointer_up(
        self, x: float, y: float, button: MouseButton = "left", seat: Seat | int = 0
    ) -> None:
        self.give(PointerUp(self.ticks, float(x), float(y), button, int(seat)))

    def move_mouse(self, x: float, y: float, seat: Seat | int = 0) -> None:
        if not self.game.mouse:
            raise ValueError("move_mouse needs Game(..., mouse=True)")
        if (x, y) != (self._mouse.x, self._mouse.y):
            self.give(Move(self.ticks, x, y, int(seat)))

    def give(self, entry: AnyInput) -> None:
        """The one door for inputs: each is written down, then handed to whom it is for."""
        self._refuse_thinking_bot()
        table, mouse = self.table, self._mouse
        held = table.seats[table.number_of(entry.seat)].held
        is_out_of_turn = table.turn not in (None, entry.seat)
        if not self.running or (is_out_of_turn and isinstance(entry, Press | Typed | Pointer)):
            return
        if isinstance(entry, Release) and entry.action not in held:
            return
        table.speaker = entry.seat
        if isinstance(entry, Move | Pointer | PointerUp):
            if self.inputs and self.inputs[-1] == Move(self.ticks, mouse.x, mouse.y, entry.seat):
                self.inputs.pop()  # the model has had no chance to see the mouse there
            mouse.x, mouse.y = entry.x, entry.y
        self.inputs.append(entry if entry.tick == self.ticks else replace(entry, tick=self.ticks))
        if isinstance(entry, Press):
            held.add(entry.action)
            self._receiver(entry.action).press(entry.action)
        elif isinstance(entry, Release):
            held.remove(entry.action)
            if release := getattr(self._receiver(entry.action), "release", None):
                release(entry.action)
        elif isinstance(entry, Typed):
            self.model.type(entry.character)
        elif isinstance(entry, Pointer):
            mouse.down.add(entry.button)
            self._drags[entry.button] = entry
            self.model.pointer(entry.x, entry.y, entry.button)
        elif isinstance(entry, PointerUp):
            mouse.down.discard(entry.button)
            self._drags.pop(entry.button, None)
            self.model.pointer_up(entry.x, entry.y, entry.button)

    def _receiver(self, action: str) -> Any:
        """An action named in an extension's controls goes to its rules, any other to the model."""
        return self.extensions[self._owners[action]] if action in self._owners else self.model

    def tick(self, count: int = 1) -> None:
        """Bots move before each tick. In a turn-based game, that is all that happens."""
        self._refuse_thinking_bot()
        model, bots = self.model, self.bots
        for _tick in range(0 if self.paused else count):
            if model.over or not (model.ticks_per_second or (bots and bots.due())):
                break
            if bots:
                bots.press()
            if model.ticks_per_second and not model.over:
                self.ticks += 1
                model.tick()
            if bots:
                bots.release()

    def _refuse_thinking_bot(self) -> None:
        if self.bots and self.bots.thinking:
            raise Fault(_("A bot changes nothing: it tries its moves on round.copy()."))

    def pause(self) -> None:
        self._refuse_thinking_bot()
        for seat in self.seats:
            for action in list(seat.held):
                self.release(action, seat)
        if self._drags and (self.game.mouse or overrides(self, "pointer_up")):
            x, y = self._mouse.x, self._mouse.y
            for start in list(self._drags.values()):  # let go where it began, so that it is no move
                self.pointer_up(start.x, start.y, start.button, start.seat)
            if self.game.mouse:
                self.move_mouse(x, y)
        self.paused = True

    def resume(self) -> None:
        self.paused = False

    def frame(self, moment: Moment | None = None) -> Canvas:
        """The game's shapes, then each extension's, in the order in which they are painted."""
        size = self.game.size
        frame = drawn_by(viewer_of(self.lineup), size, self.model, moment=moment)
        for extension in self.lineup.extensions:
            rules = self.extensions.get(extension.name)
            frame.shapes += drawn_by(extension, size, rules, self.model, moment=moment).shapes
        return frame

    def stats(self) -> dict[str, str]:
        """The model's. It may well have something else under that name, for its own use."""
        own = self.model.stats
        stats = own() if inspect.ismethod(own) and not inspect.signature(own).parameters else None
        if not isinstance(stats, dict):
            return {}
        return {
            str(label): format_number(value) if isinstance(value, float) else str(value)
            for label, value in stats.items()
        }

    def record(self) -> Record:
        setup = msgspec.json.decode(self._setup)
        result = Result(self.score, self.over, bool(self.model.won))
        if self.lineup.seating.occupants:
            scores = [int(one.score) for one in self.seats] if self.seats[1:] else [self.score]
            result = replace(result, scores=tuple(scores), winners=tuple(map(int, self.winners)))
        blank = self.lineup.blank_record(self.player, self.seed, setup)
        return replace(blank, inputs=self.inputs.copy(), ticks=self.ticks, result=result)

    def copy(self) -> "Round":
        """An independent round in the same state, where no bot moves by itself."""
        shared = [self.game, self.lineup, self._relay, self._known_actions, self._owners]
        shared += vars(self._relay).values()  # a model may keep one of its hooks
        stand_ins: dict[int, Any] = {id(part): part for part in shared}
        stand_ins |= {id(self.inputs): self.inputs.copy(), id(self.bots): None}
        twin: Round = copied(self, stand_ins)
        return twin
