"""The host's screens during a contest: the live ranking, and one entrant's game."""

import math
from functools import partial

from launcher.contract.drawing import palette
from launcher.contract.drawing.geometry import Box
from launcher.contract.player import short_name
from launcher.host.file_manager import FolderOpening
from launcher.room.everyone.activity import time_left
from launcher.room.everyone.contest import RANKING_SECONDS, Contest, Entrant
from launcher.room.screens.hosting import Hosting
from launcher.room.translation import _, ngettext
from launcher.ui.screens.dialogs.choices import Choice, behind_one_button
from launcher.ui.screens.dialogs.message import Message, Question
from launcher.ui.screens.round.stage import stands_upright
from launcher.ui.toolkit.layout import REST, Viewport, centred, columns, padded, rows, stacked
from launcher.ui.toolkit.pages import Pages
from launcher.ui.toolkit.screen import Screen
from launcher.ui.toolkit.text_fitting import likely_width
from launcher.ui.toolkit.widgets import LARGE, NORMAL, PAGER_WIDTH, SMALL, Button, Ui

MOST_ACROSS, MOST_DOWN = 4, 15  # names, on a projector
TALLEST_LINE, WIDEST_COLUMN, GAP = 56, 620, 3
ADDED_SECONDS = 60


class RankingScreen(Screen):
    """Everyone's rank and score as they play. Choosing a name shows their game."""

    focus = "pause"
    pages: Pages[Entrant]

    def __init__(self, hosting: Hosting, contest: Contest) -> None:
        super().__init__(hosting.navigator)
        self._hosting, self._room, self._contest = hosting, hosting.room, contest
        self._standings: list[Entrant] = []  # as they were last drawn
        self.pages = Pages(lambda: self._standings)

    def advance(self, now: float) -> float | None:
        return None if self._contest.is_stopped or self._room.paused else now + RANKING_SECONDS

    def dismiss(self) -> None:
        if self._contest.is_stopped or not self._contest.entrants:
            self.navigator.back()
        else:
            self._ask_to_stop()

    def leave(self) -> None:
        self._stop()

    def _ask_to_stop(self) -> None:
        body = _("Each round in play is kept as it stands, and no other can begin.")
        title = _("Stop for everyone?")
        self.navigator.open(Question(self.navigator, title, body, _("Stop"), self._stop))

    def _stop(self) -> None:
        self._contest.stop()
        self._room.resume()

    def _show_folder(self) -> None:
        folder = self._contest.folder
        body = _("Each round is in this folder, with a table for a spreadsheet:")
        body = folder.problem or f"{body}\n\n{folder.path}"
        choices = {_("Open the folder"): lambda: FolderOpening(folder.path).start()}
        self.navigator.open(Message(self.navigator, _("Results"), body, choices))

    def _choices(self) -> list[Choice]:
        contest, room = self._contest, self._room
        folder = Choice("folder", _("Results"), self._show_folder)
        if contest.is_stopped:
            return [folder, Choice("again", _("Again"), self.navigator.back)]
        pause = (_("Resume"), room.resume) if room.paused else (_("Pause all"), room.pause)
        more_time = [Choice("time", _("+1 min"), partial(contest.add_time, ADDED_SECONDS))]
        return [
            Choice("pause", *pause),
            *(more_time if contest.ends_at is not None else []),
            Choice("stop", _("Stop"), self._ask_to_stop),
            folder,
        ]

    def draw(self, ui: Ui) -> None:
        viewport, contest = ui.viewport, self._contest
        self._standings = contest.standings()
        ui.heading(contest.challenge.title, self.dismiss)
        names, state, pager, tools, invitation = _regions(viewport)
        self._draw_names(ui, names)
        self.pages.draw(ui, pager)
        if self.pages.count == 1:
            state = Box(state.x, state.y, pager.right - state.x, state.height)
        self._draw_state(ui, state)
        choices = self._choices()
        if viewport.is_small:
            choices = [choices[0], behind_one_button(self.navigator, choices[1:])]
        for choice, box in zip(choices, columns(tools, *[REST] * len(choices), gap=8), strict=True):
            ui.button(choice.name, choice.label, box, choice.press)
        self._hosting.draw_button(ui, invitation)

    def _draw_state(self, ui: Ui, box: Box) -> None:
        contest, size = self._contest, NORMAL if ui.viewport.is_small else LARGE
        if contest.folder.problem:
            ui.caption(_("The results cannot be saved yet."), box, size, palette.RED)
        elif contest.is_stopped and not ui.viewport.is_small:
            title, folder = columns(box, 240, REST, gap=12)
            ui.caption(_("Final ranking"), title, size, palette.GOLD)
            ui.footnote(_("Results go to {folder}").format(folder=contest.folder.path), box=folder)
        else:
            ui.caption(_state(contest, self._room.paused), box, size, palette.GOLD)

    def _draw_names(self, ui: Ui, room: Box) -> None:
        """Fill one column after another, with lines as tall as the number of names allows."""
        count = len(self._standings)
        if not count:
            ui.paragraph(_("Nobody has come yet."), room, NORMAL, palette.MUTED, align="center")
            return
        if ui.viewport.is_finger_sized:
            across, height = max(1, int(room.width / 300)), float(ui.viewport.target)
            down = max(1, int((room.height + GAP) / (height + GAP) + 1e-6))
        else:
            across = min(MOST_ACROSS, math.ceil(count / 10))
            down = min(MOST_DOWN, math.ceil(count / across))
            height = min(TALLEST_LINE, (room.height + GAP) / down - GAP)
        room = centred(room, min(room.width, across * WIDEST_COLUMN), room.height)
        room = rows(room, down * (height + GAP) - GAP)[0]
        self.pages.lay_out(room, height, GAP, across)
        boxes = (
            box
            for column in columns(room, *[REST] * across, gap=8)
            for _line, box in zip(range(down), stacked(column, height, GAP), strict=False)
        )
        for entrant, box in zip(self.pages.shown(), boxes, strict=False):
            self._draw_line(ui, entrant, box)

    def _draw_line(self, ui: Ui, entrant: Entrant, box: Box) -> None:
        show = partial(self._show_game, entrant)
        ui.hotspot(f"entrant {entrant.name}", Button(box, show), palette.PANEL)
        size = LARGE if box.height > 40 and box.width > 420 else NORMAL
        score = _score(self._contest, entrant)
        widths = size * 1.4, REST, likely_width(score, size) + 2, size / 2
        rank, name, points, light = columns(padded(box, 5), *widths, gap=4)
        color = palette.GOLD if entrant.rank == 1 else palette.TEXT
        ui.label(entrant.rank or "–", rank, size, palette.MUTED, align="center")
        letters = int(name.width / (0.54 * size))  # so that a long name is cut, and not shrunk
        words = _("{name} (late)") if entrant.seconds_late else "{name}"
        letters -= len(words.format(name=""))
        ui.label(words.format(name=short_name(entrant.name, max(4, letters))), name, size, color)
        ui.label(score, points, size, color, align="right")
        if entrant.is_playing and entrant.table:
            is_paused = entrant.table.is_paused
            ui.canvas.circle(*light.center, 4, palette.GREEN, outline=1.5 if is_paused else 0)

    def _show_game(self, entrant: Entrant) -> None:
        self.navigator.open(EntrantScreen(self._hosting, self._contest, entrant))


