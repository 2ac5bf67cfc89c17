"""What the end screen says of a round: a lone player's score and rank, or who has won."""

from launcher.contract.drawing import palette
from launcher.contract.drawing.geometry import Box
from launcher.contract.mode import Level
from launcher.contract.player import short_name
from launcher.contract.seat import Seat
from launcher.contract.translation import _, labelled, ngettext
from launcher.host.live import LiveRound, ranking_of
from launcher.host.lobby import Lobby
from launcher.host.match_list import MOST_NAMED, named_or_counted
from launcher.host.progress import MOST_STARS, next_star, stars_for
from launcher.rounds.round import Round
from launcher.storage.history.rows import Placing, RoundEntry
from launcher.ui.toolkit.layout import REST, centred, columns, rows, stacked
from launcher.ui.toolkit.widgets import LARGE, NORMAL, SMALL, Ui

SCORE_SIZE, VERDICT_LINE, SEAT_LINE = 56, 22, 22


class Stars:
    """The stars of a round in a level, the looks that they earn, and what the next one needs."""

    def __init__(self, live: LiveRound, lobby: Lobby, level: Level, had: int) -> None:
        """`had` is how many stars the player had in this level before."""
        round, ranking = live.round, ranking_of(live.round)
        self.count = stars_for(level, round.score, ranking.lowest_wins) if round.model.won else 0
        self.gain = max(0, self.count - had)
        self.lines: list[tuple[str, str]] = []
        if self.gain and (looks := lobby.wardrobe().earned_with(self.gain)):
            title = round.game.translate(looks[-1].title)
            self.lines.append((_("New look: {title}!").format(title=title), palette.GREEN))
        if self.count and (words := next_star(level, self.count, ranking)):
            self.lines.append((words, palette.GOLD))


def _stars_of(live: LiveRound, lobby: Lobby) -> Stars | None:
    """Judge a round that is over and not stored yet. Gives None if it has no stars to give."""
    policy, spec = live.policy, live.round.spec
    if not (spec.level and policy.ranked and policy.follows_settings and policy.saved):
        return None
    progress = lobby.progress()
    level = progress.named(spec.level_name)  # a resumed round knows only its name
    return Stars(live, lobby, level, progress.stars(level)) if level and level.stars else None


class Score:
    """The outcome of a round with one seat: the score, its rank, and how it compares."""

    def __init__(
        self, live: LiveRound, placing: Placing | None, best: RoundEntry | None, stars: Stars | None
    ) -> None:
        """`best` is the round that there was to beat."""
        self._live, self._round, self.placing, self._best = live, live.round, placing, best
        self._ranking, self._stars = ranking_of(live.round), stars
        # A first score beats nothing, so it is no record.
        self._beats_a_best = bool(placing and placing.personal_best) and self._lead > 0
        self.deserves_confetti = self._beats_a_best or bool(stars and stars.gain)
        self.is_a_win = live.round.model.won
        mode, model = live.round.spec.mode, live.round.model
        self._remark = ""
        if mode and mode.after_a_loss and not model.won:
            self._remark = str(mode.after_a_loss(model) or "")
        self._hidden_best = live.hidden_best()

    @property
    def _lead(self) -> int:
        """By how much this round beats the best to beat. It is negative if it falls short."""
        gap = self._round.score - self._best.score if self._best else 0
        return -gap if self._ranking.lowest_wins else gap

    @property
    def _has_no_rank(self) -> bool:
        return self._ranking.wins_only and not self._round.model.won

    def draw(self, ui: Ui, box: Box) -> None:
        round, ranking, stars = self._round, self._ranking, self._stars
        units = {"ms": "", "points": ngettext("point", "points", round.score)}
        name = units.get(ranking.unit, round.game.translate(ranking.unit))
        sizes = (32, 40, 16 if name else 0) if stars else (0, 58, 18)
        line_count = 5 if stars and box.height >= 260 else 3
        heights = 36, 22, REST, *sizes, REST, line_count * VERDICT_LINE
        title, player, _gap, star_row, score, unit, _gap, verdict = rows(box, *heights)
        if round.model.won:
            words = _("You win!") if self._live.policy.ranked else _("Finished")
            ui.label(words, title, LARGE, palette.GREEN, align="center", bold=True)
        else:
            ui.label(_("Game over"), title, LARGE, align="center", bold=True)
        ui.label(round.seats[0].name, player, color=palette.MUTED, align="center")
        if stars:
            ui.stars(centred(star_row, 120, star_row.height), stars.count, MOST_STARS)
        shown = "–" if ranking.unit == "ms" and self._has_no_rank else ranking.format(round.score)
        size = min(SCORE_SIZE, score.height - 2)
        ui.label(shown, score, size, palette.GOLD, align="center", bold=True)
        if name:
            ui.label(name, unit, SMALL, palette.MUTED, align="center")
        lines = self._verdict()[:line_count]
        for (text, color), row in zip(lines, stacked(verdict, VERDICT_LINE), strict=False):
            ui.label(text, row, color=color, align="center")

    def _verdict(self) -> list[tuple[str, str]]:
        """Give the lines under the score, each with its colour. A small screen drops the last."""
        lines = [(_("Not saved yet"), palette.RED)] if self._live.why_not_saved else []
        if self._remark:
            lines.append((self._remark, palette.TEXT))
        if self._stars:
            lines += self._stars.lines
        if placing := self.placing:
            lines.append((rank_text(placing.rank, placing.out_of), palette.TEXT))
            if self._beats_a_best:
                best = _("New best!") if placing.best_of_all else _("Your best yet!")
                lines.append((best, palette.GREEN))
            if self._best and not self._live.why_not_saved:
                lines.append((self._comparison(self._best), palette.MUTED))
        elif not self._live.policy.ranked:
            lines.append((_("Not ranked"), palette.MUTED))
        elif self._has_no_rank and not self._remark:
            lines.append((_("Only wins are ranked"), palette.MUTED))
        if self._hidden_best:
            lines.append((str(self._hidden_best), palette.MUTED))
        return lines

    def _comparison(self, best: RoundEntry) -> str:
        words = _("Equal to {best}")
        if self._lead:
            words = _("{gap} better than {best}") if self._lead > 0 else _("{gap} short of {best}")
        shown = self._ranking.format
        return words.format(gap=shown(abs(self._lead)), best=shown(best.score))


