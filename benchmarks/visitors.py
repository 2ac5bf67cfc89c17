"""Scripted visitors of a room. Each reads its frames, to tell which one really answers a key."""

import asyncio
import json
import math
import time
from collections.abc import Iterator, Sequence
from random import Random
from typing import Any
from urllib.parse import parse_qs, urljoin, urlsplit

import msgspec
from websockets.asyncio.client import ClientConnection, connect

KEYS_A_SECOND = 4
UPRIGHT_PHONE = {"width": 390, "height": 700, "touch": True}
FRAMES_KEPT = 200
UNANSWERED_SECONDS = 1  # after that, a key counts as slower than any other
Strokes = list[list[Any]]


class Visitor:
    """Joins from a phone, and presses four keys a second. A subclass chooses and times them."""

    def __init__(self, number: int) -> None:
        self.name, self.random = f"Pupil {number}", Random(number)
        self.token = ""
        self.is_playing = asyncio.Event()
        self.awaited: tuple[str, float] | None = None  # the key to be answered, and its time
        self.answers: list[tuple[float, float]] = []  # when a key went, and when its frame came
        self.frames = 0
        self.untimed_shifts = 0  # of Tetris's piece: those that no frame could be seen to answer
        self.samples: list[str] = []  # frames, for the peer to send

    async def visit(self, join_url: str) -> None:
        """Play until the task is cancelled. A second visit comes back with the token."""
        code = parse_qs(urlsplit(join_url).query)["code"][0]
        address = "ws" + urljoin(join_url, "socket").removeprefix("http")
        self.is_playing.clear()
        async with connect(address, proxy=None, max_size=None, close_timeout=1) as socket:
            await send(socket, "Hello", name=self.name, code=code, token=self.token)
            await send(socket, "Screen", **UPRIGHT_PHONE)
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self.press_keys(socket))
                while True:
                    await self.hear(socket, str(await socket.recv()))

    async def hear(self, socket: ClientConnection, text: str) -> None:
        now, message = time.monotonic(), msgspec.json.decode(text)
        match message["kind"]:
            case "Admitted":
                self.token = message["token"]
            case "Refused":
                raise RuntimeError(f"{self.name} is refused: {message['reason']}")
            case "Status" if list(message["commands"]) == ["again"]:
                await send(socket, "Command", name="again")
            case "Place":
                self.set_playing(not message["is_still"])
            case "Frame" | "Echo":
                self.frames += 1
                if len(self.samples) < FRAMES_KEPT and self.answers:
                    self.samples.append(text)
                if self.see(message) and self.awaited:
                    self.answers.append((self.awaited[1], now))
                    self.awaited = None

    def set_playing(self, is_playing: bool) -> None:
        if is_playing:
            self.is_playing.set()
        else:
            self.is_playing.clear()
            self.awaited = None

    async def press_keys(self, socket: ClientConnection) -> None:
        """Press keys at uneven times, so that they do not keep step with the ticks."""
        keys, due = self.keys(), time.monotonic()
        while True:
            due += self.random.uniform(0.9, 1.1) / KEYS_A_SECOND
            await asyncio.sleep(due - time.monotonic())
            if not self.is_playing.is_set():
                await self.is_playing.wait()
                keys, due = self.keys(), time.monotonic() + self.random.random() / KEYS_A_SECOND
                continue
            if self.awaited:
                if time.monotonic() < self.awaited[1] + UNANSWERED_SECONDS:
                    continue  # with two keys on their way, a frame could answer either
                self.answers.append((self.awaited[1], math.inf))
            key, is_timed = next(keys)
            self.awaited = (key, time.monotonic()) if is_timed else None
            await send(socket, "KeyDown", names=[key])
            await send(socket, "KeyUp", names=[key])

    def keys(self) -> Iterator[tuple[str, bool]]:
        """Yield each key, and whether its answer can be told in a frame."""
        raise NotImplementedError

    def see(self, frame: dict[str, Any]) -> bool:
        """Look at a frame, and say whether it answers the awaited key."""
        raise NotImplementedError


