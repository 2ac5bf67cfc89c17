"""What the menu shows: the games, and how each is set up for the current player."""

from contextlib import suppress
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from launcher.contract.drawing.canvas import Canvas, Moment
from launcher.contract.errors import UserError
from launcher.contract.game import Extension, Game, Look
from launcher.contract.mode import Level, Mode, players_in
from launcher.contract.model import Ranking
from launcher.contract.translation import language
from launcher.host.bindings import Binding, bindings_of
from launcher.host.hidden_best import HiddenBest, hidden_best
from launcher.host.looks import Wardrobe
from launcher.host.menu_choice import MenuChoice
from launcher.host.profile import UserProfile
from launcher.host.progress import Progress
from launcher.host.session import Session
from launcher.host.table_keys import table_key
from launcher.loading.guard import PluginFailed
from launcher.loading.modes import default_mode
from launcher.loading.resolve import Profile, Request, resolve
from launcher.rounds.plugin_calls import ICON_SIZE, run_icon
from launcher.rounds.preview import Arrangement, preview
from launcher.rounds.spec import RoundSpec
from launcher.storage.history.rows import RoundEntry
from launcher.storage.history.score_tables import ScoreTable

NO_ICON = Canvas(ICON_SIZE, ICON_SIZE)


class Offer(Struct, frozen=True):
    """What Play would start, in one mode."""

    mode: Mode | None
    progress: Progress
    picture: Canvas
    best: str  # the player's, or ""
    saves: list[RoundEntry]
    table: ScoreTable | None = None  # the one that Scores opens
    hidden_best: HiddenBest | None = None

    @property
    def players(self) -> tuple[int, int]:
        return players_in(self.progress.game, self.mode)


class Preview(NamedTuple):
    """What the menu learns of a round by starting it out of sight."""

    picture: Canvas
    ranking: Ranking | None = None
    takes_turns: bool = False


