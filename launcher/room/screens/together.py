"""The way "Together" at the window: the usual seats, play and end screens, on the room's clock."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path

from launcher.contract.drawing import palette
from launcher.contract.drawing.geometry import Box
from launcher.contract.errors import UserError
from launcher.contract.player import short_name
from launcher.contract.seat import MOST_PEOPLE_AT_A_WINDOW
from launcher.host.match_list import named_or_counted
from launcher.host.overview import Overview
from launcher.loading.resolve import Request
from launcher.room.invitation import address_to_type
from launcher.room.match import Match
from launcher.room.screens.hosting import Hosting
from launcher.room.together import Together
from launcher.room.translation import _
from launcher.storage import folders
from launcher.ui.screens.dialogs.choices import Choice, behind_one_button
from launcher.ui.screens.dialogs.message import Message, Question, tell_outcome
from launcher.ui.screens.round import overlays, pause
from launcher.ui.screens.round.end import End
from launcher.ui.screens.round.key_bar import Reminder
from launcher.ui.screens.round.outcome import Winners
from launcher.ui.screens.round.play import Phase, Play
from launcher.ui.screens.round.seats import Seats
from launcher.ui.toolkit.layout import FINGER, REST, Inset, Viewport, columns
from launcher.ui.toolkit.screen import InputCooldown
from launcher.ui.toolkit.widgets import SMALL, Ui

NAME_CARD_WIDTH, GAP = 280, 8


def open_together(hosting: Hosting, request: Request, folder: Path | None) -> None:
    """Start this way of playing, and show its seats. Raises UserError if the game has too few."""
    together = Together(hosting.room, request, folder=folder, pads=hosting.navigator.pads)
    hosting.room.start(together)
    hosting.navigator.open(RoomSeats(hosting, together))


class RoomSeats(Seats):
    """The seats of the next round. It stays open under each round, which ends if it is left."""

    def __init__(self, hosting: Hosting, together: Together) -> None:
        takes_turns = Overview(hosting.session, False).takes_turns(together.seating.spec)
        super().__init__(hosting.navigator, together.seating, takes_turns)
        self.hosting, self.together = hosting, together

    def start_round(self) -> None:
        try:
            self.navigator.open(RoomPlay(self, self.together.start()))
        except UserError as error:
            self.together.give_up()
            self.hosting.router.show_failure(error, self.together.seating.spec)

    def come_back(self) -> None:
        self.together.give_up()
        self.hosting.room.resume()

    def _draw_heading(self, ui: Ui, title: str) -> None:
        heading, button = columns(ui.viewport.header, REST, 64, gap=8)
        ui.heading(title, self.navigator.back, heading)
        ui.button("invitation", _("Code"), button, self.hosting.show_invitation)

    def _hint(self) -> str:
        if names := [short_name(visitor.name) for visitor in self.together.seating.waiting()]:
            return _("Watching, then rotating in: {names}").format(names=named_or_counted(names))
        return _("Visitors take a seat as they join: {address}").format(address=self.hosting.label)

    @property
    def _lists_only_names(self) -> bool:
        """Whether there are many seats, and all are visitors', who have nothing to adjust."""
        count = len(self._lobby.seats)
        return MOST_PEOPLE_AT_A_WINDOW < count == len(self.together.seating.visitors_seats())

    def _cards(self, viewport: Viewport) -> list[tuple[int, Box]]:
        if not self._lists_only_names:
            return super()._cards(viewport)
        across = max(1, int(viewport.body.width / NAME_CARD_WIDTH))
        return self.pages.lay_out(viewport.body, FINGER + GAP, GAP, across)

    def _draw_no_device(self, ui: Ui, number: int, box: Box) -> None:
        if self._lobby.seats[number].occupant.kind != "visitor":
            super()._draw_no_device(ui, number, box)
        elif not self._lists_only_names:
            ui.caption(_("In their browser"), box, SMALL, palette.MUTED, align="center")


