"""Where a screen can lead. It hands one of these to its navigator, and the Router opens it.

A destination is only data, so a screen needs to know neither the next screen nor what that is
made from.
"""

from pathlib import Path

from msgspec import Struct

from launcher.contract.game import Extension, Game
from launcher.contract.mode import Level, Mode
from launcher.contract.record import Challenge
from launcher.host.lobby import Lobby
from launcher.host.overview import Offer
from launcher.host.progress import Progress
from launcher.loading.resolve import Request
from launcher.rounds.playback import Playback
from launcher.rounds.round import Round
from launcher.storage.history.rows import RoundEntry

# New rounds


class ToGame(Struct, frozen=True):
    """Where Play leads: to the seats if several can play, or else straight to the round."""

    game: Game
    mode: Mode | None = None
    level: Level | None = None
    waits: bool = False  # whether a round for one waits for a key before it starts


class ToSeats(Struct, frozen=True):
    """The screen on which each seat is given to a player, a guest or a bot."""

    game: Game
    request: Request | Challenge


class ToFirstRound(Struct, frozen=True):
    """A round in a new lobby, with the seats that the request asks for."""

    game: Game
    request: Request | Challenge
    waits: bool = False  # whether it waits for a key before it starts


class ToNextRound(Struct, frozen=True):
    """A round with the seats that a lobby has now."""

    lobby: Lobby


# Saved rounds


class ToSaves(Struct, frozen=True):
    """The list of the current player's saved rounds of a game."""

    game: Game


class ToSavedRound(Struct, frozen=True):
    """The Resuming screen, which plays a saved round again up to where it was left."""

    save: RoundEntry


class ToResumedRound(Struct, frozen=True):
    """A saved round that is ready to go on. It takes the place of the Resuming screen."""

    save: RoundEntry
    round: Round


# Challenges and files


class ToChallenge(Struct, frozen=True):
    """A challenge's own screen. Going there raises UserError if it cannot be played here."""

    challenge: Challenge
    has_way_back: bool = True  # false in a page that holds nothing but this challenge


class ToNewChallenge(Struct, frozen=True):
    """The question for a title, after which a finished round is written as a challenge."""

    round: Round


class ToDroppedFile(Struct, frozen=True):
    """The screen for what was dropped on the menu: a game, a record, a challenge or a level."""

    file: Path


class ToLevels(Struct, frozen=True):
    """A mode's levels."""

    progress: Progress
    file_to_add: Path | None = None


class ToLooks(Struct, frozen=True):
    """The looks of a game, to choose one."""

    game: Game


# Finished rounds


class ToScoresOfRound(Struct, frozen=True):
    """A game's score tables, open at that of the round just played."""

    game: Game
    round_number: int | None  # None if the round could not be stored


class ToScoresOfMode(Struct, frozen=True):
    """A game's score tables, open at that of a mode in the menu."""

    offer: Offer


class ToMatches(Struct, frozen=True):
    """A game's matches and tallies."""

    game: Game


class ToReplay(Struct, frozen=True):
    """The replay of a record that is already at hand."""

    playback: Playback


class ToStoredReplay(Struct, frozen=True):
    """The replay of a round in the history."""

    entry: RoundEntry


# Settings and players


class ToSettings(Struct, frozen=True):
    """The settings of a game or an extension. For a game, ask `has_settings` first."""

    part: Game | Extension
    mode: Mode | None = None
    note: str = ""  # shown at the foot
    level: Level | None = None  # it may fix more of them
    player: str = ""  # whose personal ones are shown: by default, the current player's


class ToOptions(Struct, frozen=True):
    """The launcher's own settings."""


class ToControls(Struct, frozen=True):
    """A player's keys for a game."""

    game: Game
    player: str = ""  # by default, the current one


class ToDevices(Struct, frozen=True):
    """The seats of a paused round, where only their keys and pads can change."""

    lobby: Lobby
    takes_turns: bool


class ToPlayers(Struct, frozen=True):
    """The list of players, to choose the current one, or who plays a round next."""

    next_round: ToFirstRound | None = None


class ToProblems(Struct, frozen=True):
    """The list of all that is wrong."""


SideDestination = (
    ToSaves
    | ToSavedRound
    | ToChallenge
    | ToNewChallenge
    | ToLevels
    | ToLooks
    | ToScoresOfRound
    | ToScoresOfMode
    | ToMatches
    | ToReplay
    | ToStoredReplay
    | ToSettings
    | ToOptions
    | ToControls
    | ToDevices
    | ToPlayers
    | ToProblems
)
Destination = (
    ToGame | ToSeats | ToFirstRound | ToNextRound | ToResumedRound | ToDroppedFile | SideDestination
)
