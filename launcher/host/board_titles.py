"""What a score table is called, in the player's language."""

import json

from launcher.contract.settings import as_typed, fields_of
from launcher.contract.translation import _
from launcher.host.catalog import Catalog
from launcher.storage.store import Board


def board_title(catalog: Catalog, board: Board) -> str:
    """As in "Race · Speed: 12". Of a plugin that is gone, only the names are known."""
    game = catalog.games.get(board.game)
    words = [game.translate(board.title) if game else board.title]
    words += [_difference(catalog, *pair) for pair in json.loads(board.variant).items()]
    if game and board.version != game.version:
        words.append(_("rules version {number}").format(number=board.version))
    return " · ".join(filter(None, words)) or _("Standard rules")


def _difference(catalog: Catalog, key: str, value: object) -> str:
    owner, _dot, name = key.partition(".")
    part = catalog.parts.get(owner)
    if not name:  # an extension, and the version of its rules
        title = part.translate(part.title) if part else owner
        return title if part is None or value == part.version else f"{title} (v{value})"
    field = fields_of(part.settings).get(name) if part else None
    if part is None or field is None:
        return f"{name} = {as_typed(value)}"
    shown = field.shown(value, part.translate)
    return _("{label}: {value}").format(label=part.translate(field.label), value=shown)
