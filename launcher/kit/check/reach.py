"""What random play has reached in a plugin, so that `check` can say what it has not."""

import ast
import linecache
import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path, PurePosixPath

from launcher.contract.drawing.canvas import Canvas
from launcher.contract.drawing.maps.tile_map import MAPS_MADE
from launcher.contract.drawing.shapes import Image, Text
from launcher.contract.game import Bot, Extension, Game
from launcher.contract.mode import Mode
from launcher.contract.translation import _, labelled
from launcher.kit.check.gaps import Function, Gap, gaps_in
from launcher.kit.check.line_counter import LineCounter
from launcher.kit.check.named_files import named_files
from launcher.kit.check.sources import name_of, nodes_in, nodes_with_neighbours
from launcher.loading.catalog import Catalog, Plugin
from launcher.rounds.round import Round

LEVEL_NAMES = {"level", "niveau", "stage", "wave", "vague"}  # for a model's own count of levels
NUMBER = re.compile(r"\d+")
MOST_NAMES = 5
MOST_GAPS = 3
MOST_CHARACTERS = 60  # of a line of code


class Reach:
    """Takes notes while the parts of one plugin are played."""

    def __init__(self, catalog: Catalog, plugin: Plugin) -> None:
        self.counter = LineCounter(plugin.holds)
        self.is_too_slow = False  # to be played while its lines are counted
        self._catalog, self._plugin = catalog, plugin
        self._sounds: set[str] = set()
        self._pictures: set[str] = set()
        self._fonts: set[Path] = set()
        self._rounds: list[tuple[Game | Extension | Mode, Round]] = []
        self._highest: dict[str, int] = {}  # for each count of levels

    @cached_property
    def _level_counters(self) -> list[str]:
        """The attributes that are named like a level, and that the source counts up."""
        names = {
            name_of(node.target)
            for _file, node in nodes_in(self._plugin.path)
            if isinstance(node, ast.AugAssign) and isinstance(node.op, ast.Add)
        }
        return sorted(name for name in names if LEVEL_NAMES & set(name.lower().split("_")))

    def note_step(self, round: Round) -> None:
        for name in self._level_counters:
            if type(value := vars(round.model).get(name)) is int:
                self._highest[name] = max(value, self._highest.get(name, value))

    def note_frame(self, frame: Canvas) -> None:
        for shape in frame.shapes:
            if isinstance(shape, Image):
                self._pictures.add(shape.look.picture.name)
            elif isinstance(shape, Text) and shape.font:
                self._fonts.add(shape.font.path)

    def note_round(self, part: Game | Extension | Mode, round: Round, sounds: set[str]) -> None:
        """Note a round that has been played, with its last frame."""
        self._rounds.append((part, round))
        self._sounds.update(sounds)
        self.note_frame(round.frame())

    def untried(self, parts: Sequence[Game | Extension | Mode | Bot], is_whole: bool) -> list[str]:
        """Say what was never reached. `is_whole` tells whether the plugin has no other parts."""
        lines = list(self._endings())
        if not self._plugin.is_script:  # a script names its files in its own way
            if is_whole:
                lines += self._files_never_used(parts[0].folder)
            if sounds := [name for name in _sounds_of(parts) if name not in self._sounds]:
                lines.append(_("Sounds never played: {names}").format(names=_listed(sounds)))
        return lines + list(self._code(is_whole))

    def _endings(self) -> Iterator[str]:
        """Say which of the plugin's games, modes and levels were not played to their end."""
        by_game: dict[Game, list[Round]] = {}
        for part, round in self._rounds:
            if not isinstance(part, Extension):
                by_game.setdefault(round.game, []).append(round)
        for game, rounds in by_game.items():
            for line in self._endings_of(game, rounds):
                yield labelled(game.name, line) if len(by_game) > 1 else line

    def _endings_of(self, game: Game, rounds: list[Round]) -> Iterator[str]:
        is_won = any(round.winners for round in rounds)
        can_be_won = _names_a_win(self._plugin) or _names_a_win(self._catalog.plugin_of(game))
        if not any(round.over for round in rounds):
            yield _("No round came to its end.")
        elif can_be_won and not is_won:
            yield _("No round was won.")
        elif can_be_won and (levels := _levels_never_won(rounds)):
            yield _("Levels never won: {names}").format(names=_listed(levels))
        for name, number in self._highest.items():
            if not is_won and name in vars(rounds[0].model):
                line = _("No round went further than {name} = {number}.")
                yield line.format(name=name, number=number)

    def _files_never_used(self, folder: Path) -> Iterator[str]:
        """Name the files that the source names, or that are numbered like one that was used."""
        used = self._pictures | {name for owner, name in MAPS_MADE if owner == folder}
        named = list(named_files(self._plugin))
        used.update(name for name, *_place in named if (folder / name).resolve() in self._fonts)
        on_each_line = Counter((file, line) for _name, file, line, _is_opened in named)
        for name, file, line, is_opened in named:
            if is_opened and on_each_line[file, line] == 1 and line in self.counter.lines[file]:
                used.add(name)
        names = {named_file.name for named_file in named}
        names.update(other for name in used for other in _numbered_like(folder, name))
        # The source may add a folder to a name.
        unused = sorted(names - used - {PurePosixPath(name).name for name in used})
        if missing := [name for name in unused if not _is_near(folder, name)]:
            yield _("Named in the code, but not found: {names}").format(names=_listed(missing))
        if present := [name for name in unused if name not in missing]:
            yield _("Never drawn or loaded: {names}").format(names=_listed(present))

    def _code(self, is_whole: bool) -> Iterator[str]:
        """Show the largest pieces of code that never ran, first in the files that were used."""
        if self.is_too_slow:
            yield _("It is too slow for check to tell which lines ran.")
            return
        nodes, ran = nodes_with_neighbours(self._plugin), self.counter.lines
        gaps = list(gaps_in(nodes, ran))
        if not is_whole:  # a function that never ran may belong to another part
            gaps = [gap for gap in gaps if not isinstance(gap.start, Function)]
        gaps.sort(key=lambda gap: (not ran[gap.file], -gap.size))
        if len(gaps) > MOST_GAPS:
            yield _("Code that never ran, in {count} places. The largest:").format(count=len(gaps))
        elif gaps:
            yield _("Code that never ran:")
        for gap in sorted(gaps[:MOST_GAPS], key=lambda gap: (gap.file, gap.start.lineno)):
            yield "  " + self._shown(gap)

    def _shown(self, gap: Gap) -> str:
        """Give a gap's file and line, with the start of its code."""
        linecache.checkcache(gap.file)
        code = linecache.getline(gap.file, gap.start.lineno).strip()
        if isinstance(gap.start, Function):
            code = f"def {gap.start.name}"
        elif len(code) > MOST_CHARACTERS:
            code = code[: MOST_CHARACTERS - 1] + "…"
        file, folder = Path(gap.file), self._plugin.path
        name = file.relative_to(folder) if folder and folder in file.parents else file.name
        return labelled(_("{file}, line {line}").format(file=name, line=gap.start.lineno), code)


