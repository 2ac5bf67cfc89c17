"""Opens the screens that lie beside the way from the menu to a round: scores, settings, lists."""

import time
from functools import partial
from pathlib import Path
from typing import assert_never

from launcher.contract.game import Extension, Game
from launcher.contract.mode import Level, Mode
from launcher.contract.record import Challenge
from launcher.contract.translation import _
from launcher.host import challenges
from launcher.host.match_list import MatchList
from launcher.host.mode_settings import open_settings
from launcher.host.overview import Offer, Overview
from launcher.host.own_levels import OwnLevels
from launcher.host.progress import Progress, locking_warning
from launcher.host.session import Session
from launcher.host.sharing import without_paths
from launcher.host.table_titles import table_title, table_titles
from launcher.loading.blame import reason_of
from launcher.loading.guard import guard
from launcher.loading.resolve import playback_of
from launcher.rounds.playback import Playback
from launcher.rounds.round import Round
from launcher.storage.history.rows import RoundEntry
from launcher.storage.history.score_tables import ScoreTable
from launcher.ui import destinations
from launcher.ui.screens.dialogs.message import tell, tell_outcome
from launcher.ui.screens.dialogs.text_entry import TextEntry
from launcher.ui.screens.menu.challenge import ChallengeScreen
from launcher.ui.screens.menu.levels import Levels
from launcher.ui.screens.menu.looks import Looks
from launcher.ui.screens.menu.menu import Problems
from launcher.ui.screens.menu.players import PlayerList
from launcher.ui.screens.menu.saves import Resuming, Saves
from launcher.ui.screens.round.seats import Seats
from launcher.ui.screens.scores.matches import Matches
from launcher.ui.screens.scores.replay import Replay
from launcher.ui.screens.scores.scores import Scores
from launcher.ui.screens.settings.controls import Controls
from launcher.ui.screens.settings.options import Options
from launcher.ui.screens.settings.setting_rows import plugin_rows
from launcher.ui.screens.settings.settings import Settings
from launcher.ui.stack import Stack
from launcher.ui.toolkit.widgets import title_of


