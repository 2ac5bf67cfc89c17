"""What score tables are called, in the player's language, and in which order they come."""

from collections import Counter
from typing import Any

from launcher.contract.settings import Field, as_typed, fields_of
from launcher.contract.translation import _, labelled
from launcher.host.variant import plain
from launcher.loading.catalog import Catalog
from launcher.storage.history.boards import CHALLENGE, LEVEL, MODE, SEATS, SEED, Board


def titled(catalog: Catalog, boards: list[Board]) -> dict[Board, str]:
    """The standard tables first. Namesakes, as of a list that was edited, are numbered."""
    titles, seen = {}, Counter[tuple[str, str]]()
    for board in boards:
        title = board_title(catalog, board)
        seen[board.game, title] += 1
        number = seen[board.game, title]
        titles[board] = title if number == 1 else f"{title} ({number})"

    def place(board: Board) -> tuple[Any, ...]:
        changed = differences(catalog, board)
        mode = str(changed.get(MODE, ""))
        return (
            board.game,
            -board.version,
            mode,
            bool(changed),
            board.title,
            as_typed(changed),
            board.id,
        )

    return {board: titles[board] for board in sorted(boards, key=place)}


def board_title(catalog: Catalog, board: Board) -> str:
    """As in "Race · Speed: 12". Of a plugin that is gone, only the names are known."""
    game = catalog.games.get(board.game)
    changed = differences(catalog, board)
    changed.pop(SEATS, None)
    words = _mode_and_level(catalog, board.game, changed.pop(MODE, ""), changed.pop(LEVEL, ""))
    words.append(game.translate(board.title) if game else board.title)
    words += [_in_words(catalog, *pair) for pair in changed.items()]
    if game and board.version != game.version:
        words.append(_("rules version {number}").format(number=board.version))
    return " · ".join(dict.fromkeys(filter(None, words))) or _("Standard rules")


def _mode_and_level(catalog: Catalog, game: str, name: object, level: object) -> list[str]:
    for mode in catalog.modes:
        if (mode.game, mode.name) == (game, name):
            return [mode.translate(mode.title), mode.translate(str(level))]
    return [str(name), str(level)]


def differences(catalog: Catalog, board: Board) -> dict[str, Any]:
    """What sets a table apart from today's standard game, whose defaults may have changed."""
    variant = board.variant()
    changed = dict(variant.changed)
    for key, value in variant.rules.items():
        field = _field(catalog, key)
        if field and field.splits_scores and changed.get(key, value) == plain(field.default):
            changed.pop(key, None)
        elif field and field.splits_scores:
            changed.setdefault(key, value)
    return dict(sorted(changed.items()))


def _field(catalog: Catalog, key: str) -> Field | None:
    owner, _dot, name = key.partition(".")
    return fields_of(catalog.parts[owner].settings).get(name) if owner in catalog.parts else None


def _in_words(catalog: Catalog, key: str, value: object) -> str:
    if key == CHALLENGE:
        return labelled(_("Challenge"), value)
    if key == SEED:
        return _("Seed {number}").format(number=value)
    owner, _dot, name = key.partition(".")
    part, field = catalog.parts.get(owner), _field(catalog, key)
    if not name:  # an extension, and the version of its rules
        title = part.translate(part.title) if part else owner
        return title if part is None or value == part.version else f"{title} (v{value})"
    if part is None or field is None:
        return f"{name} = {as_typed(value)}"
    shown = _("various") if value is None else field.shown(value, part.translate)
    return labelled(part.translate(field.label), shown)
