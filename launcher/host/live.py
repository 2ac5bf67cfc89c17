"""A round that a player really plays: it is prepared, saved, finished and ranked."""

import os
import time

import msgspec

from launcher.contract.ranking import Ranking
from launcher.host.lineup import Lineup
from launcher.host.round import Round, run_prepare
from launcher.host.session import Session
from launcher.host.start import new_seed
from launcher.storage.store import Placing, Snapshot


class LiveRound:
    def __init__(self, session: Session, round: Round, stored: bool = True) -> None:
        self.session, self.round, self.stored = session, round, stored
        self.token = os.urandom(16).hex()
        self.number: int | None = None  # once it is finished and stored
        self._saved_steps = self._steps()

    @classmethod
    def begin(
        cls, session: Session, lineup: Lineup, seed: int | None = None, stored: bool = True
    ) -> "LiveRound":
        seed = new_seed() if seed is None else seed
        with session.player(lineup.game.name) as player:
            setup = run_prepare(lineup, seed, player)
        return cls(session, Round(lineup, seed, setup, player.name), stored)

    @classmethod
    def resume(cls, session: Session, round: Round, saved_token: str) -> "LiveRound":
        """Go on with a saved round that has been played again up to where it was left."""
        round.pause()
        round.sounds.clear()
        live = cls(session, round)
        session.saver.claim(saved_token, live.token)
        return live

    @property
    def unsaved(self) -> bool:
        behind = self._steps() != self._saved_steps or self.session.saver.is_waiting(self.token)
        return self.stored and not self.round.over and behind

    def autosave(self) -> None:
        if self.unsaved:
            self.session.saver.save_in_background(self._snapshot())

    def save(self) -> None:
        if self.stored and self._steps() and not self.round.over:
            self.session.saver.save(self._snapshot())

    def abandon(self) -> None:
        self.session.saver.discard(self.token)
        self.stored = False

    def finish(self) -> Placing | None:
        """The round is stored first: once over it cannot be resumed, and so finishes once."""
        game = self.round.game
        if self.stored:
            self.number = self.session.saver.save(self._snapshot())
        if game.finish:
            with self.session.player(game.name, self.round.player) as player:
                game.finish(self.round.model, player)
        return self.session.store.placing(self.number) if self.number else None

    def _steps(self) -> int:
        return self.round.ticks + len(self.round.inputs)

    def _snapshot(self) -> Snapshot:
        self._saved_steps = self._steps()
        # Checked here, where the game gets the blame, and not later, where the database would.
        ranking = msgspec.convert(msgspec.structs.asdict(self.round.model.ranking), Ranking)
        if abs(self.round.score) >= 2**63:
            raise OverflowError("the score is too large to be stored")
        variant = self.round.lineup.variant()
        return Snapshot(self.token, self.round.record(), ranking, variant, time.time())
