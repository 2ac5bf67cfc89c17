"""A round that a player really plays: it is prepared, saved, finished and ranked."""

import os
import time

import msgspec

from launcher.contract.player import Player
from launcher.contract.ranking import Ranking
from launcher.contract.translation import _
from launcher.host.blame import Fault
from launcher.host.lineup import Lineup
from launcher.host.round import Round, run_prepare
from launcher.host.session import Session
from launcher.host.start import new_seed
from launcher.host.variant import variant_of, with_seed
from launcher.storage.boards import SEED, Variant
from launcher.storage.store import Entry, Placing, Snapshot


def ranking_of(round: Round) -> Ranking:
    """Checked here, where the game gets the blame, and not later, where the database would."""
    try:
        ranking = msgspec.convert(msgspec.structs.asdict(round.model.ranking), Ranking)
    except (msgspec.ValidationError, TypeError) as error:
        raise Fault(_("Its ranking is wrong: {reason}").format(reason=error)) from None
    if abs(round.score) >= 2**63:
        raise Fault(_("Its score is too large to be stored."))
    return ranking


class LiveRound:
    def __init__(
        self, session: Session, round: Round, variant: Variant, stored: bool = True
    ) -> None:
        self.session, self.round, self.variant, self.stored = session, round, variant, stored
        self.token = os.urandom(16).hex()
        self.replaces = ""  # the token of the saved round that it goes on from
        self.has_save = False
        self.number: int | None = None  # once it is finished and stored
        self._saved_steps = self.steps

    @classmethod
    def begin(
        cls, session: Session, lineup: Lineup, chosen_seed: int | None = None, stored: bool = True
    ) -> "LiveRound":
        seed = new_seed() if chosen_seed is None else chosen_seed
        played: dict[str, object] = {}
        with session.player(lineup.game.name) as player:
            if chosen_seed is not None:  # the same round for all, whatever they have played
                player = Player(player.name, player.folder)
            setup = run_prepare(lineup, seed, player, played)
        round = Round(lineup, seed, setup, player.name)
        variant = variant_of(lineup, played)
        if chosen_seed is not None:
            variant = with_seed(variant, seed, setup)
        return cls(session, round, variant, stored)

    @classmethod
    def resume(cls, session: Session, round: Round, saved: Entry, variant: Variant) -> "LiveRound":
        """Go on with a saved round that has been played again up to where it was left."""
        round.pause()
        round.sounds.clear()
        live = cls(session, round, variant)
        live.replaces, live.has_save = saved.token, True
        return live

    @property
    def chosen_seed(self) -> int | None:
        return self.round.seed if SEED in self.variant.rules else None

    @property
    def steps(self) -> int:
        return self.round.ticks + len(self.round.inputs)

    @property
    def unsaved(self) -> bool:
        return self.stored and not self.round.over and self.steps != self._saved_steps

    def autosave(self) -> None:
        if self.unsaved:
            self.session.saver.save_in_background(self._snapshot())

    def save(self) -> bool:
        """False if there is something to store, and that has failed."""
        if self.stored and self.steps and not self.round.over:
            return self.session.saver.save(self._snapshot()) is not None
        return True

    def store(self) -> None:
        """The finished round."""
        self.number = self.session.saver.save(self._snapshot())

    def abandon(self) -> None:
        if self.has_save:
            self.session.saver.discard(self.token, self.replaces)
        self.stored = False

    def finish(self) -> Placing | None:
        """The round is stored first: once over it cannot be resumed, and so finishes once."""
        game, store = self.round.game, self.session.store
        if self.stored:
            self.store()
        if game.finish:
            with self.session.player(game.name, self.round.player) as player:
                game.finish(self.round.model, player)
        if not self.number:
            return None
        store.database.back_up(if_cheap=True)
        return store.placing(self.number)

    def _snapshot(self) -> Snapshot:
        ranking = ranking_of(self.round)
        chosen = self.chosen_seed is not None
        record = msgspec.structs.replace(self.round.record(), chosen_seed=chosen)
        self._saved_steps, self.has_save = self.steps, True
        return Snapshot(self.token, record, ranking, self.variant, time.time(), self.replaces)
