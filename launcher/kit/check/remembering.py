"""Tries a game's `remember`, and the round that would begin from what it has kept."""

from launcher.contract.player import DEFAULT_NAME, Player
from launcher.contract.translation import Phrase
from launcher.kit.check.determinism import Ending
from launcher.rounds.plugin_calls import prepare, run_remember
from launcher.rounds.plugin_mistakes import PluginMistake
from launcher.rounds.round import Round
from launcher.rounds.spec import RoundSpec


def try_remember(round: Round, player: Player, unprepared: RoundSpec) -> None:
    """Call `remember` as if the round were left now, then start the next round and draw it."""
    game = round.game
    if game.remember is None:
        return
    before = Ending.of(round)
    memory = run_remember(game, round.model, player)
    if Ending.of(round) != before:
        message = Phrase("remember must not change the model: a replay does not call it.")
        raise PluginMistake(message, game.remember)
    Round(prepare(unprepared, Player(DEFAULT_NAME, memory=memory))).frame()
