"""A round that a player really plays: it is prepared, saved, finished and ranked."""

import os
import time
from functools import cached_property

import msgspec
from msgspec.structs import replace

from launcher.contract.errors import UserError
from launcher.contract.model import Ranking
from launcher.contract.player import Player
from launcher.contract.record import Challenge, Record
from launcher.contract.translation import _
from launcher.host.hidden_best import HiddenBest, hidden_best
from launcher.host.players import Players
from launcher.host.setup_names import mentions
from launcher.host.table_keys import table_key
from launcher.loading.catalog import Catalog
from launcher.loading.resolve import Profile, playback_of, resolve
from launcher.rounds.bots import Bots
from launcher.rounds.playback import Playback
from launcher.rounds.plugin_calls import prepare
from launcher.rounds.plugin_mistakes import PluginMistake
from launcher.rounds.policy import RoundPolicy
from launcher.rounds.round import Round, forget_sounds, run_finish
from launcher.rounds.spec import RoundSpec
from launcher.storage.history.autosaves import settled_count
from launcher.storage.history.history import LARGEST_NUMBER, History
from launcher.storage.history.identities import Identity
from launcher.storage.history.rows import Placing, RoundEntry
from launcher.storage.history.saving import SettledInputs, Snapshot
from launcher.storage.history.score_tables import ScoreTable, TableKey


def ranking_of(round: Round) -> Ranking:
    """Give the model's ranking. It is checked here, so that the game is blamed and not the disk."""
    try:
        ranking = msgspec.convert(msgspec.structs.asdict(round.model.ranking), Ranking)
    except (msgspec.ValidationError, TypeError) as error:
        raise PluginMistake(_("Its ranking is wrong: {reason}").format(reason=error)) from None
    scores = [round.score, *(seat.score for seat in round.seats)]
    if any(abs(score) > LARGEST_NUMBER for score in scores):
        raise PluginMistake(_("Its score is too large to be stored."))
    return ranking


def playback_of_save(saved: RoundEntry, history: History, catalog: Catalog) -> Playback:
    """Get ready to play a saved round again, up to where it was left."""
    record, table = history.saved_record(saved), history.saved_table(saved)
    if record.result.over:
        raise UserError(_("It has been finished in another window."))
    # A record does not say that it is an attempt at a challenge, but its score table does.
    if table and (title := table.key.challenge_title):
        spec = resolve(Challenge.of(record, title), Profile(catalog, record.player))
        return Playback(record, spec)
    return playback_of(record, catalog)


