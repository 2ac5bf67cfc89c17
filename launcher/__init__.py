"""The public names: all that a plugin may import. docs/reference.md describes them."""

from launcher.contract.causes import usual_cause
from launcher.contract.drawing import palette
from launcher.contract.drawing.canvas import Canvas
from launcher.contract.drawing.geometry import Box
from launcher.contract.drawing.maps.layout import MapObject
from launcher.contract.drawing.maps.tile_map import Tile, TileMap
from launcher.contract.drawing.pictures import picture_opacity, picture_size
from launcher.contract.encoding import decode
from launcher.contract.errors import UserError, printable
from launcher.contract.game import Bot, Extension, Game, Look
from launcher.contract.hooks import hookimpl, hookspec
from launcher.contract.keeping import keep_file
from launcher.contract.mode import Level, Mode
from launcher.contract.model import Context, Model, Ranking
from launcher.contract.player import Player
from launcher.contract.record import Record
from launcher.contract.seat import Seat
from launcher.contract.settings import setting
from launcher.contract.sound_length import sound_length
from launcher.contract.sounds import note
from launcher.contract.tracks import Track
from launcher.contract.translation import _, format_number, language, ngettext, pgettext
from launcher.host.session import Session
from launcher.host.start import attempt, replay, start
from launcher.rounds.round import Round
from launcher.storage.folders import plugin_files
from launcher.storage.text import read_bytes, read_text
from launcher.storage.workbook import read_workbook

__all__ = [
    "Bot",
    "Box",
    "Canvas",
    "Context",
    "Extension",
    "Game",
    "Level",
    "Look",
    "MapObject",
    "Mode",
    "Model",
    "Player",
    "Ranking",
    "Record",
    "Round",
    "Seat",
    "Session",
    "Tile",
    "TileMap",
    "Track",
    "UserError",
    "_",
    "attempt",
    "decode",
    "format_number",
    "hookimpl",
    "hookspec",
    "keep_file",
    "language",
    "ngettext",
    "note",
    "palette",
    "pgettext",
    "picture_opacity",
    "picture_size",
    "plugin_files",
    "printable",
    "read_bytes",
    "read_text",
    "read_workbook",
    "replay",
    "setting",
    "sound_length",
    "start",
    "usual_cause",
]
