"""A real room with no sockets and no clock, and visitors that a test moves by hand."""

import json

import msgspec

from launcher.room.door import Door
from launcher.room.files import Files
from launcher.room.messages import Command, Frame, Gone, Hello, Screen, Status
from launcher.room.room import Room
from launcher.ui import events

MOMENT = 0.04  # passes after each thing that a visitor does, so that all have had their frame


class FakeServer:
    address, port, url, proxy_url = "127.0.0.1", 8000, "http://127.0.0.1:8000/", None

    def __init__(self):
        self.door, self.queue, self.is_closed = Door(), [], False
        self.files = Files()
        self.door.code, self.code = "BCDFGH", "BCD FGH"
        self.join_url = f"{self.url}?code={self.door.code}"

    def url_at(self, address):
        return f"http://{address}:{self.port}/"

    def take(self):
        queue, self.queue = self.queue, []
        return queue

    def close(self):
        self.is_closed = True


class FakeConnection:
    def __init__(self, token, received):
        self.token, self.received = token, received
        self.is_behind, self.reason = False, None

    def send(self, message):
        self.received.append(message)

    send_frame = send

    def close(self, reason):
        self.reason = reason


class FakeRoom:
    def __init__(self, session, stopwatch=lambda: 0):
        self.server, self.now = FakeServer(), 100.0
        self.room = Room(session, self.server, stopwatch)

    def join(self, name):
        """Lets a visitor in, or raises the door's Refusal."""
        return FakeVisitor(self, name)

    def wait(self, seconds=MOMENT):
        """Lets time pass, with a turn whenever the room asks for one."""
        end = self.now + seconds
        while (next_time := self.room.advance(self.now)) is not None and next_time < end:
            self.now = next_time
        self.now = end
        self.room.advance(end)


class FakeVisitor:
    def __init__(self, fake, name):
        self.fake, self.received = fake, []
        before = fake.room.visitors
        self._connect(Hello(name, fake.server.door.code))
        [self.visitor] = [visitor for visitor in fake.room.visitors if visitor not in before]

    def _connect(self, hello):
        self.token = self.fake.server.door.admit(hello, len(self.fake.room.present))
        self.connection = FakeConnection(self.token, self.received)
        self.send(hello)

    def send(self, *messages, wait=MOMENT):
        self.fake.server.queue += [(self.connection, message) for message in messages]
        self.fake.wait(wait)

    def leave(self):
        self.send(Gone())

    def come_back(self):
        assert self.fake.server.door.knows(self.token)
        self._connect(Hello(token=self.token))

    def key_down(self, key):
        self.send(events.KeyDown((key,)))

    def key_up(self, key):
        self.send(events.KeyUp((key,)))

    def press(self, *keys):
        for key in keys:
            self.send(events.KeyDown((key,)), events.KeyUp((key,)))

    def click(self, x, y, button="left"):
        self.send(events.MouseDown(x, y, button), events.MouseUp(button))

    def type(self, text):
        self.send(events.Typing(text))

    def command(self, name):
        self.send(Command(name))

    def resize(self, width, height, touch=False):
        self.send(Screen(width, height, touch))

    def all(self, kind):
        return [message for message in self.received if isinstance(message, kind)]

    def last(self, kind):
        return self.all(kind)[-1]

    @property
    def status(self):
        """The status, once the room has had the time to look at it."""
        self.fake.room.refresh()
        self.fake.wait(0)
        return self.last(Status)

    @property
    def strokes(self):
        frames = self.all(Frame)
        return json.loads(msgspec.json.encode(frames[-1].strokes)) if frames else []

    @property
    def texts(self):
        """The texts of the last frame."""
        return [stroke[4] for stroke in self.strokes if stroke[0] == "text"]

    @property
    def everything(self):
        """All that has been received, as it would be on the wire."""
        return msgspec.json.encode(self.received).decode()
