"""A scripted visitor, who speaks to a room on this machine over a real socket."""

import json
import time
from contextlib import ExitStack
from urllib.parse import parse_qs, urljoin, urlsplit

from websockets.sync.client import connect

PATIENCE = 15  # seconds


class Caller:
    """Opens the socket of the page at `join_url`. `options` go to websockets' `connect`."""

    def __init__(self, join_url, **options):
        self.url = join_url
        self.code = parse_qs(urlsplit(join_url).query).get("code", [""])[0]
        self.token = self.files = None
        address = "ws" + urljoin(join_url, "socket").removeprefix("http")
        self._stack = ExitStack()
        options = {"proxy": None, "max_size": None, "max_queue": None, "close_timeout": 1} | options
        self.socket = self._stack.enter_context(connect(address, **options))

    def hello(self, **fields):
        """Say hello, and return the answer: "Admitted", or the reason of the refusal."""
        self.send("Hello", **fields)
        answer = self.receive()
        if answer["kind"] == "Refused":
            return answer["reason"]
        self.token, self.files = answer["token"], urljoin(self.url, answer["files"])
        return answer["kind"]

    def join(self, name="Zoé"):
        assert self.hello(name=name, code=self.code) == "Admitted"
        return self

    def send(self, kind, /, **fields):
        self.socket.send(json.dumps([kind, fields]))

    def press(self, key):
        self.send("KeyDown", names=[key])
        self.send("KeyUp", names=[key])

    def receive(self, timeout=PATIENCE):
        return json.loads(self.socket.recv(timeout))

    def wait_for(self, kind, condition=lambda message: True):
        """Skip messages until one of this kind meets the condition, and return it."""
        deadline = time.monotonic() + PATIENCE
        while True:
            message = self.receive(deadline - time.monotonic())
            if message["kind"] == kind and condition(message):
                return message

    def close(self):
        self._stack.close()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.close()