class SideScreens:
    """Makes each of them from what it needs of the session."""

    def __init__(self, stack: Stack, session: Session, overview: Overview) -> None:
        self._stack, self._session, self._overview = stack, session, overview

    def open(self, destination: destinations.SideDestination) -> None:
        stack, session = self._stack, self._session
        match destination:
            case destinations.ToSaves(game):
                title = partial(table_title, session.catalog)
                stack.open(Saves(stack, session.history, game, session.players.current, title))
            case destinations.ToSavedRound(save):
                stack.open(Resuming(stack, session.history, session.catalog, save))

            case destinations.ToChallenge(challenge, has_way_back):
                self._open_challenge(challenge, has_way_back)
            case destinations.ToNewChallenge(round):
                self._open_new_challenge(round)
            case destinations.ToLevels(progress, file_to_add):
                self._open_levels(progress, file_to_add)
            case destinations.ToLooks(game):
                picture_of = partial(self._overview.look_picture, game)
                stack.open(Looks(stack, self._overview.wardrobe(game), picture_of))

            case destinations.ToScoresOfRound(game, number):
                table = session.history.table_of(number) if number else None
                stack.open(self._scores_screen(game, table, number))
            case destinations.ToScoresOfMode(offer):
                self._open_scores_of_mode(offer)
            case destinations.ToMatches(game):
                matches = MatchList(session.catalog, session.history, game.name)
                stack.open(Matches(stack, title_of(game), matches))
            case destinations.ToReplay(playback):
                self._open_replay(playback)
            case destinations.ToStoredReplay(entry):
                self._open_stored_replay(entry)

            case destinations.ToSettings(part, mode, note, level, player):
                self._open_settings(part, mode, note, level, player)
            case destinations.ToOptions():
                stack.open(Options(stack, session.options, session.create_default_files))
            case destinations.ToControls(game, player):
                extensions = session.catalog.extensions_of(game)
                stack.open(Controls(stack, game, extensions, session.preferences, player))
            case destinations.ToDevices(lobby, takes_turns):
                lobby.devices.deal_afresh()
                stack.open(Seats(stack, lobby, takes_turns, is_under_way=True))
            case destinations.ToPlayers(next_round):
                player_list = PlayerList(stack, session.players, next_round)
                stack.open(player_list)
                if next_round and session.players.next() is None:  # there is nobody else yet
                    player_list.add()
            case destinations.ToProblems():
                stack.open(Problems(stack, session.problems))
            case _:
                assert_never(destination)

    # Challenges and levels

    def _open_challenge(self, challenge: Challenge, has_way_back: bool) -> None:
        stack, players = self._stack, self._session.players
        attempts = challenges.Attempts(self._session, challenge)
        picture = self._overview.first_frame(attempts.spec)
        stack.open(ChallengeScreen(stack, attempts, players, picture, has_way_back))

    def _open_new_challenge(self, round: Round) -> None:
        stack, session = self._stack, self._session

        def accept(title: str) -> None:
            challenge = challenges.challenge_of_round(session, round, title)
            stack.back()
            tell_outcome(stack, challenge.title, partial(write, challenge))

        def write(challenge: Challenge) -> str:
            outcome = session.hand_out(challenge.title, challenges.encoded(challenge))
            if challenges.is_same_start(session.catalog, challenge, round):
                return outcome
            remark = _("It starts as for a new player, and so not quite like your round.")
            return f"{outcome}\n\n{remark}"

        question = _("The challenge's title")
        hint = _("Whoever opens its file plays this very round.")
        stack.open(TextEntry(stack, question, challenges.usual_title(round.spec), accept, hint))

    def _open_levels(self, progress: Progress, file_to_add: Path | None) -> None:
        game, mode = progress.game, progress.mode
        if not (mode and mode.levels):
            tell(self._stack, game, _("This game takes no file."))
            return
        picture_of = partial(self._overview.level_picture, game, mode)
        screen = Levels(self._stack, progress, OwnLevels(self._session, progress), mode, picture_of)
        self._stack.open(screen)
        if file_to_add:
            screen.drop(file_to_add)

    # Finished rounds

    def _open_scores_of_mode(self, offer: Offer) -> None:
        screen = self._scores_screen(offer.progress.game, offer.table, None)
        if offer.mode and screen.tables and not offer.table:
            remark = _("{mode} has no score yet. These are the game's other tables.")
            screen.remarks = [remark.format(mode=title_of(offer.mode))]
        self._stack.open(screen)

    def _scores_screen(
        self, game: Game, first_table: ScoreTable | None, just_played: int | None
    ) -> Scores:
        return Scores(
            self._stack,
            self._session.history,
            game,
            first_table,
            just_played,
            titles_of=partial(table_titles, self._session.catalog),
            deletion_warning=partial(locking_warning, self._session),
        )

    def _open_replay(self, playback: Playback) -> None:
        def export() -> str:
            record = without_paths(playback.record, self._session.catalog)
            name = f"{record.game.name}-{time.strftime('%Y%m%d-%H%M%S')}"
            return self._session.hand_out(name, record.encoded())

        has_animations = bool(self._session.options.values()["animations"])
        self._stack.open(Replay(self._stack, playback, has_animations, export))

    def _open_stored_replay(self, entry: RoundEntry) -> None:
        catalog = self._session.catalog
        try:
            with guard(catalog.found):
                self._open_replay(playback_of(self._session.history.record(entry.id), catalog))
        except Exception as error:
            tell(self._stack, _("This round cannot be shown"), reason_of(error))

    # Settings

    def _open_settings(
        self, part: Game | Extension, mode: Mode | None, note: str, level: Level | None, player: str
    ) -> None:
        session, title = self._session, title_of(part, mode)
        if isinstance(part, Game):
            level = level or Progress(session, part, mode).to_play()
            settings = open_settings(part, mode, level)
        else:
            settings = [(part, name) for name in session.preferences.section(part).fields]
            note = part.translate(part.description)
        rows = plugin_rows(settings, session.preferences, player)
        self._stack.open(Settings(self._stack, title, note, rows, session.create_default_files))
