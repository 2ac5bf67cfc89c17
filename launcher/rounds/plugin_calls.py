"""The calls into a plugin that need no round: making a context, preparing, and drawing."""

from collections import Counter
from collections.abc import Callable, Sequence
from operator import attrgetter
from random import Random
from typing import Any

import msgspec
from msgspec.structs import replace

from launcher.contract.drawing.canvas import Canvas, Moment
from launcher.contract.game import Extension, Game
from launcher.contract.mode import Mode
from launcher.contract.model import Context, Model, SharedState
from launcher.contract.player import Player
from launcher.contract.seat import Mouse, Seat
from launcher.contract.translation import Phrase
from launcher.rounds import time_limits
from launcher.rounds.plugin_mistakes import PluginMistake, as_json
from launcher.rounds.spec import NOT_PREPARED, RoundSpec
from launcher.rounds.time_limits import TimeLimit

ICON_SIZE = 32


def new_context(
    spec: RoundSpec, part: Game | Extension, random: Random, shared: SharedState, **more: Any
) -> Context:
    """Make the context of the game or of one extension. `more` gives its other fields."""
    return Context(
        random,
        spec.settings[part.name],
        mode=spec.mode_name,
        level=spec.level_name,
        extensions=tuple(extension.name for extension in spec.extensions),
        _shared=shared,
        **more,
    )


def new_shared_state(spec: RoundSpec) -> SharedState:
    """Make the seats and the mouse, which a game shares with its extensions."""
    seats = [
        Seat(number, name, settings=seat.settings, _mouse=_new_mouse(spec.game))
        for number, (seat, name) in enumerate(zip(spec.seats, _seat_names(spec), strict=True))
    ]
    return SharedState(seats, _new_mouse(spec.game), spec.game.size)


def _seat_names(spec: RoundSpec) -> list[str]:
    """Name the seats. Bots of one kind are numbered as guests are: "Easy bot", "Easy bot 2"."""
    counts: Counter[str] = Counter()
    names = []
    for seat in spec.seats:
        name = seat.name
        counts[name] += 1
        names.append(f"{name} {counts[name]}" if seat.is_bot and counts[name] > 1 else name)
    return names


def _new_mouse(game: Game) -> Mouse | None:
    width, height = game.size
    return Mouse(width // 2, height // 2) if game.mouse else None


def prepare(spec: RoundSpec, player: Player | None = None) -> RoundSpec:
    """Give the spec with its setup, from the game's `prepare` if it has none yet.

    By default, that runs for a temporary player.
    """
    if spec.setup is not NOT_PREPARED:
        return spec
    if spec.game.prepare is None:
        return replace(spec, setup=None)
    context = new_context(spec, spec.game, Random(f"{spec.seed}:prepare"), new_shared_state(spec))
    with TimeLimit(time_limits.PREPARE_SECONDS):
        setup = spec.game.prepare(context, player or Player(spec.player))
    return replace(spec, setup=setup, played=context.played, report=tuple(context.report))


def run_remember(game: Game, model: Model, player: Player) -> dict[str, Any]:
    """Call the game's `remember`. Give the player's memory as it will be read back from JSON."""
    if game.remember:
        with TimeLimit(time_limits.FRAME_SECONDS):
            game.remember(model, player)
    return checked_memory(player, game.remember)


def checked_memory(player: Player, writer: object) -> dict[str, Any]:
    """Give a copy of a player's memory, through JSON. If that fails, name the `writer` function."""
    memory = msgspec.json.decode(as_json(player.memory, "player.memory", writer))
    if not isinstance(memory, dict):
        raise PluginMistake(Phrase("player.memory must stay a dictionary."), writer)
    return memory


def run_view(
    part: Game | Extension | Mode,
    size: tuple[int, int],
    *subjects: object,
    moment: Moment | None = None,
) -> Canvas:
    """Have a part's view draw its subjects on a new canvas."""
    return _draw(part.view, subjects, Canvas(*size, part.folder, moment))


def run_icon(extension: Extension) -> Canvas:
    """Have an extension draw the icon of its switch. Without one, the canvas stays empty."""
    return _draw(extension.icon, (), Canvas(ICON_SIZE, ICON_SIZE, extension.folder))


def _draw(view: Callable[..., None] | None, subjects: Sequence[object], canvas: Canvas) -> Canvas:
    """Call a drawing function, if there is one. Then sort the shapes, the lowest layer first."""
    if view:
        with TimeLimit(time_limits.FRAME_SECONDS):
            view(*subjects, canvas)
    canvas.shapes.sort(key=attrgetter("layer"))
    return canvas


def view_owner(spec: RoundSpec) -> Game | Mode:
    """Give the mode if it has a view of its own, or else the game."""
    return spec.mode if spec.mode and spec.mode.view else spec.game
