"""The titled cards that stand around a field, in every layout."""

from launcher import Box, Canvas, _, palette

from .bloc import Color
from .blocks import draw_piece
from .model import Tetris
from .scoring import Clear

GLASS, DARK = "#0c0c24f7", "#14102a"
NAME_TICKS = 90  # for which a clear's name is shown


class Cards:
    """Draws cards of one colour. All else is in proportion to `size`, that of their titles."""

    def __init__(self, game: Tetris, canvas: Canvas, color: Color | str, size: int) -> None:
        self.game, self.canvas, self.color, self.size = game, canvas, color, size

    def write(
        self, text: object, box: Box, y: float, size: float, color: str, lines: int = 1
    ) -> None:
        """Write a text in the middle of a box's width, in bold if it is larger than a title."""
        x, width, bold = box.center[0], box.width - 6, size > self.size
        self.canvas.text(
            text, x, y, size, color, align="center", bold=bold, width=width, lines=lines
        )

    def card(self, title: str, box: Box) -> Box:
        """Draw an empty card, and give the room under its title."""
        heading = 1.6 * self.size
        x, y = box.center[0], box.top - heading / 2
        self.canvas.rect(box.x, box.y, box.width, box.height, GLASS, radius=8)
        self.canvas.rect(box.x, box.top - heading, box.width, heading, self.color, radius=8)
        self.canvas.text(
            title, x, y, self.size, DARK, align="center", bold=True, width=box.width - 6
        )
        return Box(box.x, box.y, box.width, box.height - heading)

    def figure(self, title: str, box: Box, value: object) -> None:
        room = self.card(title, box)
        self.write(value, room, room.center[1], 1.6 * self.size, palette.TEXT)

    def hold(self, box: Box) -> None:
        kinds = [self.game.held] if self.game.held else []
        self._pieces(self.card(_("Hold"), box), kinds, 1, dimmed=not self.game.can_hold)

    def queue(self, box: Box, places: int) -> None:
        self._pieces(self.card(_("Next"), box), list(self.game.queue), places, dimmed=False)

    def _pieces(self, room: Box, kinds: list[str], places: int, dimmed: bool) -> None:
        """Draw pieces one under the other or, in a flat room, side by side."""
        columns, rows = (places, 1) if room.width > 3 * room.height else (1, places)
        width, height = room.width / columns, (room.height - 6) / rows
        size = min(width / 4.6, height / 2.5)
        for place, kind in enumerate(kinds[:places]):
            row, column = divmod(place, columns)
            x, y = room.x + width * (column + 0.5), room.top - 3 - height * (row + 0.5)
            draw_piece(self.canvas, self.game.new_bloc(kind), x, y, size, dimmed)

    def last_clear(self, room: Box, lines: int = 1) -> None:
        """Name the last clear for a moment, with as many of its names as there is room for."""
        landing = self.game.last_clear
        if landing is None or self.game.ticks - landing.tick >= NAME_TICKS:
            return
        height = 1.2 * self.size * lines + 8
        for row, name in enumerate(names_of(landing.clear)[: int(room.height // height)]):
            box = Box(room.x, room.top - (row + 1) * height, room.width, height - 2)
            color = palette.TEXT if row else palette.GOLD
            self.canvas.rect(box.x, box.y, box.width, box.height, color, radius=10)
            parts = in_two(name) if lines > 1 and len(name) > 9 else [name]
            for number, part in enumerate(parts):
                y = box.center[1] + 1.15 * self.size * ((len(parts) - 1) / 2 - number)
                self.write(part, box, y, self.size + 1, DARK)


def in_two(name: str) -> list[str]:
    """Cut a name before its last word, or else after its last hyphen."""
    cut = name.rfind(" " if " " in name else "-") + 1
    return [name[:cut].strip(), name[cut:]]


def names_of(clear: Clear) -> list[str]:
    """Name all that is notable in a clear, such as "Tetris" and "Back-to-back"."""
    lines = ["", _("Single"), _("Double"), _("Triple"), _("Tetris")][clear.lines]
    spin = {"": "", "mini": _("Mini T-spin"), "full": _("T-spin")}[clear.spin]
    names = [
        f"{spin} {lines}".strip() if spin or clear.lines > 1 else "",
        _("Back-to-back") if clear.back_to_back else "",
        _("Combo × {count}").format(count=clear.combo) if clear.combo else "",
        _("Perfect clear") if clear.perfect else "",
    ]
    return [name for name in names if name]
