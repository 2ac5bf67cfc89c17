"""The invitation, large enough for a projector, with the names of those who have joined."""

import math
from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from itertools import groupby

import segno

from launcher.contract.drawing import palette
from launcher.contract.drawing.canvas import Canvas
from launcher.contract.drawing.geometry import Box
from launcher.contract.player import short_name
from launcher.room.invitation import QUIET_ZONE, address_to_type, advice, other_addresses, warning
from launcher.room.room import Room
from launcher.room.screens.lists import ChoiceList, VisitorList
from launcher.room.translation import _
from launcher.ui.screens.dialogs.choices import Choice
from launcher.ui.screens.dialogs.message import Message
from launcher.ui.toolkit.layout import FINGER, REST, centred, columns, grid, padded, rows
from launcher.ui.toolkit.screen import Navigator, Screen
from launcher.ui.toolkit.widgets import LARGE, NORMAL, SMALL, Ui

GAP = 8
MODULE = 10  # the side of a QR code's little squares, on its own canvas
# The sizes of the names, from the largest, each with the width of a column.
NAME_SIZES = [(LARGE, 220), (NORMAL, 140), (SMALL, 110), (SMALL, 88)]


@lru_cache(maxsize=1)
def qr_picture(link: str) -> Canvas:
    """Draw the QR code. Its rows and its columns are both painted, so that no seam shows."""
    matrix = list(segno.make_qr(link).matrix_iter(border=QUIET_ZONE))[::-1]  # y goes up
    side = len(matrix) * MODULE
    canvas = Canvas(side, side)
    canvas.rect(0, 0, side, side, "#ffffff")
    for y, row in enumerate(matrix):
        for x, length in _dark_runs(row):
            canvas.rect(x * MODULE, y * MODULE, length * MODULE, MODULE, "#000000")
    for x, column in enumerate(zip(*matrix, strict=True)):
        for y, length in _dark_runs(column):
            canvas.rect(x * MODULE, y * MODULE, MODULE, length * MODULE, "#000000")
    return canvas


def _dark_runs(line: Iterable[int]) -> Iterator[tuple[int, int]]:
    """Yield the start and the length of each run of dark modules."""
    start = 0
    for is_dark, run in groupby(line):
        length = len(list(run))
        if is_dark:
            yield start, length
        start += length


def two_columns(ui: Ui, box: Box) -> list[Box]:
    """Cut a box into the QR code's column and the rest."""
    return columns(box, 220 if ui.viewport.is_short else 406, REST, gap=16)


class InvitationScreen(Screen):
    """The QR code, the address, the code and the visitors. It may lie over a round."""

    def __init__(self, navigator: Navigator, room: Room) -> None:
        super().__init__(navigator)
        self.room = room

    def _switch_lock(self) -> None:
        self.room.locked = not self.room.locked

    def _show_visitors(self) -> None:
        self.navigator.open(VisitorList(self.navigator, self.room))

    def _show_advice(self) -> None:
        lines = [f"{number}. {line}" for number, line in enumerate(advice(self.room.server), 1)]
        title, body = _("Nobody can join?"), "\n\n".join(lines)
        has_choice = bool(other_addresses(self.room.server))
        choices = {_("Another address"): self._list_addresses} if has_choice else {}
        self.navigator.open(Message(self.navigator, title, body, choices))

    def _list_addresses(self) -> None:
        """Let the host choose the address to show. The room listens on all, so nobody leaves."""
        server = self.room.server

        def show(ip: str) -> None:
            server.url = server.url_at(ip)

        choices = [
            Choice(ip, f"{ip} · {name}", partial(show, ip)) for ip, name in other_addresses(server)
        ]
        self.navigator.replace(ChoiceList(self.navigator, _("Another address"), choices))

    def draw(self, ui: Ui) -> None:
        ui.heading(_("Invitation"), self.navigator.back)
        self.draw_invitation(ui, ui.viewport.below_header)

    def draw_invitation(self, ui: Ui, box: Box) -> None:
        """Fill a box. On a small screen, the names are only in the list of visitors."""
        if ui.viewport.is_narrow:
            words, picture, tools = rows(box, 130, REST, FINGER, gap=GAP)
        elif ui.viewport.is_short:
            picture, beside = two_columns(ui, box)
            words, tools = rows(beside, REST, FINGER, gap=GAP)
        else:
            left, right = two_columns(ui, box)
            picture, tools = rows(left, REST, FINGER, gap=12)
            words, names = rows(right, 190, REST, gap=GAP)
            self._draw_names(ui, names)
        ui.picture(qr_picture(self.room.server.join_url), picture, framed=False)
        self._draw_words(ui, words)
        visitors = _("Visitors: {count}").format(count=len(self.room.present))
        choices = [
            Choice("visitors", visitors, self._show_visitors),
            Choice("lock", _("Unlock") if self.room.locked else _("Lock"), self._switch_lock),
            Choice("advice", _("Nobody can join?"), self._show_advice),
        ]
        for choice, cell in zip(choices, columns(tools, REST, REST, REST, gap=6), strict=True):
            ui.button(choice.name, choice.label, cell, choice.press, size=SMALL)

    def _draw_words(self, ui: Ui, box: Box) -> None:
        server, is_small = self.room.server, ui.viewport.is_small
        address_size, code_size = (LARGE, 48) if is_small else (48, 84)
        box = centred(box, box.width, min(box.height, 190))
        where, address, what, code = rows(box, 22, address_size * 1.2, 22, REST)
        if trouble := warning(server):
            ui.label(trouble, where, SMALL if is_small else NORMAL, palette.RED)
        else:
            ui.label(_("Scan, or open in a browser:"), where, color=palette.MUTED)
        ui.label(address_to_type(server), address, address_size, bold=True)
        if self.room.locked:
            ui.label(_("Locked: nobody new can join."), what, color=palette.RED)
        else:
            ui.label(_("Code:"), what, color=palette.MUTED)
        color = palette.OUTLINE if self.room.locked else palette.GOLD
        ui.label(server.code, code, code_size, color, bold=True)

    def _draw_names(self, ui: Ui, box: Box) -> None:
        """Write the names as large as they all fit. If they cannot, the latest ones show."""
        ui.panel(box)
        box, visitors = padded(box, 12, 6), self.room.present
        if not visitors:
            ui.label(_("Nobody has joined yet."), box, color=palette.MUTED, align="center")
        for size, width in NAME_SIZES:
            across, down = int(box.width // width), math.floor(box.height / (size * 1.3))
            if across * down >= len(visitors):
                break
        cells = grid(box, across, box.height / down, 0)
        for visitor, cell in zip(visitors[-across * down :], cells, strict=False):
            ui.label(short_name(visitor.name), columns(cell, REST, 6)[0], size)
