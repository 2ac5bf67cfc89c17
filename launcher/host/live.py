"""A round that a player really plays: it is prepared, saved, finished and ranked."""

import os
import time

import msgspec

from launcher.contract.challenge import Challenge
from launcher.contract.errors import UserError
from launcher.contract.player import Player
from launcher.contract.ranking import Ranking
from launcher.contract.translation import _
from launcher.host.players import Players
from launcher.host.variant import variant_of
from launcher.loading.resolve import Profile, resolve
from launcher.rounds.bots import Bots
from launcher.rounds.faults import Fault
from launcher.rounds.plugin_calls import prepare
from launcher.rounds.policy import RoundPolicy
from launcher.rounds.round import Round, run_finish
from launcher.rounds.spec import RoundSpec
from launcher.storage.history.boards import CHALLENGE, Variant
from launcher.storage.history.history import History
from launcher.storage.history.rows import Entry, Placing, Snapshot


def ranking_of(round: Round) -> Ranking:
    """Checked here, where the game gets the blame, and not later, where the database would."""
    try:
        ranking = msgspec.convert(msgspec.structs.asdict(round.model.ranking), Ranking)
    except (msgspec.ValidationError, TypeError) as error:
        raise Fault(_("Its ranking is wrong: {reason}").format(reason=error)) from None
    if any(abs(score) >= 2**63 for score in [round.score, *(one.score for one in round.seats)]):
        raise Fault(_("Its score is too large to be stored."))
    return ranking


class LiveRound:
    def __init__(
        self,
        round: Round,
        variant: Variant,
        policy: RoundPolicy,
        players: Players,
        history: History,
    ) -> None:
        self.round, self.variant, self.policy = round, variant, policy
        self.bots = Bots(round)
        self._players, self._history = players, history if policy.saved else None
        self._identities = players.follow_players_of(round)  # another window may rename them
        self.token = os.urandom(16).hex()
        self.replaces = ""  # the token of the saved round that it goes on from
        self.has_save = False
        self.number: int | None = None  # once it is finished and stored
        self._saved_steps = self.steps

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
        return cls(Round(spec), variant_of(spec), policy, players, history)

    @classmethod
    def resume(cls, round: Round, saved: Entry, players: Players, history: History) -> "LiveRound":
        """Go on with a saved round that has been played again up to where it was left."""
        if (board := history.saved_board(saved)) is None:
            raise UserError(_("It can no longer be read."))
        round.pause()
        round.sounds.clear()
        if title := board.variant().changed.get(CHALLENGE):  # a record does not tell
            challenge = Challenge.of(round.record(), title)
            round.spec = resolve(challenge, Profile(players.catalog, round.player))
        live = cls(round, board.variant(), RoundPolicy.of(round.spec), players, history)
        live.replaces, live.has_save = saved.token, True
        return live

    @property
    def stored(self) -> bool:
        return self._history is not None

    @property
    def why_not_saved(self) -> str:
        """Empty while saving works."""
        return self._history.why_failing() if self._history and self._history.failing else ""

    @property
    def steps(self) -> int:
        return self.round.ticks + len(self.round.inputs)

    def best_to_beat(self) -> Entry | None:
        """The player's own best under these rules, or else the best of all."""
        game, history, ranking = self.round.game, self._history, ranking_of(self.round)
        for board in history.boards(game.name) if history else []:
            is_same = board.version == game.version and board.ranks_by(ranking)
            if history and is_same and self.variant.fits(board.variant()):
                first = [entry for entry in history.top(board.id, 1) if entry.ranked]
                return history.best(board.id, self.round.player) or next(iter(first), None)
        return None

    @property
    def unsaved(self) -> bool:
        return self.stored and not self.round.over and self.steps != self._saved_steps

    def autosave(self) -> None:
        if self._history and self.unsaved:
            self._history.autosave(self._snapshot())

    def save(self) -> bool:
        """As it stands, finished or not. False if that has failed."""
        if self._history is None or not (self.steps or self.round.over):
            return True
        number = self._history.save(self._snapshot())
        self.number = number if self.round.over else None
        return number is not None

    def abandon(self) -> None:
        if self._history and self.has_save:
            self._history.discard(self.token, self.replaces)
        self._history = None

    def finish(self) -> Placing | None:
        """The round is stored first: once over it cannot be resumed, and so finishes once."""
        self.save()
        if not self.policy.remembered:
            run_finish(self.round, Player(self.round.seats[0].name))
        elif self.round.game.finish and (name := self._players.name_of(self._identities[0])):
            with self._players.in_game(self.round.game, name) as player:
                run_finish(self.round, player)
        return self._history.placing(self.number) if self._history and self.number else None

    def _snapshot(self) -> Snapshot:
        ranking = ranking_of(self.round)
        record = self._players.with_todays_setup(self.round.record(), self._identities)
        self._saved_steps, self.has_save = self.steps, True
        return Snapshot(
            self.token, record, ranking, self.variant, time.time(), self.replaces, self._identities
        )
