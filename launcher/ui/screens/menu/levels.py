"""A mode's levels as a list, and the player's own: adding, editing, renaming, deleting."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from launcher.contract.drawing import palette
from launcher.contract.drawing.canvas import Canvas
from launcher.contract.drawing.geometry import Box
from launcher.contract.drawing.shapes import LINE_HEIGHT
from launcher.contract.errors import UserError
from launcher.contract.mode import Level, Mode
from launcher.contract.translation import _
from launcher.host.own_levels import Draft, OwnLevels, file_name_for
from launcher.host.progress import MOST_STARS, Progress
from launcher.storage.text import read_bytes
from launcher.ui.destinations import ToGame
from launcher.ui.screens.dialogs.message import Message, Question, showing_refusal
from launcher.ui.screens.dialogs.text_entry import TextEntry
from launcher.ui.screens.dialogs.text_sheet import TextSheet
from launcher.ui.toolkit.layout import FINGER, REST, columns, count_across, padded, rows
from launcher.ui.toolkit.list_screen import ListScreen
from launcher.ui.toolkit.screen import InputCooldown, Navigator
from launcher.ui.toolkit.text_fitting import likely_width, lines_needed
from launcher.ui.toolkit.widgets import PAGER_WIDTH, SMALL, Button, Callback, Ui, tinted

NARROWEST_TILE = 290


class Levels(ListScreen[Level]):
    """A tile for each level, and a description of the one that has the focus."""

    def __init__(
        self,
        navigator: Navigator,
        progress: Progress,
        own_levels: OwnLevels,
        mode: Mode,
        picture_of: Callable[[Level], Canvas | None],
    ) -> None:
        super().__init__(navigator, lambda: progress.levels, progress.game, mode)
        self.progress, self._mode = progress, mode
        self._own_levels, self._picture_of = own_levels, picture_of
        self._last_described = ""  # the name of the level to describe while no tile has the focus
        self._being_changed: Level | None = None  # the screen comes back to it
        self.come_back()

    def come_back(self) -> None:
        self.progress.refresh()
        self._best = {level.name: self.progress.best(level) for level in self.progress.levels}
        self._stars = {level.name: self.progress.stars(level) for level in self.progress.levels}
        self._goals = {level.name: self.progress.next_star(level) for level in self.progress.levels}
        self._show(self._being_changed or self.progress.to_play())

    def _show(self, level: Level | None) -> None:
        """Turn to a level's page, and give it the focus."""
        if level and (level := self.progress.named(level.name)):
            self.focus, self._last_described = f"level {level.name}", level.name
            self.pages.show_item(self.progress.levels.index(level))

    def _press(self, level: Level) -> None:
        if self.progress.is_open(level):
            self._being_changed = None
            self.navigator.go(ToGame(self.progress.game, self._mode, level))
        else:
            self.navigator.sound("error")

    def move_focus(self, name: str) -> None:
        """Move the focus. If it leaves the tiles, the last level stays described."""
        self.focus, self._last_described = name, self._described(name)

    def hover(self, x: float, y: float) -> None:
        super().hover(x, y)
        self._last_described = self._described(self.focus)

    def _described(self, focus: str) -> str:
        """Name the level to describe while the button of this name has the focus."""
        kind, _space, name = focus.partition(" ")
        return name if kind in ("level", "change") else self._last_described

    # The player's own levels

    def _show_change(self, level: Level | None) -> None:
        self._being_changed = level
        self.come_back()

    def drop(self, file: Path) -> None:
        with showing_refusal(self.navigator, _("This file cannot be added")):
            self._add(self._own_levels.draft(file.name, read_bytes(file)))

    def _add(self, draft: Draft) -> None:
        """Add a level. If another has its name, ask which to keep."""
        own, namesake = self._own_levels, self._own_levels.namesake(draft)
        if namesake is None or own.twin(draft):
            self._show_change(namesake or own.add(draft))
            return

        def answer(keep: Callable[[], Level]) -> None:
            self.navigator.back()
            with showing_refusal(self.navigator, _("This file cannot be added")):
                self._show_change(keep())

        choices = {
            _("Replace it"): partial(answer, partial(own.replace, namesake, draft)),
            _("Keep both"): partial(answer, partial(own.add, draft)),
        }
        body = _("You already have a level of this name, and it is not the same.")
        self.navigator.open(Message(self.navigator, namesake.title, body, choices, _("Cancel")))

    def _ask_for_name(self) -> None:
        def write(title: str) -> None:
            def add(text: str) -> None:
                level = self._own_levels.add(
                    self._own_levels.draft(file_name_for(title), text.encode())
                )
                self._close_and_show(level)

            self.navigator.replace(TextSheet(self.navigator, title, "", add))

        self.navigator.open(self._name_entry("", write))

    def _name_entry(self, title: str, accept: Callable[[str], object]) -> TextEntry:
        def check(name: str) -> None:
            if not name.strip():
                raise UserError(_("Give it a name."))
            accept(name.strip())

        return TextEntry(self.navigator, _("Its name"), title, check)

    def _close_and_show(self, level: Level) -> None:
        self._being_changed = level
        self.navigator.back()

    def _offer_changes(self, level: Level) -> None:
        """Ask whether to edit, rename or remove one of the player's own levels."""
        navigator, own = self.navigator, self._own_levels
        self._being_changed = level

        def save(text: str) -> None:
            self._close_and_show(own.edit(level, text))

        def edit() -> None:
            with showing_refusal(navigator, level.title):
                navigator.replace(TextSheet(navigator, level.title, own.text_of(level), save))

        def delete() -> None:
            own.delete(level)
            self._show_change(None)

        renaming = self._name_entry(
            level.title, lambda title: self._close_and_show(own.rename(level, title))
        )
        warning = _("Its file will be deleted, for all players. Its scores stay.")
        if (count := sum(other.file == level.file for other in self.progress.levels)) > 1:
            warning += " " + _("The file holds {count} levels, which all go.").format(count=count)
        deletion = Question(navigator, level.title, warning, _("Remove"), delete)
        choices: dict[str, Callback] = {
            _("Edit"): edit,
            _("Rename"): partial(navigator.replace, renaming),
            _("Remove"): partial(navigator.replace, deletion),
        }
        body = level.problem or level.description or _("A level of your own")
        cooldown = InputCooldown.for_double_click()
        navigator.open(Message(navigator, level.title, body, choices, cooldown=cooldown))

    # The picture

    def draw_list(self, ui: Ui) -> None:
        viewport, shown = ui.viewport, self.progress.named(self._described(ui.focus))
        tiles = viewport.body
        if not viewport.is_small:
            tiles, about = columns(tiles, REST, 270, gap=16)
        across, height = count_across(tiles, NARROWEST_TILE), viewport.row_height
        for level, cell in self.pages.lay_out(tiles, height, 6, across):
            if level.file:
                cell, more = columns(cell, REST, viewport.target, gap=3)
                ui.more(f"change {level.name}", more, partial(self._offer_changes, level))
            self._draw_tile(ui, level, cell)
        if shown and viewport.is_small:
            self._draw_footnote(ui, shown)
        elif shown:
            self._draw_about(ui, shown, about)
        if self._mode.add_level:
            ui.tool("add", _("Add your own"), self._ask_for_name)
            if not viewport.is_finger_sized:
                ui.footnote(_("You can also drop a file on this window."))

    def _draw_tile(self, ui: Ui, level: Level, box: Box) -> None:
        progress, is_open = self.progress, self.progress.is_open(level)
        color = palette.RAISED if is_open else palette.PANEL
        ui.hotspot(f"level {level.name}", Button(box, partial(self._press, level)), color)
        best = self._best.get(level.name) or ""
        has_stars = is_open and bool(level.stars)
        widths = 28, REST, likely_width(best, SMALL) + 8, 51 if has_stars else 20
        number, title, score, mark = columns(padded(box, 8), *widths, gap=6)
        ink = palette.RED if level.problem else palette.TEXT if is_open else palette.MUTED
        if progress.is_won(level):
            ui.panel(box, tinted(palette.GREEN, 40), radius=8)
        if has_stars:
            ui.stars(mark, self._stars[level.name], MOST_STARS)
        elif progress.is_won(level):
            ui.tick_mark(mark)
        elif not is_open:
            ui.padlock(mark)
        ui.caption(
            str(progress.levels.index(level) + 1), number, color=ink, align="center", bold=True
        )
        ui.caption(self._mode.translate(level.title), title, color=ink)
        if best:
            ui.label(best, score, SMALL, palette.GOLD, align="right")

    def _words_about(self, level: Level) -> str:
        """Say what a level is, and why it cannot be played."""
        if level.problem:
            return level.problem
        about = self._mode.translate(level.description or self._mode.description)
        if self.progress.is_open(level):
            return f"{self._goals[level.name]}\n{about}".strip()
        if skips := self._mode.skips:
            words = _("Win one of the {count} levels before it to open it.")
            return words.format(count=skips + 1) + "\n" + about
        return _("Win the level before it to open it.") + "\n" + about

    def _draw_footnote(self, ui: Ui, level: Level) -> None:
        """Describe a level in the footer. If that is too small, three dots show the whole text."""
        words, box = self._words_about(level), ui.viewport.footer
        if lines_needed(words, SMALL, box.width) * SMALL * LINE_HEIGHT > box.height:
            # Sideways, a finger is higher than the footer: the dots keep clear of the pager.
            clearance = PAGER_WIDTH if ui.viewport.is_short else 0
            box, dots, _clear = columns(box, REST, FINGER, clearance, gap=4)
            whole = Message(self.navigator, self._mode.translate(level.title), words)
            dots = Box(dots.x, dots.y, FINGER, FINGER)
            ui.more("about", dots, partial(self.navigator.open, whole))
        ui.footnote(words, palette.RED if level.problem else palette.MUTED, box)

    def _draw_about(self, ui: Ui, level: Level, box: Box) -> None:
        ui.panel(box)
        room, title, text = rows(padded(box, 12, 12), 170, 40, REST, gap=6)
        if picture := self._picture_of(level):
            ui.picture(picture, room)
        ui.caption(self._mode.translate(level.title), title, color=palette.GOLD)
        color = palette.RED if level.problem else palette.MUTED
        ui.label(self._words_about(level), text, SMALL, color, lines=10)
