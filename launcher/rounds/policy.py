"""What the launcher keeps of a round that is really played. It is decided once, at the start."""

from msgspec import Struct

from launcher.rounds.spec import RoundSpec


class RoundPolicy(Struct, frozen=True, kw_only=True):
    """What a round may read of its player, and what is kept of it afterwards."""

    saved: bool  # it goes into the history
    resumable: bool  # it is saved while it is unfinished too, since all its seats can come back
    ranked: bool  # its score enters a table. A match counts as a win or a loss instead.
    reads_memory: bool  # `prepare` gets what the game remembers of the player
    remembered: bool  # `finish` gets the real player, and not a temporary one
    follows_settings: bool  # the player's settings and progress decide the next round
    handed_in: bool  # its result can be saved as a file, for whoever has set the challenge

    @property
    def keeps_progress(self) -> bool:
        """Whether `remember` gets the real player.

        A round that began from an empty memory would write a beginner's progress over theirs.
        """
        return self.reads_memory and self.remembered

    @classmethod
    def of(cls, spec: RoundSpec, saved: bool = True) -> "RoundPolicy":
        """Decide from the kind of round. Only `play --watch` saves nothing."""
        is_challenge = spec.challenge_title is not None
        return cls(
            saved=saved,
            resumable=all(occupant.kind != "visitor" for occupant in spec.occupants),
            ranked=not spec.is_match,
            # A match or a chosen seed is the same round for all, whatever they have played before.
            reads_memory=not (spec.is_match or spec.chosen_seed),
            remembered=not (spec.is_match or is_challenge),
            follows_settings=not is_challenge,
            handed_in=is_challenge,
        )
