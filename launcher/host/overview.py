"""What the menu shows: the games, and how each is set up for the current player."""

from contextlib import suppress
from typing import NamedTuple

from msgspec import Struct

from launcher.contract.drawing.canvas import Canvas
from launcher.contract.errors import UserError
from launcher.contract.game import Extension, Game
from launcher.contract.mode import Level, Mode, players_in
from launcher.contract.ranking import Ranking
from launcher.contract.translation import language
from launcher.host.bindings import Binding, bindings_of
from launcher.host.menu_place import MenuPlace
from launcher.host.profile import UserProfile
from launcher.host.progress import Progress
from launcher.host.session import Session
from launcher.host.variant import changes_shown
from launcher.loading.blame import PLUGIN_ERRORS, blame, blame_round
from launcher.loading.modes import default_mode
from launcher.loading.resolve import Profile, Request, resolve
from launcher.rounds.faults import is_refusal
from launcher.rounds.preview import preview
from launcher.rounds.spec import RoundSpec
from launcher.storage.history.boards import CHALLENGE, MODE, Board
from launcher.storage.history.rows import Entry


class Offer(Struct, frozen=True):
    """What Play would start, in one mode."""

    mode: Mode | None
    progress: Progress
    picture: Canvas
    best: str  # the player's, or ""
    saves: list[Entry]
    table: Board | None = None  # the one that Scores opens

    @property
    def players(self) -> tuple[int, int]:
        return players_in(self.progress.game, self.mode)


class Preview(NamedTuple):
    picture: Canvas
    ranking: Ranking | None = None
    takes_turns: bool = False
    trouble: str = ""