class Winners:
    """The outcome of a round with several seats: the winners, the scores and the tally."""

    def __init__(self, live: LiveRound, lobby: Lobby) -> None:
        self._live, self._round = live, live.round
        self._tally = tally = lobby.tally()
        # The lobby's names are today's: another window may have renamed a player during the round.
        self._names = [lobby.name_of(seat.occupant) for seat in lobby.seats]
        self._opponent = lobby.name_of(tally.opponent) if tally else ""
        self._wins, self._draws = [seat.wins for seat in lobby.seats], lobby.draws
        people = live.round.spec.people
        self.is_a_win = self.deserves_confetti = any(seat in people for seat in live.round.winners)
        self._ranks = ranks_of(live.round) if len(self._names) > MOST_NAMED else {}

    def _listed_seats(self, most: int) -> list[Seat]:
        """Give all the seats or, of a large round, the people at the window and the best others."""
        if not self._ranks:
            return self._round.seats
        people = self._round.spec.people
        kept = sorted(self._ranks, key=lambda seat: seat not in people)[:most]
        return [seat for seat in self._ranks if seat in kept]

    def _label(self, seat: Seat) -> str:
        name = short_name(self._names[seat])
        return f"{self._ranks[seat]}. {name}" if self._ranks else name

    def standings(self) -> list[str]:
        """Give a line for each seat of a round that has too many for the table. Else give none."""
        return [labelled(self._label(seat), str(seat.score)) for seat in self._ranks]

    def draw(self, ui: Ui, box: Box) -> None:
        winners = self._round.winners
        has_foot = self._tally or self._live.why_not_saved
        names, title, table, foot = rows(box, 34, 20, REST, 36 if has_foot else 0)
        if winners:
            color = palette.GREEN if len(winners) > 1 else winners[0].color
            shown = named_or_counted([short_name(self._names[seat]) for seat in winners])
            ui.caption(shown, names, LARGE, color, align="center", bold=True)
            ui.label(ngettext("wins!", "win!", len(winners)), title, align="center")
        else:
            ui.label(_("Draw"), names, LARGE, align="center", bold=True)
        seats = self._listed_seats(int(table.height / SEAT_LINE) - 1 - bool(self._draws))
        count = 1 + len(seats) + bool(self._draws)
        height = min(36, table.height / count)
        lines = stacked(centred(table, table.width, count * height), height)
        _name, score, wins = _cells(next(lines))
        ui.label(_("Score"), score, SMALL, palette.MUTED, align="center")
        ui.label(_("Wins"), wins, SMALL, palette.MUTED, align="center")
        for seat, line in zip(seats, lines, strict=False):
            ui.canvas.mark(seat, line.x + 7, line.center[1], 7)
            _draw_line(ui, line, self._label(seat), seat.score, self._wins[seat])
        if self._draws:
            _draw_line(ui, next(lines), _("Draws"), "", self._draws)
        first, second = rows(foot, 18, 18)
        if self._live.why_not_saved:
            ui.label(_("Not saved yet"), second, color=palette.RED, align="center")
        elif tally := self._tally:
            whose = _("{name} against {other}, in all")
            name, other = short_name(tally.player, 12), short_name(self._opponent, 12)
            whose = whose.format(name=name, other=other)
            counts = _("won {wins} · drawn {draws} · lost {losses}")
            counts = counts.format(wins=tally.wins, draws=tally.draws, losses=tally.losses)
            ui.label(whose, first, SMALL, palette.MUTED, align="center")
            ui.label(counts, second, SMALL, palette.MUTED, align="center")


def finish_round(live: LiveRound, lobby: Lobby, best: RoundEntry | None) -> Score | Winners:
    """Store a round that is over, and give its outcome. `best` is the round there was to beat."""
    stars = _stars_of(live, lobby)  # before the round is stored, to see what is new
    placing = live.finish()
    if len(live.round.seats) == 1:
        return Score(live, placing, best, stars)
    lobby.count_result(live.round)
    return Winners(live, lobby)


def rank_text(rank: int, count: int) -> str:
    return _("Rank {rank} of {count}").format(rank=rank, count=count)


def ranks_of(round: Round) -> dict[Seat, int]:
    """Rank the seats, the best first: the winners, then by score. Equals share a rank."""
    winners, sign = round.winners, 1 if ranking_of(round).lowest_wins else -1
    places = {seat: (seat not in winners, sign * seat.score) for seat in round.seats}
    in_order = sorted(places.values())
    best_first = sorted(places, key=lambda seat: places[seat])
    return {seat: in_order.index(places[seat]) + 1 for seat in best_first}


def _cells(line: Box) -> list[Box]:
    """Cut a line of the winners' table into a name, a score and wins, after the seat's mark."""
    return columns(line, 18, REST, 72, 66, gap=2)[1:]


def _draw_line(ui: Ui, line: Box, name: str, score: object, wins: int) -> None:
    name_box, score_box, wins_box = _cells(line)
    ui.caption(name, name_box)
    size = LARGE if line.height > LARGE else NORMAL
    ui.caption(str(score), score_box, size, palette.GOLD, align="center", bold=True)
    ui.label(wins, wins_box, align="center")
