"""A real room on the loopback, and its visitors in Chromium. The room runs whenever they wait."""

import time

from launcher.host.plugin_paths import request_for
from launcher.loading.resolve import Request
from launcher.room.opening import open_room
from launcher.room.plan import Plan
from tests.visitor import SPY, until

SOCKETS = """
seen.sockets = [];
window.WebSocket = class extends WebSocket {
  constructor(url) { super(url); seen.sockets.push(this); }
};
"""


class OpenRoom:
    def __init__(self, session):
        self.session = session
        self.room = open_room(session, lambda: None, "127.0.0.1", 0)
        self.server = self.room.server

    def play(self, game, way="everyone", players=1):
        """`game` is a request, or a path."""
        session, request = self.session, game
        if not isinstance(game, Request):
            request = request_for(session.open_path(game), session.catalog, Request(str(game)))
        plan = Plan.of(self.session, request, way, players, None, None, None)
        self.room.start(plan.activity(self.room))

    def until(self, holds, what=lambda: "it never happened"):
        def holds_after_a_turn():
            self.room.advance(time.monotonic())
            return holds()

        return until(holds_after_a_turn, what)

    def tab(self, context, url=None):
        return Tab(self, context, url or self.server.join_url)


class Tab:
    def __init__(self, host, context, url):
        self.host, self.page, self.errors = host, context.new_page(), []
        self.requests = []
        self.page.on("pageerror", self.errors.append)
        self.page.on("console", self._note)
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.page.add_init_script(SPY + SOCKETS)
        self.page.goto(url)

    def _note(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)

    def enter(self, text):
        """Type in whatever has the focus, and press Enter."""
        self.page.keyboard.insert_text(text)
        self.page.keyboard.press("Enter")

    def join(self, name):
        before = self.host.room.visitors
        self.enter(name)
        self.host.until(lambda: self.page.text_content("#you"), lambda: self.errors)
        [self.visitor] = [one for one in self.host.room.visitors if one not in before]
        return self

    def says(self, words):
        """Wait for words in the page's HTML."""
        self.host.until(
            lambda: words in self.page.inner_text("body"),
            lambda: (self.page.inner_text("body"), self.errors),
        )

    @property
    def texts(self):
        return [text for text, _x, _y in self.page.evaluate("seen.texts")]

    def sees(self, words):
        """Wait for words in the game's picture."""
        self.host.until(lambda: words in " ".join(self.texts), lambda: (self.texts, self.errors))

    def place_of(self, label):
        self.sees(label)
        return next((x, y) for text, x, y in self.page.evaluate("seen.texts") if text == label)
