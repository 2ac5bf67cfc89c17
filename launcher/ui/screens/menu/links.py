"""The row of buttons that lead from a game's card to its levels, scores and settings."""

from functools import partial

from launcher.contract.drawing import palette
from launcher.contract.drawing.geometry import Box
from launcher.contract.translation import _
from launcher.host.mode_settings import has_settings
from launcher.host.overview import Offer, Overview
from launcher.loading.resolve import Request
from launcher.ui.destinations import (
    Destination,
    ToControls,
    ToLevels,
    ToLooks,
    ToMatches,
    ToScoresOfMode,
    ToSeats,
    ToSettings,
)
from launcher.ui.screens.dialogs.choices import Choice, More
from launcher.ui.screens.menu.extensions import ExtensionList, Switches
from launcher.ui.toolkit.layout import REST, columns, padded, weighted_columns
from launcher.ui.toolkit.screen import Navigator, offers_controls
from launcher.ui.toolkit.text_fitting import likely_width
from launcher.ui.toolkit.widgets import SMALL, Button, Ui

NARROWEST_LINK, GAP = 96, 8


class Links:
    """Where a card leads. What a screen cannot use, or a mode does not have, is left out."""

    def __init__(self, navigator: Navigator, overview: Overview, switches: Switches) -> None:
        self._navigator, self._overview, self._switches = navigator, overview, switches

    def _of(self, offer: Offer) -> list[Choice]:
        """List the links of one mode, the most wanted first."""
        navigator, overview, links = self._navigator, self._overview, []
        game, mode, level = offer.progress.game, offer.mode, offer.progress.to_play()
        _fewest, most_players = offer.players

        def add(name: str, label: str, destination: Destination) -> None:
            links.append(Choice(name, label, partial(navigator.go, destination)))

        if mode and mode.levels:
            add("levels", _("Levels"), ToLevels(offer.progress))
        add("scores", _("Scores"), ToScoresOfMode(offer) if most_players == 1 else ToMatches(game))
        if has_settings(game, mode, level):
            add("settings", _("Settings"), ToSettings(game, mode, level=level))
        if invite := navigator.invite:
            request = Request(game, mode, level.name if level else None)
            links.append(Choice("invite", _("Invite"), partial(invite, request)))
        if game.looks and most_players == 1:
            add("looks", _("Looks"), ToLooks(game))
        if navigator.viewport.is_small and (extensions := overview.extensions_of(game)):
            screen = ExtensionList(navigator, extensions, self._switches)
            links.append(Choice("extensions", _("Extensions"), partial(navigator.open, screen)))
        if offers_controls(navigator):
            add("controls", _("Controls"), ToControls(game))
        if most_players == 1 and overview.has_bots(game, mode):
            add("bots", _("Bots"), ToSeats(game, Request(game, mode)))
        return links

    def draw(self, ui: Ui, offer: Offer, box: Box) -> None:
        """Draw as many links as the row holds. Three dots lead to the others."""
        links, most = self._of(offer), int(box.width // NARROWEST_LINK)
        if len(links) > most:
            box, more = columns(box, REST, box.height, gap=GAP)
            most = int(box.width // NARROWEST_LINK)
            others = More(self._navigator, links[most:])
            ui.more("more", more, partial(self._navigator.open, others))
        shown = links[:most]
        weights = [max(NARROWEST_LINK, likely_width(link.label, SMALL) + 32) for link in shown]
        for link, cell in zip(shown, weighted_columns(box, weights, GAP), strict=True):
            ui.hotspot(link.name, Button(cell, link.press), None)
            ui.canvas.rect(
                cell.x, cell.y, cell.width, cell.height, palette.OUTLINE, radius=8, outline=1.5
            )
            ui.caption(link.label, padded(cell, 4), SMALL, align="center")