class Overview:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._previews: dict[tuple[object, ...], Preview] = {}
        self._pictures: dict[tuple[Game, str], Canvas] = {}
        self._place = MenuPlace(session)

    @property
    def place(self) -> MenuPlace:
        if self._place.player != self.player():
            self._place = MenuPlace(self._session)
        return self._place

    def games(self) -> list[Game]:
        return list(filter(self.is_on, self._session.catalog.games.values()))

    def extensions_of(self, game: Game) -> list[Extension]:
        return self._session.catalog.extensions_of(game)

    def is_on(self, part: Game | Extension) -> bool:
        return self._session.preferences.enabled(part)

    def switch(self, extension: Extension) -> None:
        self._session.preferences.section(extension).save({"enabled": not self.is_on(extension)})

    def bindings(self, game: Game) -> list[Binding]:
        extensions = filter(self.is_on, self.extensions_of(game))
        return bindings_of([game, *extensions], self._session.preferences)

    def player(self) -> str:
        return self._session.players.current

    def saves(self, game: Game) -> dict[Entry, Mode | None]:
        """The player's, each with its mode. One that cannot be read goes with the first."""
        session, saves = self._session, {}
        modes = session.catalog.modes_of(game)
        for entry in session.history.saved(game.name, self.player()):
            saves[entry] = modes[0] if modes else None
            with suppress(UserError):  # Continue says why
                if modes[1:]:
                    record = session.history.saved_record(entry)
                    implied = default_mode(session.catalog, game, record.game.settings)
                    saves[entry] = next((one for one in modes if one.name == record.mode), implied)
        return saves

    def problems(self) -> list[str]:
        return self._session.problems()

    def picture(self, game: Game) -> Canvas:
        """Of its first mode and level, with the default settings."""
        catalog, key = self._session.catalog, (game, language())
        if key not in self._pictures:
            mode = default_mode(catalog, game, {})
            levels = Progress(self._session, game, mode).levels
            self._pictures[key] = Canvas(*game.size)
            with suppress(UserError):  # Play says why
                if levels or not (mode and mode.levels):
                    plain = self._spec(Profile(catalog), game, mode, levels[0] if levels else None)
                    self._pictures[key] = self._preview(plain).picture
        return self._pictures[key]

    def level_picture(self, game: Game, mode: Mode, level: Level) -> Canvas | None:
        try:
            return self._preview(self._spec(UserProfile(self._session), game, mode, level)).picture
        except UserError:  # playing it says why
            return None

    def first_frame(self, spec: RoundSpec) -> Canvas:
        """Of a challenge."""
        return self._preview(spec).picture

    def trouble_with(self, game: Game) -> str:
        """What keeps its picture from being drawn, if anything."""
        self.offers(game)
        return next(
            (x.trouble for key, x in self._previews.items() if key[0] is game and x.trouble), ""
        )

    def takes_turns(self, spec: RoundSpec) -> bool:
        return self._preview(spec).takes_turns

    def has_bots(self, game: Game, mode: Mode | None) -> bool:
        bots = self._session.catalog.bots_of(game.name).values()
        return any(bot.plays(mode.name if mode else "") for bot in bots)

    def offers(self, game: Game) -> list[Offer]:
        modes: list[Mode | None] = [*self._session.catalog.modes_of(game)]
        saves = self.saves(game)
        return [
            self._offer(game, mode, [entry for entry in saves if saves[entry] is mode])
            for mode in modes or [None]
        ]

    def _offer(self, game: Game, mode: Mode | None, saves: list[Entry]) -> Offer:
        progress = Progress(self._session, game, mode)
        try:
            spec = self._spec(UserProfile(self._session), game, mode, progress.to_play())
        except UserError:  # Play says why
            return Offer(mode, progress, self.picture(game), "", saves)
        plain = spec if mode else self._spec(Profile(self._session.catalog), game, None, None)
        picture, ranking, *_rest = self._preview(plain)
        changed = changes_shown(spec)
        tables = self._tables(game, changed.get(MODE), ranking)
        # No file is read for the menu, so a table is told by how its rules are shown.
        exact = next((table for table in tables if table.variant().changed == changed), None)
        best = self._best(exact) if exact and not spec.level else ""
        return Offer(mode, progress, picture, best, saves, exact or next(iter(tables), None))

    def _spec(
        self, profile: Profile, game: Game, mode: Mode | None, level: Level | None
    ) -> RoundSpec:
        """The seed is always the same, and so is the picture."""
        return resolve(Request(game, mode, level, seed=0), profile)

    def _tables(self, game: Game, mode: str | None, ranking: Ranking | None) -> list[Board]:
        """Those of one mode, the newest first. `mode` is None if it has the plain game's tables."""
        tables = []
        for board in reversed(self._session.history.boards(game.name)):
            rules = board.variant().rules
            is_ranked_so = ranking and board.ranks_by(ranking) and board.version == game.version
            if is_ranked_so and rules.get(MODE) == mode and CHALLENGE not in rules:
                tables.append(board)
        return tables

    def _best(self, table: Board) -> str:
        entry = self._session.history.best(table.id, self.player())
        return table.format(entry.score) if entry else ""

    def _preview(self, spec: RoundSpec) -> Preview:
        key = (
            spec.game,
            spec.mode,
            repr([spec.level, spec.settings, spec.challenge]),
            language(),
        )
        if key not in self._previews:
            self._previews[key] = self._draw(spec)
        return self._previews[key]

    def _draw(self, spec: RoundSpec) -> Preview:
        session, game, trouble = self._session, spec.game, []
        plugin, shown = session.catalog.plugin_of(spec.mode or game), Preview(Canvas(*game.size))
        subject = f"picture of {game.name} {spec.mode_name}".strip()
        try:
            with session.hangs.guard(plugin, subject):
                picture, model, turn = preview(spec)
                ranking = model.ranking if isinstance(model.ranking, Ranking) else None
                shown = Preview(picture, ranking, turn is not None)
        except PLUGIN_ERRORS as error:
            if not is_refusal(error):  # a game may well refuse to start until it has been set up
                trouble = [str(blame_round(error, spec, session.catalog) or blame(error, [plugin]))]
        session.notices.replace(subject, trouble)
        return shown._replace(trouble="".join(trouble))