def _numbered_like(folder: Path, name: str) -> Iterator[str]:
    """Give "level2.tmx" for "level1.tmx", since an f-string may name both."""
    path = PurePosixPath(name)
    for other in (folder / path.parent).glob("*"):
        if NUMBER.sub("0", other.name) == NUMBER.sub("0", path.name) and other.name != path.name:
            yield name.removesuffix(path.name) + other.name


def _is_near(folder: Path, name: str) -> bool:
    """Whether the file is in this folder, or in one of its own."""
    return any(os.path.isfile(place / name) for place in [folder, *folder.iterdir()])


def _sounds_of(parts: Sequence[Game | Extension | Mode | Bot]) -> Iterator[str]:
    for part in parts:
        if isinstance(part, Mode):
            yield from _sounds_of(part.own_extensions)
        elif not isinstance(part, Bot):
            yield from part.sounds


def _levels_never_won(rounds: list[Round]) -> list[str]:
    is_won: dict[str, bool] = {}  # by title
    for round in rounds:
        if round.spec.mode and round.spec.level:
            title = round.spec.mode.translate(round.spec.level.title)
            is_won[title] = is_won.get(title, False) or bool(round.winners)
    return [title for title in is_won if not is_won[title]]


def _names_a_win(plugin: Plugin) -> bool:
    """Whether the source has a way to win: a game that only ends in a loss has none."""
    for _file, node in nodes_in(plugin.path):
        match node:
            case ast.Call(func=ast.Attribute(attr="end"), args=args, keywords=keywords):
                values = [*args, *(keyword.value for keyword in keywords)]
                if any(ast.unparse(value) != "False" for value in values):
                    return True
            case ast.Attribute(attr="won", ctx=ast.Store()):
                return True
    return False


def _listed(names: Iterable[str]) -> str:
    names = list(dict.fromkeys(names))
    if len(names) <= MOST_NAMES + 1:
        return ", ".join(names)
    text = _("{names} and {count} more")
    return text.format(names=", ".join(names[:MOST_NAMES]), count=len(names) - MOST_NAMES)
