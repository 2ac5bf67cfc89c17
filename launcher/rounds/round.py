"""One round of a game: a state that only inputs and ticks change. It has no clock and no bots."""

import inspect
import warnings
from collections import deque
from random import Random
from typing import Any

import msgspec
from msgspec.structs import replace

from launcher.contract.drawing.canvas import Canvas, Moment, depends_on_seat
from launcher.contract.game import Extension, Game
from launcher.contract.model import Context, Model
from launcher.contract.player import Player
from launcher.contract.record import (
    AnyInput,
    Finish,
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
from launcher.rounds.copying import copied, reseed
from launcher.rounds.plugin_calls import new_context, new_shared_state, run_view, view_owner
from launcher.rounds.plugin_mistakes import PluginMistake, as_json
from launcher.rounds.spec import RoundSpec
from launcher.rounds.wiring import (
    Hooks,
    connect,
    new_manager,
    new_rules,
    questions_in,
    unanswered_hooks,
)

SOUNDS_KEPT = 16  # without a window, nobody takes them
NEED_THE_TURN = (Press, Typed, Pointer)  # a seat may always let go, or move its pointer


class Round:
    """A game's model with its extensions and inputs. Screens, tests, bots and replays drive it."""

    def __init__(self, spec: RoundSpec) -> None:
        """Start the round that a prepared spec describes."""
        game, mode = spec.game, spec.mode
        self.spec, self.game, self.seed, self.player = spec, game, spec.seed, spec.player
        self.ticks = 0
        mode_starts_paused = mode.starts_paused if mode else None
        self.paused = game.starts_paused if mode_starts_paused is None else mode_starts_paused
        self.read_only = False  # true while a bot looks at it
        self.deciding_seat: int | None = None  # that bot's
        # It only grows, and only its last item is ever replaced: saving relies on that.
        self.inputs: list[AnyInput] = []
        self.sounds: deque[str] = deque(maxlen=SOUNDS_KEPT)
        self.shared = new_shared_state(spec)
        # The setup goes through JSON even the first time, as it will in a replay.
        self._setup = as_json(spec.setup, "prepare()", game.prepare)
        self._drags: dict[tuple[int, str], Pointer] = {}  # by seat and button
        self._known_actions = {action for part in spec.parts for action in part.controls}
        self._action_owners = {
            action: extension.name for extension in spec.extensions for action in extension.controls
        }
        self.extensions: dict[str, Any] = {}
        self._start_extensions()
        self.context = self._new_context(game, "game")
        self.model: Any = ((mode and mode.model) or game.model)(self.context)

    def _start_extensions(self) -> None:
        """Make each extension's rules, and connect them to the game's hooks."""
        with_rules = [extension for extension in self.spec.extensions if extension.rules]
        hookspecs = self.game.hookspecs
        manager = new_manager(hookspecs) if with_rules else None
        self._relay = manager.hook if manager else unanswered_hooks(hookspecs)
        self._hook = Hooks(self._relay, self.extensions)
        for extension in with_rules:
            context = self._new_context(extension, "extension")
            self.extensions[extension.name] = new_rules(extension.rules, context)
        if manager:
            connect(manager, self.extensions, questions_in(hookspecs))
        self._hook.skip_unanswered(questions_in(hookspecs))

    def _new_context(self, part: Game | Extension, role: str) -> Context:
        random, setup = Random(f"{self.seed}:{role}:{part.name}"), msgspec.json.decode(self._setup)
        return new_context(
            self.spec, part, random, self.shared, setup=setup, hook=self._hook, sounds=self.sounds
        )

    # Its state

    @property
    def score(self) -> int:
        """The model's score or, if that is 0, the score of a lone seat."""
        return int(self.model.score or (self.seats[0].score if len(self.seats) == 1 else 0))

    @property
    def seats(self) -> list[Seat]:
        return self.shared.seats

    @property
    def size(self) -> tuple[int, int]:
        """The canvas's width and height, as they are now."""
        return self.shared.size

    @property
    def upright_size(self) -> tuple[int, int]:
        """The canvas's size on an upright screen. A model that takes a pointer has only one."""
        size = self.spec.upright_size
        return size if size and not takes_pointer(self.game, type(self.model)) else self.size

    @property
    def winners(self) -> list[Seat]:
        """The seats that have won. If the model has named none, a win is everyone's."""
        if self.shared.winners is None:
            return self.seats.copy() if self.model.won else []
        return [self.seats[number] for number in self.shared.winners]

    @property
    def over(self) -> bool:
        return bool(self.model.over)

    @property
    def running(self) -> bool:
        return not (self.paused or self.model.over)

    @property
    def actions(self) -> list[str]:
        """What could be pressed now by the seat that has the turn, the bot that asks, or anyone."""
        turn = self.shared.turn
        return self.actions_of(self.deciding_seat if turn is None else turn)

    def actions_of(self, seat: Seat | int | None) -> list[str]:
        """List the controls, and the buttons that are drawn for a seat, or for any with None."""
        controls = [action for part in self.spec.parts for action in part.controls]
        shown = [action for action in controls if action not in self.context.hidden_actions]
        frames = self.frames() if seat is None else [self.frame(seat=seat)]
        buttons = [action for frame in frames for action in button_actions(frame)]
        return list(dict.fromkeys(shown + buttons))

    def knows(self, action: str) -> bool:
        """Whether it is a control or a button. A button "open 3 4" stands for any "open …"."""
        names = {action, first_word(action)}
        if self._known_actions.isdisjoint(names):
            self._known_actions.update(map(first_word, self.actions))
        if self._known_actions.isdisjoint(names):  # it may be drawn for another seat
            self._known_actions.update(map(first_word, self.actions_of(None)))
        return not self._known_actions.isdisjoint(names)

    def awaits(self, entry: AnyInput) -> bool:
        """Whether a player's input is taken now. An extension's actions always are."""
        if isinstance(entry, Press):
            return entry.action in self._action_owners or self.context.awaits(entry.action)
        return not isinstance(entry, Typed) or self.context.awaits(entry.character)

    # Inputs

    def press(self, action: str, seat: Seat | int = 0) -> None:
        if action not in self._known_actions and self.running and not self.knows(action):
            known = ", ".join(sorted(self._known_actions))
            message = f"{self.game.name} has no control or button {action!r}. It has: {known}."
            warnings.warn(message, stacklevel=2)
        entry = Press(self.ticks, action, int(seat))
        if not self.context.awaited_inputs or self.awaits(entry):
            self.give(entry)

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
        own = self.seats[self.shared.number_of(seat)].mouse
        if any((x, y) != (mouse.x, mouse.y) for mouse in (own, self.context.mouse)):
            self.give(Move(self.ticks, x, y, int(seat)))

    def finish(self) -> None:
        """End the round of an `endless` game, as its pause offers to."""
        if not self.game.endless:
            raise ValueError("finish needs Game(..., endless=True)")
        self.resume()
        self.give(Finish(self.ticks))

    def give(self, entry: AnyInput) -> None:
        """Write an input down, and hand it to whom it is for. Every input comes through here."""
        if self.read_only:
            raise _changed_by_a_bot()
        shared = self.shared
        seat = shared.seat_numbered(entry.seat)
        if self.paused or self.model.over:
            return
        is_out_of_turn = shared.turn is not None and shared.turn != entry.seat
        if is_out_of_turn and isinstance(entry, NEED_THE_TURN):
            return
        if entry.tick != self.ticks:
            entry = replace(entry, tick=self.ticks)
        if isinstance(entry, Press):
            self._write_down(entry)
            seat.held.add(entry.action)
            self._receiver(entry.action).press(entry.action)
        elif isinstance(entry, Release):
            self._let_go(entry, seat)
        elif isinstance(entry, Typed):
            self._write_down(entry)
            self.model.type(entry.character)
        elif not isinstance(entry, Finish):
            self._point(entry, seat)
        elif self.game.endless:
            self._write_down(entry)
            Model.end(self.model)  # a model may use the name `end` for something else

    def _write_down(self, entry: AnyInput) -> None:
        self.shared.speaker = entry.seat
        self.inputs.append(entry)

    def _receiver(self, action: str) -> Any:
        """Give the rules of the extension whose controls name this action, or else the model."""
        if action in self._action_owners:
            return self.extensions[self._action_owners[action]]
        return self.model

    def _let_go(self, entry: Release, seat: Seat) -> None:
        """Release an action, if the seat holds it."""
        if entry.action in seat.held:
            self._write_down(entry)
            seat.held.remove(entry.action)
            if release := getattr(self._receiver(entry.action), "release", None):
                release(entry.action)

    def _point(self, entry: Move | Pointer | PointerUp, seat: Seat) -> None:
        """Move the seat's pointer, and press or release its button."""
        last = self.inputs[-1] if self.inputs else None
        if isinstance(last, Move) and (last.tick, last.seat) == (entry.tick, entry.seat):
            self.inputs.pop()  # the model has had no chance to see the pointer there
        self._write_down(entry)
        mice = [seat.mouse, self.context.mouse] if self.game.mouse else []
        for mouse in mice:
            mouse.x, mouse.y = entry.x, entry.y
        if isinstance(entry, Pointer):
            for mouse in mice:
                mouse.down.add(entry.button)
            self._drags[entry.seat, entry.button] = entry
            self.model.pointer(entry.x, entry.y, entry.button)
        elif isinstance(entry, PointerUp):
            for mouse in mice:
                mouse.down.discard(entry.button)
            self._drags.pop((entry.seat, entry.button), None)
            self.model.pointer_up(entry.x, entry.y, entry.button)

    # Time

    def tick(self, count: int = 1) -> None:
        """Let time pass. In a turn-based game, nothing happens."""
        if self.read_only:
            raise _changed_by_a_bot()
        model = self.model
        for _tick in range(0 if self.paused else count):
            if model.over or not model.ticks_per_second:
                break
            self.ticks += 1
            model.tick()

    def pause(self) -> None:
        """Release every action and button that is held, then stop."""
        if self.read_only:
            raise _changed_by_a_bot()
        for seat in self.seats:
            for action in list(seat.held):
                self.release(action, seat)
        if self.game.mouse or overrides(self, "pointer_up"):
            self._cancel_drags()
        self.paused = True

    def _cancel_drags(self) -> None:
        """Let go where each drag began, so that it moves nothing. The pointers stay in place."""
        seats = self.seats if self.game.mouse and self._drags else []
        places = [(seat, seat.mouse.x, seat.mouse.y) for seat in seats]
        # `context.mouse` follows the last seat to move, so that one is put back last.
        places.sort(key=lambda place: place[1:] == (self.context.mouse.x, self.context.mouse.y))
        for start in list(self._drags.values()):
            self.pointer_up(start.x, start.y, start.button, start.seat)
        for seat, x, y in places:
            self.move_mouse(x, y, seat)

    def resume(self) -> None:
        self.paused = False

    # What can be made of it

    def frame(
        self,
        moment: Moment | None = None,
        *,
        seat: Seat | int | None = None,
        upright: bool = False,
        touch: bool = False,
    ) -> Canvas:
        """Draw the game's shapes, then each extension's, in the order in which they are painted.

        `seat`, `upright` and `touch` say what screen it is for. With no seat, all can see it.
        """
        size = self.upright_size if upright else self.size
        moment = moment or Moment()
        if touch:
            moment = replace(moment, touch=True)
        if seat is not None:
            moment = replace(moment, seat=self.seats[self.shared.number_of(seat)])
        frame = run_view(view_owner(self.spec), size, self.model, moment=moment)
        for extension in self.spec.extensions:
            rules = self.extensions.get(extension.name)
            frame.shapes += run_view(extension, size, rules, self.model, moment=moment).shapes
        return frame

    def frames(self) -> list[Canvas]:
        """Draw the frame that all can see and, if the view tells them apart, each seat's."""
        public = self.frame()
        seats = self.seats if depends_on_seat(public) else []
        return [public, *(self.frame(seat=seat) for seat in seats)]

    def stats(self) -> dict[str, str]:
        """Give the model's figures as texts. A model may use the name `stats` for other things."""
        own = self.model.stats
        stats = own() if inspect.ismethod(own) and not inspect.signature(own).parameters else None
        if not isinstance(stats, dict):
            return {}
        return {
            str(label): format_number(value) if isinstance(value, float) else str(value)
            for label, value in stats.items()
        }

    def record(self) -> Record:
        return replace(
            self.spec.blank_record(),
            setup=msgspec.json.decode(self._setup),
            inputs=self.inputs.copy(),
            ticks=self.ticks,
            result=self.result(),
        )

    def result(self) -> Result:
        """Give the result as it stands, without the cost of a whole record."""
        result = Result(self.score, self.over, bool(self.model.won))
        if not self.spec.is_match:
            return result
        scores = [int(seat.score) for seat in self.seats] if len(self.seats) > 1 else [self.score]
        return replace(result, scores=tuple(scores), winners=tuple(map(int, self.winners)))

    def copy(self) -> "Round":
        """Give an independent round in the same state, where no bot moves by itself.

        A copy of the round that a bot is given gets other random numbers. Any other is exact.
        """
        copies = self._stand_ins()
        twin: Round = copied(self, copies)
        if self.read_only:
            reseed(copies)
        twin.read_only = False
        return twin

    def _stand_ins(self) -> dict[int, Any]:
        """Give, by id, what a copy has in place of the objects that are not copied one by one."""
        constant = [self.game, self.spec, self._relay, self._known_actions, self._action_owners]
        constant += vars(self._relay).values()  # a model may keep one of its hooks
        return {id(value): value for value in constant} | {id(self.inputs): self.inputs.copy()}


def run_finish(round: Round, player: Player) -> None:
    """Call the game's `finish`, and keep what it gives for the view."""
    if round.game.finish and (summary := round.game.finish(round.model, player)) is not None:
        round.context.summary = summary


def forget_sounds(round: Round) -> None:
    """Drop the sounds whose moment has passed. Music and loops stay."""
    round.sounds.clear()
    round.shared.tracks.forget_short_ones()


def overrides(round: Round, method: str) -> bool:
    """Whether the model has this method of its own, and so cares for that kind of input."""
    return getattr(type(round.model), method) is not getattr(Model, method)


def takes_pointer(game: Game, model: type) -> bool:
    """Whether a class of model is told points of the canvas, which must then keep its size."""
    methods = "pointer", "pointer_up"
    return game.mouse or any(getattr(model, name) is not getattr(Model, name) for name in methods)


def button_actions(frame: Canvas) -> list[str]:
    pairs = [(shape.action, shape.secondary_action) for shape in frame.shapes]
    return [action for pair in pairs for action in pair if action]


def first_word(action: str) -> str:
    """Give the name of an action without its arguments: "open" for "open 3 4"."""
    return str(action).partition(" ")[0]


def _changed_by_a_bot() -> PluginMistake:
    return PluginMistake(_("A bot changes nothing: it tries its moves on round.copy()."))
