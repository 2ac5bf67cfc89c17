"""Marks the results that were handed in for a challenge: each is played again."""

import csv
import io
import os
from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from launcher.contract.challenge import Challenge
from launcher.contract.errors import UserError
from launcher.contract.player import clean_name, name_key
from launcher.contract.ranking import Ranking
from launcher.contract.record import Record
from launcher.contract.translation import _, language
from launcher.host.live import ranking_of
from launcher.loading.catalog import Catalog
from launcher.loading.guarding import blamed
from launcher.rounds.playback import Playback
from launcher.storage.history.record_file import read_record

CLUTTER = ("__macosx", "thumbs.db", "desktop.ini")  # that systems leave in folders
MOST_STEPS = 500_000  # over an hour of any play, and only seconds to mark
FORMULA_STARTS = tuple("=+-@＝＋－＠")


class Ranked(Struct):
    rank: int
    player: str
    score: int
    file: str


class Refused(Struct):
    file: str
    reason: str


class Results:
    def __init__(self, catalog: Catalog, challenge: Challenge) -> None:
        self._catalog = catalog
        try:
            self._lineup = catalog.lineup_for(challenge)
            with blamed(catalog, self._lineup):  # or each result would be refused for this fault
                Playback(challenge.blank_record(), self._lineup)
        except UserError as error:
            message = _("This challenge cannot be played: {reason}")
            raise UserError(message.format(reason=error)) from None
        self._title = challenge.title
        self.order = Ranking()  # the game's own, once a result has been played
        self.refused: list[Refused] = []
        self._verified: list[Ranked] = []

    def add(self, file: Path) -> None:
        try:
            record = read_record(file)
            player = clean_name(record.player)
            self._verify(record)
        except UserError as error:
            self.refused.append(Refused(str(file), str(error)))
        else:
            self._verified.append(Ranked(0, player, record.result.score, str(file)))

    def _verify(self, record: Record) -> None:
        ours = self._lineup.challenge
        is_same = record.game.name == self._lineup.game.name and not record.seats
        if (
            not is_same
            or self._catalog.lineup_for(Challenge.of(record, self._title)).challenge != ours
        ):
            raise UserError(_("It is not a round of this challenge."))
        if record.ticks + len(record.inputs) > MOST_STEPS:
            message = _("It has over {count} ticks and inputs: check it with replay --verify.")
            raise UserError(message.format(count=MOST_STEPS))
        with blamed(self._catalog, self._lineup):
            # With our own setup: an equal one may have its keys in another order.
            round = Playback(replace(record, setup=ours and ours.setup), self._lineup).verify()
            self.order = ranking_of(round)
        if not round.over:
            raise UserError(_("The round is not finished."))
        if self.order.wins_only and not round.model.won:
            raise UserError(_("The round is lost, and only wins are ranked."))

    def ranking(self) -> list[Ranked]:
        """Each player's best. Equal scores share a rank."""
        sign = 1 if self.order.lowest_wins else -1
        best: dict[str, Ranked] = {}
        for one in sorted(
            self._verified, key=lambda x: (sign * x.score, name_key(x.player), x.file)
        ):
            best.setdefault(name_key(one.player), one)
        ranks: dict[int, int] = {}
        for place, one in enumerate(best.values(), 1):
            one.rank = ranks.setdefault(one.score, place)
        return list(best.values())

    def outdone(self) -> list[Ranked]:
        """Sound results that are not their player's best. Two pupils may have given one name."""
        ranked = {one.file for one in self.ranking()}
        return [one for one in self._verified if one.file not in ranked]

    def as_csv(self) -> bytes:
        """Excel needs the mark to read UTF-8, and takes its separator from the language."""
        text = io.StringIO()
        writer = csv.writer(text, delimiter=";" if language() == "fr" else ",")
        writer.writerow([_("Rank"), _("Player"), _("Score"), _("File"), _("Refused")])
        for one in self.ranking():
            writer.writerow([one.rank, _as_text(one.player), one.score, _as_text(one.file), ""])
        for refused in self.refused:
            writer.writerow(["", "", "", _as_text(refused.file), _as_text(refused.reason)])
        return text.getvalue().encode("utf-8-sig", "replace")


def _as_text(cell: str) -> str:
    """Never a formula, also in a spreadsheet that cuts the line at the other separator."""
    cell = " ".join(cell.split())
    for start in FORMULA_STARTS:
        for before in (",", ";", ", ", "; ", '"'):
            cell = cell.replace(before + start, f"{before}'{start}")
    return "'" + cell if cell.startswith(FORMULA_STARTS) else cell


def files_under(folder: Path) -> Iterator[Path]:
    """Also a folder that cannot be listed, so that it gets named."""
    unlisted: list[OSError] = []
    for parent, inner, names in os.walk(folder, onerror=unlisted.append):
        inner[:] = sorted(filter(_is_meant, inner))
        yield from (Path(parent, name) for name in sorted(filter(_is_meant, names)))
    yield from (Path(error.filename) for error in unlisted)


def _is_meant(name: str) -> bool:
    return not name.startswith(".") and name.lower() not in CLUTTER
