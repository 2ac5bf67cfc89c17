"""One round of a game. The window, tests, bots and replays all drive this object."""

import inspect
import warnings
from collections import deque
from collections.abc import Callable
from copy import deepcopy
from operator import attrgetter
from random import Random
from typing import Any

import msgspec
from msgspec.structs import replace

from launcher.contract.drawing.canvas import Canvas
from launcher.contract.drawing.moment import Moment
from launcher.contract.game import Extension, Game
from launcher.contract.mode import Mode
from launcher.contract.model import Context, Devices, Model, Mouse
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
from launcher.rounds.faults import as_json
from launcher.rounds.lineup import Lineup
from launcher.rounds.wiring import connect, new_manager, new_rules

SOUNDS_KEPT = 16  # without a window, nobody takes them


def new_context(lineup: Lineup, part: str, random: Random, **more: Any) -> Context:
    settings = lineup.settings[part]
    return Context(random, settings, mode=lineup.mode_name, level=lineup.level_name, **more)


def run_prepare(
    lineup: Lineup, seed: int, player: Player, played: dict[str, object] | None = None
) -> object:
    """Gives the setup. `played` is filled with what the game says that its settings came to."""
    game = lineup.game
    if lineup.level and lineup.level.setup is not None:
        return lineup.level.setup
    if game.prepare is None:
        return None
    context = new_context(lineup, game.name, Random(f"{seed}:prepare"))
    setup = game.prepare(context, player)
    if played is not None:
        played |= context.played
    return setup


def run_finish(round: "Round", player: Player) -> None:
    if round.game.finish and (summary := round.game.finish(round.model, player)) is not None:
        round.context.summary = summary


def drawn_by(
    part: Game | Extension | Mode,
    size: tuple[int, int],
    *subjects: object,
    moment: Moment | None = None,
) -> Canvas:
    """What a view draws of its subjects, lowest layer first."""
    canvas = Canvas(*size, part.folder, moment)
    view: Callable[..., None] | None = part.view
    if view:
        view(*subjects, canvas)
    canvas.shapes.sort(key=attrgetter("layer"))
    return canvas


def viewer_of(lineup: Lineup) -> Game | Mode:
    return lineup.mode if lineup.mode and lineup.mode.view else lineup.game


def button_actions(frame: Canvas) -> list[str]:
    pairs = [(shape.action, shape.secondary_action) for shape in frame.shapes]
    return [action for pair in pairs for action in pair if action]


def first_word(action: str) -> str:
    return str(action).partition(" ")[0]


def overrides(round: "Round", method: str) -> bool:
    """Whether the model has this method of its own, and so cares for that kind of input."""
    return getattr(type(round.model), method) is not getattr(Model, method)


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
        self._mouse = Mouse(game.size[0] // 2, game.size[1] // 2)
        self._drags: dict[str, Pointer] = {}  # by button
        self.devices = Devices(mouse=self._mouse if game.mouse else None)
        self._known_actions = {action for part in lineup.parts for action in part.controls}
        self._manager = new_manager(game.hookspecs)
        self.extensions: dict[str, Any] = {
            extension.name: new_rules(extension.rules, self._context(extension.name, "extension"))
            for extension in lineup.extensions
            if extension.rules
        }
        connect(self._manager, self.extensions)
        self._owners = {
            action: extension.name
            for extension in lineup.extensions
            for action in extension.controls
        }
        self.context = self._context(game.name, "game")
        self.model: Any = ((mode and mode.model) or game.model)(self.context)

    def _context(self, name: str, role: str) -> Context:
        random, setup = Random(f"{self.seed}:{role}:{name}"), msgspec.json.decode(self._setup)
        shared = {"hook": self._manager.hook, "sounds": self.sounds, "_devices": self.devices}
        return new_context(self.lineup, name, random, setup=setup, **shared)

    @property
    def score(self) -> int:
        return int(self.model.score)

    @property
    def over(self) -> bool:
        return bool(self.model.over)

    @property
    def running(self) -> bool:
        return not (self.paused or self.model.over)

    def press(self, action: str) -> None:
        if action not in self._known_actions and self.running:
            self._warn_if_unknown(action)
        self.give(Press(self.ticks, action))

    def _warn_if_unknown(self, action: str) -> None:
        """A button "open 3 4" stands for all those that start with "open"."""
        verb = first_word(action)
        if verb not in self._known_actions:
            self._known_actions.update(map(first_word, button_actions(self.frame())))
        if verb not in self._known_actions:
            known = ", ".join(sorted(self._known_actions))
            message = f"{self.game.name} has no control or button {action!r}. It has: {known}."
            warnings.warn(message, stacklevel=3)

    def release(self, action: str) -> None:
        self.give(Release(self.ticks, action))

    def type(self, text: str) -> None:
        for character in text:
            self.give(Typed(self.ticks, character))

    def pointer(self, x: float, y: float, button: MouseButton = "left") -> None:
        self.give(Pointer(self.ticks, float(x), float(y), button))

    def pointer_up(self, x: float, y: float, button: MouseButton = "left") -> None:
        self.give(PointerUp(self.ticks, float(x), float(y), button))

    def move_mouse(self, x: float, y: float) -> None:
        if not self.game.mouse:
            raise ValueError("move_mouse needs Game(..., mouse=True)")
        if (x, y) != (self._mouse.x, self._mouse.y):
            self.give(Move(self.ticks, x, y))

    def give(self, entry: AnyInput) -> None:
        """The one door for inputs: each is written down, then handed to whom it is for."""
        held, mouse = self.devices.held, self._mouse
        if not self.running or (isinstance(entry, Release) and entry.action not in held):
            return
        if isinstance(entry, Move | Pointer | PointerUp):
            if self.inputs and self.inputs[-1] == Move(self.ticks, mouse.x, mouse.y):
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
        model = self.model
        for _tick in range(0 if self.paused else count):
            if model.over or not model.ticks_per_second:
                break
            self.ticks += 1
            model.tick()

    def pause(self) -> None:
        for action in list(self.devices.held):
            self.release(action)
        if self._drags and (self.game.mouse or overrides(self, "pointer_up")):
            x, y = self._mouse.x, self._mouse.y
            for start in list(self._drags.values()):  # let go where it began, so that it is no move
                self.pointer_up(start.x, start.y, start.button)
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
        return {str(key): str(stats[key]) for key in stats} if isinstance(stats, dict) else {}

    def record(self) -> Record:
        setup = msgspec.json.decode(self._setup)
        result = Result(self.score, self.over, bool(self.model.won))
        blank = self.lineup.blank_record(self.player, self.seed, setup)
        return replace(blank, inputs=self.inputs.copy(), ticks=self.ticks, result=result)

    def copy(self) -> "Round":
        """An independent round in the same state, as a bot needs to try a move."""
        manager = new_manager(self.game.hookspecs)
        stand_ins = {
            id(self.game): self.game,
            id(self.lineup): self.lineup,
            id(self._known_actions): self._known_actions,
            id(self.inputs): self.inputs.copy(),
            id(self._manager): manager,
            id(self._manager.hook): manager.hook,
        }
        twin = deepcopy(self, stand_ins)
        connect(manager, twin.extensions)
        return twin
