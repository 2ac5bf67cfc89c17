"""Setting a challenge, and a player's attempts at one."""

from collections.abc import Mapping

import msgspec
from msgspec.structs import replace

from launcher.contract.errors import UserError
from launcher.contract.game import Extension, Game
from launcher.contract.player import DEFAULT_NAME, Player
from launcher.contract.record import LONGEST_TITLE, Challenge, Record, Rules
from launcher.contract.settings import fields_of
from launcher.contract.translation import _
from launcher.host.profile import UserProfile
from launcher.host.progress import Progress
from launcher.host.session import Session
from launcher.host.sharing import without_paths
from launcher.host.table_keys import as_json_data, table_key
from launcher.loading.catalog import Catalog
from launcher.loading.guard import guard
from launcher.loading.resolve import Profile, resolve
from launcher.rounds.plugin_calls import prepare
from launcher.rounds.round import Round
from launcher.rounds.spec import NOT_PREPARED, RoundSpec
from launcher.storage import folders
from launcher.storage.history.rows import RoundEntry
from launcher.storage.history.score_tables import ScoreTable


class ImpersonalProfile(UserProfile):
    """The user's choices, except their personal settings: those stay out of a challenge."""

    def settings(self, part: Game | Extension, player: str) -> Mapping[str, object]:
        fields, values = fields_of(part.settings), super().settings(part, player)
        return {name: value for name, value in values.items() if not fields[name].personal}


def prepare_for_anyone(catalog: Catalog, spec: RoundSpec) -> RoundSpec:
    """Prepare a round for a new player, of whom the game remembers nothing."""
    folder = folders.plugin_files(catalog.plugin_of(spec.game).name)
    return prepare(spec, Player(DEFAULT_NAME, folder))


def challenge_of_round(session: Session, round: Round, title: str) -> Challenge:
    """Make a challenge of a round that was played, without its player's settings and memory."""
    played, record, catalog = round.spec, round.record(), session.catalog
    level = Progress(session, played.game, played.mode).named(played.level_name)
    was_prepared = not played.level or (level and level.setup is None)
    game, *extensions = [
        _without_personal_settings(rules, part, played)
        for rules, part in zip([record.game, *record.extensions], played.parts, strict=True)
    ]
    with guard(catalog.plugins_of(played)):
        setup = record.setup
        if was_prepared and played.game.challenge_setup:
            setup = played.game.challenge_setup(setup)
        elif was_prepared and played.game.prepare:
            setup = NOT_PREPARED
        start = replace(record, player=DEFAULT_NAME, game=game, extensions=extensions, setup=setup)
        spec = prepare_for_anyone(catalog, resolve(start, Profile(catalog)))
        return new_challenge(catalog, spec, title)


def _without_personal_settings(rules: Rules, part: Game | Extension, spec: RoundSpec) -> Rules:
    """Give their defaults to the personal settings that the mode does not fix."""
    defaults = {
        name: field.default
        for name, field in fields_of(part.settings).items()
        if field.personal and f"{rules.name}.{name}" not in spec.fixed
    }
    return replace(rules, settings=rules.settings | defaults)


def is_same_start(catalog: Catalog, challenge: Challenge, round: Round) -> bool:
    """Whether a challenge has this round's setup, apart from what the game calls personal."""
    played = without_paths(round.record(), catalog).setup
    return round.game.challenge_setup is not None or challenge.setup == played


def without_personal(challenge: Challenge, catalog: Catalog) -> Challenge:
    """Take out of a challenge what its game calls personal. A file of release 2.0 may hold it."""
    spec = resolve(challenge, Profile(catalog))
    if spec.game.challenge_setup is None or spec.level:
        return challenge
    with guard(catalog.plugins_of(spec)):
        return replace(challenge, setup=as_json_data(spec.game.challenge_setup(challenge.setup)))


def usual_title(spec: RoundSpec) -> str:
    """Suggest a title for a challenge: those of its game, its mode and its level."""
    words = [spec.game.translate(spec.game.title)]
    if spec.mode:
        words.append(spec.mode.translate(spec.mode.title))
    if spec.mode and spec.level and not spec.challenge:  # a challenge lacks its level's title
        words.append(spec.mode.translate(spec.level.title))
    return " · ".join(words)[:LONGEST_TITLE]


def new_challenge(catalog: Catalog, spec: RoundSpec, title: str) -> Challenge:
    """Make the challenge of a prepared spec. Its round is started once, to be sure that it can."""
    if spec.is_match:
        raise UserError(_("A challenge is for one player alone."))
    title = " ".join(title.split())
    if not 0 < len(title) <= LONGEST_TITLE:
        raise UserError(_("A title has 1 to {count} characters.").format(count=LONGEST_TITLE))
    return Challenge.of(without_paths(Round(spec).record(), catalog), title)


def encoded(challenge: Challenge) -> bytes:
    """Give the content of a challenge's file."""
    return msgspec.json.format(msgspec.json.encode(challenge)) + b"\n"


class Attempts:
    """The current player's attempts at one challenge."""

    def __init__(self, session: Session, challenge: Challenge) -> None:
        self._session, self._history = session, session.history
        self.challenge, self.title = challenge, challenge.title
        self.spec = spec = resolve(challenge, Profile(session.catalog))
        self._key = table_key(spec)
        for table in self._tables():
            if table.key.challenge_title != self.title:  # it has been given another title since
                self._history.move_table(table, self._key)

    @property
    def player(self) -> str:
        return self._session.players.spelling(self._session.players.current)

    def _tables(self) -> list[ScoreTable]:
        """List the score tables of this challenge."""
        tables = self._history.tables(self.spec.game.name)
        return [table for table in tables if self._key.fits(table.key)]

    def saved(self) -> RoundEntry | None:
        """Find the latest attempt that is not finished."""
        for entry in self._history.saved(self.spec.game.name, self.player):
            table = self._history.saved_table(entry)
            if table and self._key.fits(table.key):
                return entry
        return None

    def best(self) -> tuple[RoundEntry, ScoreTable] | None:
        for table in self._tables():
            if entry := self._history.best(table.id, self.player):
                return entry, table
        return None

    def hand_in(self, just_played: Record | None = None) -> str:
        """Write the best attempt to a file, and give what to tell the player.

        `just_played` serves if the disk has kept nothing.
        """
        best = self.best()
        record = self._history.record(best[0].id) if best else just_played
        if record is None:
            raise UserError(_("There is no result to hand in yet."))
        return self._session.hand_out(f"{self.title} - {record.player}", record.encoded())
