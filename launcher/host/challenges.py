"""Setting a challenge, and a player's attempts at one."""

import msgspec

from launcher.contract.challenge import LONGEST_TITLE, Challenge
from launcher.contract.errors import UserError
from launcher.contract.player import DEFAULT_NAME, Player
from launcher.contract.record import Record
from launcher.contract.translation import _
from launcher.host.session import Session
from launcher.host.sharing import without_paths
from launcher.host.start import new_seed
from launcher.host.variant import variant_of
from launcher.loading.catalog import Catalog
from launcher.rounds.calls import run_prepare
from launcher.rounds.lineup import Lineup
from launcher.rounds.round import Round
from launcher.storage import folders
from launcher.storage.history.boards import Board
from launcher.storage.history.rows import Entry


def new_challenge(catalog: Catalog, lineup: Lineup, seed: int | None, title: str) -> Challenge:
    """It is prepared for a player of whom nothing is remembered."""
    seed = new_seed() if seed is None else seed
    player = Player(DEFAULT_NAME, folders.plugin_files(catalog.plugin_of(lineup.game).name))
    round = Round(lineup, seed, run_prepare(lineup, seed, player), player.name)
    return challenge_from(catalog, round.record(), title or usual_title(lineup))


def usual_title(lineup: Lineup) -> str:
    words = [one.translate(one.title) for one in (lineup.game, lineup.mode) if one]
    if lineup.mode and lineup.level and not lineup.challenge:  # which has only the level's name
        words.append(lineup.mode.translate(lineup.level.title))
    return " · ".join(words)[:LONGEST_TITLE]


def challenge_from(catalog: Catalog, record: Record, title: str) -> Challenge:
    if record.seats:
        raise UserError(_("A challenge is for one player alone."))
    title = " ".join(title.split())
    if not 0 < len(title) <= LONGEST_TITLE:
        raise UserError(_("A title has 1 to {count} characters.").format(count=LONGEST_TITLE))
    return Challenge.of(without_paths(record, catalog), title)


def encoded(challenge: Challenge) -> bytes:
    return msgspec.json.format(msgspec.json.encode(challenge)) + b"\n"


class Attempts:
    """Those of the current player."""

    def __init__(self, session: Session, lineup: Lineup, title: str) -> None:
        self._session, self._history, self.lineup, self.title = (
            session,
            session.history,
            lineup,
            title,
        )
        self._variant = variant_of(lineup, {})

    @property
    def player(self) -> str:
        return self._session.players.spelling(self._session.players.current)

    def _is_ours(self, board: Board | None) -> bool:
        return board is not None and self._variant.fits(board.variant())

    def saved(self) -> Entry | None:
        saves = self._history.saved(self.lineup.game.name, self.player)
        return next((x for x in saves if self._is_ours(self._history.saved_board(x))), None)

    def best(self) -> tuple[Entry, Board] | None:
        for board in filter(self._is_ours, self._history.boards(self.lineup.game.name)):
            if entry := self._history.best(board.id, self.player):
                return entry, board
        return None

    def hand_in(self, just_played: Record | None = None) -> str:
        """Gives what to tell the player. `just_played` serves if the disk has kept nothing."""
        best = self.best()
        record = self._history.record(best[0].id) if best else just_played
        if record is None:
            raise UserError(_("There is no result to hand in yet."))
        return self._session.hand_out(f"{self.title} - {record.player}", record.encoded())
