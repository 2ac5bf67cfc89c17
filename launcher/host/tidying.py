"""Renaming and removing players, and deleting scores: for the window and the commands alike."""

from launcher.contract.errors import UserError, unknown
from launcher.contract.game import Game
from launcher.contract.player import DEFAULT_NAME, Player, clean_name, name_key
from launcher.contract.translation import _
from launcher.host.blame import PLUGIN_ERRORS, blame
from launcher.host.session import Session
from launcher.host.watchdog import watchdog
from launcher.storage import folders
from launcher.storage.boards import Board
from launcher.storage.store import Entry


def player_names(session: Session) -> list[str]:
    """The stored ones, and the one who is playing."""
    current = session.known_name(session.player_name)
    return sorted({current, *session.store.players()}, key=name_key)


def existing_player(session: Session, name: str) -> str:
    name, names = session.known_name(name), player_names(session)
    if name_key(name) not in map(name_key, names):
        raise unknown(_("There is no player “{name}”."), name, names)
    return name


def rename_player(session: Session, old: str, new: str) -> str:
    """Gives the new name as it is stored."""
    new = clean_name(new)
    if name_key(new) != name_key(old) and name_key(new) in map(name_key, player_names(session)):
        raise UserError(_("There is already a player “{name}”.").format(name=new))
    session.saver.flush()
    if session.saver.count_waiting() or not session.store.rename_player(old, new):
        raise _not_changed()
    _follow(session, old, new)
    for game in session.catalog.games.values():
        _tell(session, game, game.player_renamed, new, old)
    return new


def removal_question(session: Session, name: str) -> str:
    question = _("Remove {name}, with their scores and saved rounds ({count} in all)?")
    return question.format(name=name, count=session.store.count_rounds(name))


def remove_player(session: Session, name: str) -> None:
    session.saver.flush()
    if session.saver.count_waiting() or not session.store.remove_player(name):
        raise _not_changed()
    _follow(session, name, next(iter(session.store.players()), DEFAULT_NAME))
    for game in session.catalog.games.values():
        _tell(session, game, game.player_removed, name)


def deletion_question(entry: Entry, board: Board) -> str:
    question = _("Delete the round of {game} that {player} played on {date} (score: {score})?")
    score = entry.result(board)
    return question.format(game=board.game, player=entry.player, date=entry.when, score=score)


def delete_score(session: Session, entry: Entry) -> None:
    if not session.store.delete_score(entry.id):
        raise _not_changed()


def _not_changed() -> UserError:
    return UserError(_("Nothing was changed, since the scores file cannot be written."))


def _follow(session: Session, gone: str, successor: str) -> None:
    if name_key(session.chosen_player or "") == name_key(gone):
        session.chosen_player = successor
    if name_key(" ".join(session.options.values()["player"].split())) == name_key(gone):
        session.options.update({"player": successor})


def _tell(session: Session, game: Game, function: object, name: str, *details: str) -> None:
    """One game's failure does not keep the news from the others."""
    plugin = session.catalog.plugin_of(game)
    try:
        if callable(function):
            with watchdog([plugin]):
                function(Player(name, folders.plugin_files(plugin.name)), *details)
    except PLUGIN_ERRORS as error:
        session.notices.add(str(blame(error, [plugin])))
