"""Whose frames the window shows, and passing it on between people who take turns."""

from launcher.contract.drawing import palette
from launcher.contract.drawing.canvas import depends_on_seat
from launcher.contract.seat import Seat
from launcher.contract.translation import _
from launcher.rounds.round import Round
from launcher.rounds.spec import RoundSpec
from launcher.ui.screens.round.stage import PlayArea
from launcher.ui.toolkit.layout import REST, centred, rows
from launcher.ui.toolkit.widgets import LARGE, Callback, Ui


def lone_viewer(spec: RoundSpec) -> int | None:
    """Give the only seat, or that of the only person at the window. Otherwise give None."""
    if len(spec.seats) == 1:
        return 0
    return spec.people[0] if len(spec.people) == 1 else None


def needs_screen_alone(round: Round, area: PlayArea) -> bool:
    """Whether the turn is that of one of several people, and the view has a frame just for them."""
    turn = round.shared.turn
    if turn is None or round.over or len(round.spec.people) < 2 or turn not in round.spec.people:
        return False
    return depends_on_seat(area.frame_of(turn))


def draw_passing(ui: Ui, seat: Seat, take_screen: Callback) -> None:
    """Call a person to the screen. Nothing of the game is drawn meanwhile."""
    stage = ui.viewport.stage
    room = centred(stage, min(420, stage.width - 32), 250)
    mark, call, name, advice, _gap, button = rows(room, 56, 30, 46, 44, REST, 52)
    ui.canvas.mark(seat, *mark.center, 22)
    ui.label(_("Pass the screen to"), call, align="center")
    ui.caption(seat.name, name, LARGE + 8, seat.color, align="center", bold=True)
    ui.caption(_("Everyone else, look away."), advice, color=palette.MUTED, align="center")
    ui.button("take screen", _("I have it"), centred(button, 240, 52), take_screen, main=True)