class LiveRound:
    """A round in play, with its bots, its score table and its save."""

    def __init__(
        self,
        round: Round,
        table_key: TableKey,
        policy: RoundPolicy,
        players: Players,
        history: History,
    ) -> None:
        self.round, self.table_key, self.policy = round, table_key, policy
        self.bots = Bots(round)
        self._players, self._history = players, history
        self.stored = policy.saved  # whether it goes into the history; not once it is abandoned
        self._identities = players.follow_players_of(round)  # another window may rename them
        owner = self._identities[0] if policy.keeps_progress else None
        self._memory = players.round_memory(round, owner) if round.game.remember else None
        self.token = os.urandom(16).hex()  # tells its save from all others
        self.replaces = ""  # the token of the saved round that it goes on from
        self.has_save = False
        self.warning = ""  # what its player should know before going on with it
        self.number: int | None = None  # once it is finished and stored
        self._saved_steps = self.steps
        self._setup_has_an_old_name = False

    @classmethod
    def begin(
        cls, spec: RoundSpec, players: Players, history: History, saved: bool = True
    ) -> "LiveRound":
        """Prepare a new round, and start it."""
        policy = RoundPolicy.of(spec, saved)
        with players.in_game(spec.game, spec.player) as player:
            if not policy.reads_memory:
                player = Player(player.name, player.folder)
            spec = prepare(spec, player)
        return cls(Round(spec), table_key(spec), policy, players, history)

    @classmethod
    def resume(
        cls, round: Round, saved: RoundEntry, players: Players, history: History
    ) -> "LiveRound":
        """Go on with a saved round, once its `playback_of_save` has come to the end."""
        if (table := history.saved_table(saved)) is None:
            raise UserError(_("It can no longer be read."))
        round.pause()
        forget_sounds(round)
        live = cls(round, table.key, RoundPolicy.of(round.spec), players, history)
        live.replaces, live.has_save = saved.token, True
        if live._memory and live._memory.resume():
            live.warning = _(
                "A later round has changed your progress in this game. "
                "This older round will not undo it."
            )
        return live

    @property
    def can_be_resumed(self) -> bool:
        """Whether it is unfinished, and a save would let its players go on later."""
        return self.stored and self.policy.resumable and not self.round.over

    @property
    def why_not_saved(self) -> str:
        """The reason why saving fails, or "" while it works."""
        return self._history.why_failing() if self.stored and self._history.failing else ""

    @property
    def steps(self) -> int:
        return self.round.ticks + len(self.round.inputs)

    def best_to_beat(self) -> RoundEntry | None:
        """Find the player's own best under these rules, or else the best of all."""
        for table in self._tables_ranked_alike():
            if self.table_key.fits(table.key):
                leaders = [entry for entry in self._history.top(table.id, 1) if entry.ranked]
                best_of_all = leaders[0] if leaders else None
                return self._history.best(table.id, self.round.player) or best_of_all
        return None

    def hidden_best(self) -> HiddenBest | None:
        """Find the player's best, if it was made with other switches or settings."""
        catalog, tables = self._players.catalog, self._tables_ranked_alike()
        return hidden_best(catalog, self._history, self.round.player, self.table_key, tables)

    def _tables_ranked_alike(self) -> list[ScoreTable]:
        ranking = ranking_of(self.round)
        return self._history.tables_ranked_by(self.round.game, ranking) if self.stored else []

    @property
    def unsaved(self) -> bool:
        """Whether it has moved on since its last save."""
        return self.can_be_resumed and self.steps != self._saved_steps

    def remember(self) -> None:
        """Call the game's `remember`, and store its changes without waiting for the disk."""
        if self._memory:
            self._memory.update()
            if self._memory.is_unsaved:
                self._history.run_aside(self._memory.write)

    def remember_now(self) -> None:
        """Call the game's `remember`, and wait until its changes are stored."""
        if self._memory:
            self._memory.update()
            self._memory.write()

    def autosave(self) -> None:
        if self.unsaved:
            self._history.autosave(self._snapshot())

    def save(self) -> bool:
        """Store the round as it stands, finished or not. Gives False if that has failed."""
        self.remember_now()
        is_worth_keeping = self.round.over or (self.steps > 0 and self.can_be_resumed)
        if not (self.stored and is_worth_keeping):
            return True
        number = self._history.save(self._snapshot())
        self.number = number if self.round.over else None
        return number is not None

    def abandon(self) -> None:
        """Delete the round's save, and store nothing more of it."""
        if self.stored and self.has_save:
            self._history.discard(self.token, self.replaces)
        self.stored = False

    def finish(self) -> Placing | None:
        """Store the finished round, call the game's `finish`, and give the round's rank.

        It is stored first: it can then no longer be resumed, so `finish` never runs twice.
        """
        self.save()
        if not self.policy.remembered:
            run_finish(self.round, Player(self.round.seats[0].name))
        elif self.round.game.finish and (name := self._players.name_of(self._identities[0])):
            with self._players.in_game(self.round.game, name) as player:
                run_finish(self.round, player)
        return self._history.placing(self.number) if self.stored and self.number else None

    def _snapshot(self) -> Snapshot:
        """Take the round as it stands. Until it is over, that copies neither inputs nor setup."""
        round, ranking = self.round, ranking_of(self.round)
        if any(self._is_renamed(identity) for identity in self._players_in_setup):
            self._setup_has_an_old_name = True
        if round.over or self._setup_has_an_old_name:
            # A setup is given new names only if the whole round still comes to its result.
            record = self._players.with_todays_setup(round.record(), self._identities)
            settled = None
        else:
            settled = SettledInputs(round.inputs, settled_count(len(round.inputs)))
            last_input = round.inputs[settled.count :]
            record = replace(
                self._start, inputs=last_input, ticks=round.ticks, result=round.result()
            )
        self._saved_steps, self.has_save = self.steps, True
        return Snapshot(
            token=self.token,
            record=record,
            ranking=ranking,
            table_key=self.table_key,
            date=time.time(),
            replaces=self.replaces,
            identities=self._identities,
            settled=settled,
        )

    @cached_property
    def _start(self) -> Record:
        """A record without inputs, made once for the fields that never change."""
        return replace(self.round.record(), inputs=[])

    @cached_property
    def _players_in_setup(self) -> list[Identity]:
        """The players whose name the game's `prepare` may have put in the setup."""
        setup = self._start.setup
        return [identity for identity in self._identities if mentions(setup, identity.name)]

    def _is_renamed(self, identity: Identity) -> bool:
        return self._players.name_of(identity) != identity.name
