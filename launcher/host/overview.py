"""What the menu shows: the games, and how each is set up for the current player."""

from launcher.contract.drawing.canvas import Canvas
from launcher.contract.game import Extension, Game
from launcher.contract.translation import language
from launcher.host.bindings import Binding, bindings_of
from launcher.host.session import Session
from launcher.loading.blame import PLUGIN_ERRORS, blame
from launcher.rounds.faults import is_refusal
from launcher.rounds.lineup import Lineup
from launcher.rounds.preview import preview


class Overview:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._pictures: dict[tuple[Game, str], Canvas] = {}

    def games(self) -> list[Game]:
        return list(filter(self.is_on, self._session.catalog.games.values()))

    def extensions_of(self, game: Game) -> list[Extension]:
        return self._session.catalog.extensions_of(game)

    def is_on(self, part: Game | Extension) -> bool:
        return self._session.preferences.enabled(part)

    def switch(self, extension: Extension) -> None:
        self._session.preferences.section(extension).update({"enabled": not self.is_on(extension)})

    def bindings(self, game: Game) -> list[Binding]:
        extensions = filter(self.is_on, self.extensions_of(game))
        return bindings_of([game, *extensions], self._session.preferences)

    def player(self) -> str:
        return self._session.players.current

    def has_save(self, game: Game) -> bool:
        return bool(self._session.history.saved(game.name, self.player()))

    def problems(self) -> list[str]:
        return self._session.problems()

    def picture(self, game: Game) -> Canvas:
        key = game, language()
        if key not in self._pictures:
            self._pictures[key] = self._draw(game)
        return self._pictures[key]

    def _draw(self, game: Game) -> Canvas:
        session = self._session
        plugin, picture, trouble = session.catalog.plugin_of(game), Canvas(*game.size), []
        try:
            with session.hangs.guard(plugin, f"picture of {game.name}"):
                picture = preview(Lineup.of(game))[0]
        except PLUGIN_ERRORS as error:
            if not is_refusal(error):  # a game may well refuse to start until it has been set up
                trouble = [str(blame(error, [plugin]))]
        session.notices.replace(("picture", game.name), trouble)
        return picture