class Overview:
    """Answers the menu's questions, and keeps the pictures that it has drawn."""

    def __init__(self, session: Session, touch: bool = False) -> None:
        """With `touch`, the pictures word their instructions for a touch screen."""
        self._session, self._touch = session, touch
        self._previews: dict[tuple[object, ...], Preview] = {}
        self._pictures: dict[tuple[Game, str], Canvas] = {}
        self._portraits: dict[tuple[Game, str, str], Canvas] = {}
        self._icons: dict[Extension, Canvas] = {}
        self._menu_choice = MenuChoice(session)

    @property
    def place(self) -> MenuChoice:
        """Where the current player has left the menu."""
        if self._menu_choice.player != self.player():
            self._menu_choice = MenuChoice(self._session)
        return self._menu_choice

    def games(self) -> list[Game]:
        return list(filter(self.is_on, self._session.catalog.games.values()))

    def extensions_of(self, game: Game) -> list[Extension]:
        return self._session.catalog.extensions_of(game)

    def is_on(self, part: Game | Extension) -> bool:
        return self._session.preferences.enabled(part)

    def switch(self, extension: Extension) -> None:
        self._session.preferences.section(extension).save({"enabled": not self.is_on(extension)})

    def icon(self, extension: Extension) -> Canvas:
        """Give the icon of a switch, drawn when it is first shown. If that fails, it is blank."""
        if extension.icon and extension not in self._icons:
            session, subject, trouble = self._session, f"icon of {extension.name}", []
            try:
                with session.hangs.startup_task(session.catalog.plugin_of(extension), subject):
                    self._icons[extension] = run_icon(extension)
            except PluginFailed as error:
                self._icons[extension], trouble = NO_ICON, [str(error.failure)]
            session.notices.replace(subject, trouble)
        return self._icons.get(extension, NO_ICON)

    def bindings(self, game: Game) -> list[Binding]:
        extensions = filter(self.is_on, self.extensions_of(game))
        return bindings_of([game, *extensions], self._session.preferences)

    def player(self) -> str:
        return self._session.players.current

    def saves(self, game: Game) -> dict[RoundEntry, Mode | None]:
        """Give the player's saves, each with its mode. An unreadable one gets the first mode."""
        session, saves = self._session, {}
        modes = session.catalog.modes_of(game)
        for entry in session.history.saved(game.name, self.player()):
            saves[entry] = modes[0] if modes else None
            with suppress(UserError):  # Continue says why
                if len(modes) > 1:
                    record = session.history.saved_record(entry)
                    implied = default_mode(session.catalog, game, record.game.settings)
                    saves[entry] = {mode.name: mode for mode in modes}.get(record.mode, implied)
        return saves

    def problems(self) -> list[str]:
        return self._session.problems()

    def picture(self, game: Game) -> Canvas:
        """Give the picture of a game's first mode and level, with the default settings."""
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

    def wardrobe(self, game: Game) -> Wardrobe:
        return Wardrobe(self._session, game, self.player())

    def look_picture(self, game: Game, look: Look) -> Canvas:
        """Give the game's portrait in one of its looks, or else its usual picture in that look."""
        if (key := (game, language(), look.name)) not in self._portraits:
            spec = self._spec(Profile(self._session.catalog), game, None, None)
            if game.portrait:
                spec = replace(spec, mode=None)
            self._portraits[key] = self._draw(spec, look.name, game.portrait).picture
        return self._portraits[key]

    def first_frame(self, spec: RoundSpec) -> Canvas:
        """Give the picture of how a challenge starts."""
        return self._preview(spec).picture

    def takes_turns(self, spec: RoundSpec) -> bool:
        return self._preview(spec).takes_turns

    def has_bots(self, game: Game, mode: Mode | None) -> bool:
        bots = self._session.catalog.bots_of(game.name).values()
        return any(bot.plays(mode.name if mode else "") for bot in bots)

    def offers(self, game: Game) -> list[Offer]:
        """Give one offer for each mode, or a single one for a game that has no mode."""
        modes: list[Mode | None] = [*self._session.catalog.modes_of(game)]
        saves = self.saves(game)
        return [
            self._offer(game, mode, [entry for entry in saves if saves[entry] is mode])
            for mode in modes or [None]
        ]

    def _offer(self, game: Game, mode: Mode | None, saves: list[RoundEntry]) -> Offer:
        progress = Progress(self._session, game, mode)
        try:
            spec = self._spec(UserProfile(self._session), game, mode, progress.to_play())
        except UserError:  # Play says why
            return Offer(mode, progress, self.picture(game), "", saves)
        plain = spec if mode else self._spec(Profile(self._session.catalog), game, None, None)
        shown, key = self._preview(plain), table_key(spec)
        tables = self._tables(game, key.mode, shown.ranking)
        own_table = next((table for table in tables if key.fits(table.key)), None)
        best = self._best(own_table) if own_table and not spec.level else ""
        newest_table = tables[0] if tables else None
        catalog, history = self._session.catalog, self._session.history
        hidden = None if spec.level else hidden_best(catalog, history, self.player(), key, tables)
        return Offer(mode, progress, shown.picture, best, saves, own_table or newest_table, hidden)

    def _spec(
        self, profile: Profile, game: Game, mode: Mode | None, level: Level | None
    ) -> RoundSpec:
        """Resolve a round for the menu. Its seed is always the same, and so is its picture."""
        return resolve(Request(game, mode, level, seed=0), profile)

    def _tables(self, game: Game, mode: str | None, ranking: Ranking | None) -> list[ScoreTable]:
        """List the score tables of one mode, the newest first. None stands for the plain game."""
        tables = self._session.history.tables_ranked_by(game, ranking) if ranking else []
        return [
            table
            for table in reversed(tables)
            if table.key.mode == mode and table.key.challenge_digest is None
        ]

    def _best(self, table: ScoreTable) -> str:
        entry = self._session.history.best(table.id, self.player())
        return table.format(entry.score) if entry else ""

    def _preview(self, spec: RoundSpec) -> Preview:
        look = self.wardrobe(spec.game).chosen
        key = (
            spec.game,
            look,
            spec.mode,
            repr([spec.level, spec.settings, spec.challenge]),
            language(),
        )
        if key not in self._previews:
            self._previews[key] = self._draw(spec, look)
        return self._previews[key]

    def _draw(self, spec: RoundSpec, look: str, arrange: Arrangement | None = None) -> Preview:
        """Start a round out of sight. If its plugin fails, the picture is blank."""
        session, game, trouble = self._session, spec.game, []
        plugin, shown = session.catalog.plugin_of(spec.mode or game), Preview(Canvas(*game.size))
        subject = f"picture of {game.name} {spec.mode_name}".strip()
        try:
            with session.hangs.startup_task(plugin, subject, session.catalog.plugins_of(spec)):
                picture, model, turn = preview(spec, Moment(touch=self._touch, look=look), arrange)
                ranking = model.ranking if isinstance(model.ranking, Ranking) else None
                shown = Preview(picture, ranking, turn is not None)
        except PluginFailed as error:
            if not error.is_refusal:  # a game may well refuse to start until it has been set up
                trouble = [str(error.failure)]
        session.notices.replace(subject, trouble)
        return shown
