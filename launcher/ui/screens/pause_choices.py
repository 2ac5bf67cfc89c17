"""What a paused round offers, by name: a label, and what it does."""

from functools import partial

from launcher.contract.translation import _
from launcher.host.live import LiveRound
from launcher.ui.screens.round_links import RoundLinks
from launcher.ui.screens.saving import Saving
from launcher.ui.widgets import Press


def pause_choices(
    live: LiveRound, saving: Saving, links: RoundLinks, resume: Press, again: Press, give_up: Press
) -> dict[str, tuple[str, Press]]:
    restart, leave = _("Start again"), _("Leave without saving")
    saves = saving.is_worth_it and not live.why_not_saved
    choices: dict[str, tuple[str, Press]] = {
        "resume": (_("Resume"), resume),
        "again": (restart, partial(saving.ask_first, restart, again)),
        "menu": (_("Save and leave") if saves else _("Menu"), saving.save_and_leave),
    }
    if saving.is_worth_it:
        choices["give up"] = leave, partial(saving.ask_first, leave, give_up)
    if live.policy.follows_settings:
        choices["settings"] = _("Settings"), links.settings
    choices["controls"] = _("Controls"), links.controls
    choices["options"] = _("Volume"), links.options
    return choices