class EntrantScreen(Screen):
    """One entrant's game as they see it. The arrows go through the ranking."""

    focus = "entrant"

    def __init__(self, hosting: Hosting, contest: Contest, entrant: Entrant) -> None:
        super().__init__(hosting.navigator)
        self._hosting, self._contest, self._entrant = hosting, contest, entrant

    def advance(self, now: float) -> float | None:
        return now + RANKING_SECONDS if self._contest.seconds_left else None

    def _step(self, direction: int) -> None:
        if standings := self._contest.standings():
            place = standings.index(self._entrant) if self._entrant in standings else 0
            self._entrant = standings[(place + direction) % len(standings)]

    def draw(self, ui: Ui) -> None:
        contest, entrant = self._contest, self._entrant
        ui.heading(entrant.name, self.navigator.back)
        names, state, _pager, tools, invitation = _regions(ui.viewport)
        picture = Box(names.x, state.y, names.width, names.top - state.y)
        if table := entrant.table:
            ui.picture(table.frame(0, stands_upright(table.round, picture)), picture)
        else:
            ui.paragraph(
                _("There is no game to show."), picture, color=palette.MUTED, align="center"
            )
        words = [contest.rank_in_words(entrant), _score(contest, entrant)]
        if not ui.viewport.is_small:
            words.append(time_left(contest))
        label = " · ".join(filter(None, words)) or _("No rank yet")
        ui.chooser("entrant", label, tools, self._step, SMALL if ui.viewport.is_small else NORMAL)
        self._hosting.draw_button(ui, invitation)


def _regions(viewport: Viewport) -> tuple[Box, Box, Box, Box, Box]:
    """Give the boxes of the names, the state, the pager, the buttons and the invitation."""
    line, room = max(38, viewport.target), viewport.below_header
    if not viewport.is_small:  # 60 names need every line
        room = Box(room.x, 16, room.width, viewport.header.y - 26)
    if viewport.is_narrow:
        names, status, tools, invitation = rows(room, REST, line, line, line, gap=6)
    else:
        names, status, foot = rows(room, REST, line, line, gap=6)
        tools, invitation = columns(foot, REST, min(320, room.width / 2), gap=8)
    state, pager = columns(status, REST, PAGER_WIDTH, gap=8)
    return names, state, pager, tools, invitation


def _score(contest: Contest, entrant: Entrant) -> str:
    return "" if entrant.score is None else contest.ranking.format(entrant.score)


def _state(contest: Contest, is_paused: bool) -> str:
    if contest.is_stopped:
        return _("Final ranking")
    count = contest.playing_count
    playing = ngettext("{count} is playing", "{count} are playing", count).format(count=count)
    return " · ".join(filter(None, [time_left(contest), _("Paused") if is_paused else playing]))