async def send(socket: ClientConnection, kind: str, /, **fields: object) -> None:
    await socket.send(json.dumps([kind, fields]))


class TetrisVisitor(Visitor):
    """Shifts each piece six times, turns it and drops it. A shift must move the piece's ghost."""

    ghost = ghost_at_key = math.nan  # its left edge
    strokes: Sequence[list[Any]] = ()  # of the last frame

    def keys(self) -> Iterator[tuple[str, bool]]:
        while True:
            out, back = self.random.sample(["Left", "Right"], 2)
            for key in self.random.choice([[out, back] * 3, [out, out, out, back, back, out]]):
                self.ghost_at_key = self.ghost
                is_timed = not math.isnan(self.ghost) and self.can_shift(key)
                self.untimed_shifts += not is_timed
                yield key, is_timed
            yield from [("Up", False), ("Space", False)]

    def can_shift(self, key: str) -> bool:
        """Whether no block is in the way, now or one row lower. If one is, nothing would change."""
        end_of_ghost = max(index for index, row in enumerate(self.strokes) if is_ghost(row))
        piece = self.strokes[end_of_ghost + 1 : end_of_ghost + 5]
        side = piece[0][6][0]
        stack = [row for row in self.strokes[:end_of_ghost] if row[0] == "image"]
        step = side if key == "Right" else -side
        return not any(
            abs(cell[3] + step - block[3]) < 1 and -1 < cell[4] - block[4] < side + 1
            for cell in piece
            for block in stack
        )

    def see(self, frame: dict[str, Any]) -> bool:
        self.strokes = frame["strokes"]
        self.ghost = min((row[2] for row in self.strokes if is_ghost(row)), default=math.nan)
        if self.awaited and self.awaited[0] == "Left":
            return self.ghost < self.ghost_at_key
        return self.ghost > self.ghost_at_key


def is_ghost(stroke: list[Any]) -> bool:
    """Whether this is the outline of a cell where Tetris's piece would land."""
    return bool(stroke[0] == "rect" and stroke[6:] == [3, 1.5])


class MeleeVisitor(Visitor):
    """Turns left or right by lot. A turn must show in the eyes of the snake in the middle."""

    heading = ""  # "" while its snake waits, or has crashed

    def keys(self) -> Iterator[tuple[str, bool]]:
        while True:
            turns = ["Up", "Down"] if self.heading in ("Left", "Right") else ["Left", "Right"]
            yield self.random.choice(turns), bool(self.heading)

    def see(self, frame: dict[str, Any]) -> bool:
        strokes: Strokes = frame["strokes"]
        x, y = frame["width"] / 2, frame["height"] / 2
        circles = [(row[2] - x, row[3] - y, row[4]) for row in strokes if row[0] == "circle"]
        eyes = [(dx, dy) for dx, dy, radius in circles if radius == 3 and math.hypot(dx, dy) < 10]
        is_waiting = any(row[0] == "text" and "This is you" in row[4] for row in strokes)
        if len(eyes) != 2 or is_waiting:
            self.heading, self.awaited = "", None
            return False
        dx, dy = map(sum, zip(*eyes, strict=True))
        sideways = "Right" if dx > 0 else "Left"
        self.heading = sideways if abs(dx) > abs(dy) else "Up" if dy > 0 else "Down"
        return self.awaited is not None and self.awaited[0] == self.heading


class EchoVisitor(Visitor):
    """Visits the bare server, which marks the frames that answer a key."""

    async def press_keys(self, socket: ClientConnection) -> None:
        await asyncio.sleep(self.random.random() / KEYS_A_SECOND)
        self.is_playing.set()
        await super().press_keys(socket)

    def keys(self) -> Iterator[tuple[str, bool]]:
        while True:
            yield "Left", True

    def see(self, frame: dict[str, Any]) -> bool:
        return bool(frame["kind"] == "Echo")
