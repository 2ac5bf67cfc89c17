"""Setting a challenge, and a player's attempts at one."""

from collections.abc import Collection

import msgspec
from msgspec.structs import asdict, replace

from launcher.contract.challenge import LONGEST_TITLE, Challenge
from launcher.contract.errors import UserError
from launcher.contract.player import DEFAULT_NAME, Player
from launcher.contract.record import Record
from launcher.contract.settings import fields_of, make_settings
from launcher.contract.translation import _
from launcher.host.progress import Progress
from launcher.host.session import Session
from launcher.host.sharing import without_paths
from launcher.host.start import new_seed
from launcher.host.variant import plain, variant_of
from launcher.loading.catalog import Catalog
from launcher.loading.guarding import blamed
from launcher.rounds.calls import run_prepare
from launcher.rounds.lineup import Lineup, full_key
from launcher.rounds.round import Round
from launcher.storage import folders
from launcher.storage.history.boards import Board
from launcher.storage.history.rows import Entry


def new_challenge(
    catalog: Catalog, lineup: Lineup, seed: int | None, title: str, report: list[str]
) -> Challenge:
    """Prepare a round for a new player. `report` gets what the game says that it took."""
    seed = new_seed() if seed is None else seed
    setup = run_prepare(lineup, seed, _new_player(catalog, lineup), report=report)
    round = Round(lineup, seed, setup, DEFAULT_NAME)
    return _challenge_of(catalog, round.record(), title or usual_title(lineup))


def challenge_of_round(session: Session, round: Round, title: str) -> Challenge:
    """The start of a round that was played, without its player's own settings and memory."""
    lineup, setup = with_default_handling(round.lineup), round.record().setup
    game, catalog = lineup.game, session.catalog
    level = Progress(session, game, lineup.mode).named(lineup.level_name)
    is_prepared = not lineup.level or (level and level.setup is None)
    with blamed(catalog, lineup):
        if is_prepared and game.challenge_setup:
            setup = game.challenge_setup(setup)
        elif is_prepared and game.prepare:
            setup = run_prepare(lineup, round.seed, _new_player(catalog, lineup))
        record = Round(lineup, round.seed, setup, DEFAULT_NAME).record()
    return _challenge_of(catalog, record, title)


def is_same_start(catalog: Catalog, challenge: Challenge, round: Round) -> bool:
    """Whether a challenge has this round's setup, apart from what the game calls personal."""
    played = without_paths(round.record(), catalog).setup
    return round.game.challenge_setup is not None or challenge.setup == played


def without_personal(challenge: Challenge, catalog: Catalog) -> Challenge:
    """A challenge without what its game calls personal. A file of release 2.0 may hold that."""
    lineup = catalog.lineup_for(challenge)
    if lineup.game.challenge_setup is None or lineup.level:
        return challenge
    with blamed(catalog, lineup):
        return replace(challenge, setup=plain(lineup.game.challenge_setup(challenge.setup)))


def with_default_handling(lineup: Lineup, kept: Collection[str] = ()) -> Lineup:
    """Put each personal setting back to its default, unless it is fixed or its key is `kept`."""
    kept = {*lineup.fixed, *(full_key(lineup.game, key) for key in kept)}
    settings = {}
    for part in lineup.parts:
        values = asdict(lineup.settings[part.name])
        for name, field in fields_of(part.settings).items():
            if field.personal and f"{part.name}.{name}" not in kept:
                del values[name]
        settings[part.name] = make_settings(part.settings, values)
    return replace(lineup, settings=settings)


def _new_player(catalog: Catalog, lineup: Lineup) -> Player:
    return Player(DEFAULT_NAME, folders.plugin_files(catalog.plugin_of(lineup.game).name))


def usual_title(lineup: Lineup) -> str:
    words = [one.translate(one.title) for one in (lineup.game, lineup.mode) if one]
    if lineup.mode and lineup.level and not lineup.challenge:  # which has only the level's name
        words.append(lineup.mode.translate(lineup.level.title))
    return " · ".join(words)[:LONGEST_TITLE]


def _challenge_of(catalog: Catalog, record: Record, title: str) -> Challenge:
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
        self._session, self._history = session, session.history
        self.lineup, self.title = lineup, title
        self._variant = variant_of(lineup, {})
        for board in filter(self._is_ours, self._history.boards(lineup.game.name)):
            if board.variant().changed != self._variant.changed:  # its title has been mended
                self._history.move_table(board, self._variant)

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
