"""Marks the results that were handed in for a challenge: each is played again."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from bs4 import BeautifulSoup
from msgspec import Struct

from launcher.contract.errors import UserError
from launcher.contract.model import Ranking
from launcher.contract.player import clean_name, name_key
from launcher.contract.record import Challenge, Record, Result
from launcher.contract.translation import _
from launcher.host.challenges import without_personal
from launcher.kit.hand_ins.collected import Collected
from launcher.kit.replays import Claim, Verifier
from launcher.kit.spreadsheet import Figure
from launcher.loading.catalog import Catalog
from launcher.loading.guard import guard
from launcher.loading.resolve import Profile, resolve
from launcher.rounds.playback import Playback
from launcher.storage.history.record_file import LIMIT, decode_record, read_challenge
from launcher.storage.text import read_text

MOST_STEPS = 500_000  # over an hour of any play, and only seconds to mark
MOST_TAGS = 10_000  # a pasted result has a few. Each takes a kilobyte of memory to parse.
TABLE_STEM = "results"  # how the name starts of a table that a room writes beside its challenge


def ranks_unfinished(ranking: Ranking) -> bool:
    """Whether a score means something before the round's end. A time to beat does not."""
    return not (ranking.lowest_wins or ranking.wins_only)


def has_rank(result: Result, ranking: Ranking) -> bool:
    """Whether a round's score counts, if the round goes no further."""
    return (result.won or not ranking.wins_only) if result.over else ranks_unfinished(ranking)


def shared_ranks(scores: Sequence[object]) -> list[int]:
    """Give the rank of each score, in a list that starts with the best: 9, 9, 5 gives 1, 1, 3."""
    ranks: dict[object, int] = {}
    return [ranks.setdefault(score, place) for place, score in enumerate(scores, 1)]


class Verified(Struct):
    """A file whose score follows from its moves."""

    rank: int | None  # None if the same pupil has a better file
    player: str
    score: int
    file: str
    stats: dict[str, str]

    @property
    def pupil(self) -> tuple[str, Path]:
        """Who has handed it in. The same name in another folder or zip is another pupil's."""
        return name_key(self.player), Path(self.file).parent


class Refused(Struct):
    """A file that does not count."""

    file: str
    reason: str
    player: str = ""  # if the file can be read


class Results:
    """The files that were handed in for one challenge."""

    def __init__(self, catalog: Catalog, challenge: Challenge) -> None:
        self._catalog = catalog
        try:
            self._spec = resolve(challenge, Profile(catalog))
            self._start = self._start_of(challenge)
            with guard(catalog.plugins_of(self._spec)):
                # If the game cannot start, say so once, rather than refuse each result for it.
                Playback(challenge.blank_record(), self._spec)
        except UserError as error:
            message = _("This challenge cannot be played: {reason}").format(reason=error)
            if challenge.game.name not in catalog.parts:
                message += " " + _("If you have its file, put --plugin PATH before the command.")
            raise UserError(message) from None
        self._challenge = challenge
        self.order = Ranking()  # the game's own, once a result has been played
        self.refused: list[Refused] = []
        self._verified: list[Verified] = []

    def add(self, file: Collected, verifier: Verifier) -> None:
        """Verify a file, or note why it is refused."""
        name, player = str(file.name), ""
        if file.problem:
            self.refused.append(Refused(name, file.problem))
            return
        try:
            record = _read_result(file.path)
            player = clean_name(record.player)
            stats = self._verify(record, verifier)
        except UserError as error:
            self.refused.append(Refused(name, str(error).replace(str(file.path), name), player))
        else:
            self._verified.append(Verified(None, player, record.result.score, name, stats))

    def _start_of(self, challenge: Challenge) -> Challenge | None:
        """Put a challenge in the form in which two can be compared."""
        return resolve(without_personal(challenge, self._catalog), Profile(self._catalog)).challenge

    def _verify(self, record: Record, verifier: Verifier) -> dict[str, str]:
        """Play a record again, and give the figures of its end screen."""
        is_same_game = record.game.name == self._spec.game.name and not record.is_match
        played = Challenge.of(record, self._challenge.title)
        if not is_same_game or self._start_of(played) != self._start:
            raise UserError(_("It is not a round of this challenge."))
        if record.ticks + len(record.inputs) > MOST_STEPS:
            message = _("It has over {count} ticks and inputs: check it with replay --verify.")
            raise UserError(message.format(count=MOST_STEPS))
        ending = verifier.verify(Claim(record, self._challenge))
        self.order = ending.ranking
        if not (record.result.over or (record.stopped and ranks_unfinished(self.order))):
            raise UserError(_("The round is not finished."))
        if not has_rank(record.result, self.order):
            raise UserError(_("The round is lost, and only wins are ranked."))
        return ending.stats

    def verified(self) -> list[Verified]:
        """List the valid files, best first. Each pupil's best has a rank, which ties share."""
        sign = 1 if self.order.lowest_wins else -1
        results = sorted(
            self._verified,
            key=lambda result: (sign * result.score, name_key(result.player), result.file),
        )
        bests: dict[tuple[str, Path], Verified] = {}
        for result in results:
            bests.setdefault(result.pupil, result)
        ranks = shared_ranks([best.score for best in bests.values()])
        for best, rank in zip(bests.values(), ranks, strict=True):
            best.rank = rank
        return results

    def table(self) -> Iterator[list[object]]:
        """Give a header, then a row for each file."""
        results = self.verified()
        labels = list(dict.fromkeys(label for result in results for label in result.stats))
        yield [_("Rank"), _("Player"), _("Score"), _("File"), _("Refused"), _("Remark"), *labels]
        files_by_name = Counter(name_key(result.player) for result in results)
        for result in results:
            is_shared = files_by_name[name_key(result.player)] > 1
            remark = _("Another file has this name.") if is_shared else ""
            stats = [Figure(result.stats.get(label, "")) for label in labels]
            yield [result.rank, result.player, result.score, result.file, "", remark, *stats]
        for refused in self.refused:
            yield ["", refused.player, "", refused.file, refused.reason, "", *[""] * len(labels)]


def _read_result(file: Path) -> Record:
    """Read a record, also one that was pasted into a web form, which keeps it as HTML."""
    text = read_text(file, LIMIT)
    if file.suffix.lower() in (".html", ".htm") and text.count("<") <= MOST_TAGS:
        text = BeautifulSoup(text, "html.parser").get_text().strip()
    try:
        return decode_record(text, str(file))
    except UserError:
        if _is_challenge(file):
            raise UserError(_("It is the challenge itself, not a round that was played.")) from None
        raise


def _is_challenge(file: Path) -> bool:
    try:
        read_challenge(file)
    except UserError:
        return False
    return True