class RoomPlay(Play):
    """Shows the room's round, and gives it the keys of the people at the window.

    Its clock is the table's, so it goes on under other screens. Its pause is the whole room's.
    """

    def __init__(self, seats: RoomSeats, match: Match) -> None:
        self._seats, self._hosting, self._together = seats, seats.hosting, seats.together
        self._match, self._table = match, match.table
        super().__init__(seats.navigator, match.live, self._together.seating, self._shows_motion)
        self.runner = self.stage.runner = self._table.runner
        self._table.sources.append(self.input)
        self._table.on_sounds = lambda sounds: self.navigator.sound(*sounds)

    def _shows_motion(self) -> bool:
        return bool(self._hosting.session.options.values()["animations"])

    def _first_phase(self) -> Phase:
        return Phase.COUNTDOWN if self._table.count else Phase.PLAYING

    # Time

    def advance(self, now: float) -> float | None:
        if self._match.is_over:
            self._finish()
            return None
        self.countdown.number = self._table.count
        if self.phase is Phase.COUNTDOWN and not self._table.count:
            self._start_playing({})
        self.input.move_pointers(now)
        self._take_inputs()
        self.stage.advance(self._hosting.room.time, self.round.paused)
        return now if self._table.is_due(self._hosting.room.time) else None

    def _take_inputs(self) -> None:
        with self._table.guard():
            super()._take_inputs()

    def _finish(self) -> None:
        """Show the winners or, if the game has failed, why."""
        self.phase = Phase.FINISHED
        winners, cooldown = self._match.winners, InputCooldown(self._may_be_stray)
        if winners is None:
            title, body = self._together.title, self._table.failure
            self.navigator.replace(Message(self.navigator, title, body, cooldown=cooldown))
            return
        end = RoomEnd(self._seats, self, self._match, winners)
        end.cooldown = cooldown
        self.navigator.replace(end)
        self.navigator.sound(
            "lose" if self.spec.people and not winners.deserves_confetti else "win"
        )

    # Pauses

    def _stop(self, phase: Phase, focus: str) -> None:
        if phase is Phase.PASSING:
            self._table.pause()
        else:
            self._hosting.room.pause()
        super()._stop(phase, focus)

    def resume(self) -> None:
        self._hosting.room.resume()
        self.phase = Phase.COUNTDOWN
        if not self._table.count:
            self._start_playing({})

    def _start_playing(self, seconds_held: Mapping[str, float]) -> None:
        self._table.resume()
        super()._start_playing(seconds_held)

    def lose_focus(self) -> None:
        """Let go of the window's keys. The others play on."""
        self.input.release_all()
        self._take_inputs()

    def _show_invitation(self) -> None:
        if self.spec.people and self._can_be_paused:
            self.pause()
        self._hosting.show_invitation()

    # Leaving

    def _restarts(self, key: str) -> bool:
        return False  # one key must not end everybody's round

    def go_back(self) -> None:
        if self._can_be_paused:
            self.pause()
        else:
            self._ask_to_give_up()

    def _ask_to_give_up(self) -> None:
        title, body = _("Give up the round"), _("It ends for everyone, and is not kept.")
        self.navigator.open(Question(self.navigator, title, body, title, self.navigator.back))

    def _finish_endless_round(self) -> None:
        self.resume()
        self.round.finish()

    def leave(self) -> None:
        self._table.on_sounds = None
        if self.round.over:  # it ended in the last instant
            self._together.end(self._table)
        self._together.give_up()

    def save_now(self) -> None:
        """Save nothing: a room's round is only kept once it is over."""

    rescue = save_now

    # Buttons

    def _bot_offer(self) -> Choice | None:
        """Give the button that has bots play for the visitors who have left, if any have."""
        seats = self._match.vacant_seats()
        if not (seats and self.lobby.bots):
            return None

        def accept() -> None:
            for seat in seats:
                self._together.give_to_bot(self._match, seat)
            self.resume()

        return Choice("stand in", _("Let a bot play"), accept)

    def _draw_round(self, ui: Ui, inset: Inset) -> None:
        super()._draw_round(ui, inset)
        if (turn := self.round.context.turn) and turn in self._match.vacant_seats():
            note = _("{name} has left").format(name=turn.name)
            overlays.draw_pause_notes(ui, ui.viewport.stage, note, is_interrupted=False)

    def _reminders(self) -> list[Reminder]:
        pause_reminder, _start_again = super()._reminders()
        server = self._hosting.room.server
        other = Reminder(address_to_type(server), server.code, self._show_invitation)
        if seats := self._match.vacant_seats():
            offer, name = self._bot_offer(), short_name(seats[0].name)
            label, press = (offer.label, offer.press) if offer else (_("Pause"), self.pause)
            other = Reminder(label, _("{name} has left").format(name=name), press)
        return [pause_reminder, other]

    def _pause_choices(self) -> list[Choice]:
        offer = self._bot_offer()
        rest = pause.adjustments(self.navigator, self.live, self._open_controls)
        if self.round.game.endless:
            rest.insert(0, Choice("finish", _("Finish"), self._finish_endless_round))
        return [
            Choice("resume", _("Resume"), self.resume),
            *([offer] if offer else []),
            Choice("invitation", _("Invitation"), self._show_invitation),
            Choice("give up", _("Give up the round"), self._ask_to_give_up),
            behind_one_button(self.navigator, rest),
        ]


class RoomEnd(End):
    """The winners. The seats under it are already those of the next round."""

    def __init__(self, seats: RoomSeats, play: Play, match: Match, winners: Winners) -> None:
        super().__init__(seats.navigator, play.live, play.lobby, play.stage, winners)
        self._seats, self._match, self._can_hand_over = seats, match, False

    def _save_result(self) -> None:
        together = self._seats.together
        folder = together.folder or folders.exports()
        write = partial(self._match.write_result, folder, together.title)
        tell_outcome(self.navigator, _("Results"), write)

    def _play_again(self) -> None:
        self.navigator.back()
        self._seats.start_round()

    def _choices(self) -> list[Choice]:
        hosting, navigator = self._seats.hosting, self.navigator
        save = Choice("save", _("Save the results"), self._save_result)
        room = Choice("menu", str(navigator.menu_label), navigator.back_to_menu)
        invitation = _("Invitation") if navigator.viewport.is_small else hosting.label
        return [
            Choice("again", self._with_key(_("Next round"), self._restart.keys), self._play_again),
            Choice("seats", _("Change seats"), navigator.back),
            Choice("invitation", invitation, hosting.show_invitation),
            behind_one_button(navigator, [save, *self._ways_to_look_back(), room]),
        ]
