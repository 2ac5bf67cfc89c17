"""Puts a visitor's page together: one small HTML file, with no Python in it.

It paints, sounds and reads keys, fingers and pads with the published page's own scripts.
"""

import base64
import hashlib
import html
import json
from pathlib import Path
from string import Template
from typing import get_args

from launcher import web
from launcher.contract.drawing import palette
from launcher.contract.sounds import CUES
from launcher.contract.translation import language
from launcher.room.messages import LONGEST_TEXT, Control
from launcher.room.translation import _
from launcher.ui import events

HERE = Path(__file__).parent
PUBLISHED = Path(web.__file__).with_name("page")
# These are joined into one module, so each can use the others' names. main.js starts them all.
SHARED = ("fitting", "paint", "sound", "keyboard", "pointer", "fingers", "touch", "phone", "pads")
SCRIPTS = (
    *(PUBLISHED / f"{name}.js" for name in (*SHARED, "dialogs")),
    *(HERE / f"{name}.js" for name in ("seats", "door", "link", "status", "main")),
)
STYLES = PUBLISHED / "style.css", HERE / "style.css"


def visitor_page() -> bytes:
    """Make the page. Like the game and the status, it is in the host's language."""
    script = "\n".join(file.read_text("utf-8") for file in SCRIPTS)
    style = "\n".join(file.read_text("utf-8") for file in STYLES)
    words = _words()
    facts = {  # all that the scripts need to know, which they have as `facts`
        "background": palette.BACKGROUND,
        "pad": {"pushed": events.PUSHED, "let_go": events.LET_GO, "at_rest": events.AT_REST},
        "events": [kind.__name__ for kind in get_args(Control)],
        "longest_text": LONGEST_TEXT,
        "cues": list(CUES),
        "words": words,
        "refusals": _refusals(),
    }
    page = Template((HERE / "index.html").read_text("utf-8")).substitute(
        {name: html.escape(text) for name, text in words.items()},
        language=language(),
        stage=(PUBLISHED / "stage.html").read_text("utf-8"),
        facts=json.dumps(facts).replace("<", "\\u003c"),
        script=script,
        script_hash=_hash_of(script),
        style=style,
        style_hash=_hash_of(style),
    )
    return page.encode()


def _hash_of(source: str) -> str:
    """Give the name by which a Content-Security-Policy allows this script or style alone."""
    return f"sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}"


def _words() -> dict[str, str]:
    return {
        "heading": _("Join the game"),
        "your_name": _("Your name"),
        "room_code": _("The code on the host's screen"),
        "join": _("Join"),
        "continue_as": _("Continue as {name}"),
        "was_it_you": _(
            "Someone of this name was playing in this browser. If that was not you, choose Join."
        ),
        "joining": _("Joining…"),
        "no_answer": _("The room does not answer. Are you on the same network as the host?"),
        "lost": _("The connection is lost. Trying again…"),
        "type_here": _("Type here"),
        "enter": _("Enter"),
        "no_script": _("This page needs JavaScript and a recent browser."),
        "no_file": _("A picture, a font or a sound of this game cannot be loaded."),
        "no_pads": _("This browser forbids gamepads here."),
        "unknown_pad": _("This browser does not know that gamepad's buttons."),
    }


def _refusals() -> dict[str, str]:
    """Word each `Reason` of messages.py."""
    return {
        "code": _("That is not the code. Look at the host's screen, and try again."),
        "token": _("The room no longer has your place. Join it again."),
        "locked": _("The room is locked. Ask the host to let you in."),
        "full": _("The room is full. Try again when someone has left."),
        "removed": _("The host has removed you from the room."),
        "replaced": _("You are now playing in another tab."),
        "closed": _("The room is closed. Thank you for playing!"),
        "message": _("The room could not read what this page sent."),
        "rate": _("This page sent too much at once."),
    }
