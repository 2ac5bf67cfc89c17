"""A scripted visitor, who speaks to a room on this machine over a real socket."""

import json
import socket
import threading
import time
from contextlib import ExitStack
from urllib.error import HTTPError
from urllib.parse import parse_qs, urljoin, urlsplit
from urllib.request import HTTPSHandler, ProxyHandler, Request, build_opener

from websockets.sync.client import connect

from launcher.room.messages import Hello
from launcher.room.server import Server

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


def get(url, context=None, **headers):
    """Fetch an address on this machine, through no proxy. Returns the status and the body."""
    opener = build_opener(ProxyHandler({}), HTTPSHandler(context=context))
    try:
        with opener.open(Request(url, headers=headers), timeout=PATIENCE) as response:
            return response.status, response.read()
    except HTTPError as error:
        with error:
            return error.code, error.read()


class EmptyRoom:
    """A server on the loopback with no room behind it: the test takes what it queues."""

    PAGE = b"<p>The page</p>"

    def __init__(self, port=0, url=None):
        self._woken = threading.Event()
        self._events = []
        self._stack = ExitStack()
        self.server = Server("127.0.0.1", port, page=self.PAGE, wake=self._woken.set, url=url)
        self.url = f"http://127.0.0.1:{self.server.port}/"  # without the proxy

    def call(self, **options):
        caller = Caller(f"{self.url}?code={self.server.door.code}", **options)
        return self._stack.enter_context(caller)

    def join(self, **options):
        """Let a caller in. Returns them, and the room's end of their connection."""
        caller = self.call(**options).join()
        return caller, self.wait_for(Hello)[0]

    def plain_socket(self):
        address = "127.0.0.1", self.server.port
        return self._stack.enter_context(socket.create_connection(address, PATIENCE))

    def next_event(self):
        while not self._events:
            assert self._woken.wait(PATIENCE)
            self._woken.clear()
            self._events += self.server.take()
        return self._events.pop(0)

    def wait_for(self, kind):
        while not isinstance((event := self.next_event())[1], kind):
            pass
        return event

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.server.close()
        self._stack.close()
