"""A room's peer: a bare websockets server that plays no game, and sends frames from a file.

It answers each key with a frame at once, and sends so many others a second to every connection.
"""

import asyncio
import json
import sys
from contextlib import suppress
from itertools import cycle
from pathlib import Path

from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed

from launcher.room.server import DEFLATE


async def main(frames: list[str], others_a_second: float) -> None:
    async def talk(socket: ServerConnection) -> None:
        next_frames = cycle(frames)

        async def send_others() -> None:
            clock = asyncio.get_running_loop().time
            due = clock()
            with suppress(ConnectionClosed):
                while others_a_second > 0:
                    due += 1 / others_a_second
                    await asyncio.sleep(due - clock())
                    await socket.send(next(next_frames))

        sender = asyncio.create_task(send_others())
        with suppress(ConnectionClosed):
            async for message in socket:
                if json.loads(message)[0] == "KeyDown":
                    await socket.send(next(next_frames).replace('"Frame"', '"Echo"', 1))
        sender.cancel()

    async with serve(talk, "127.0.0.1", 0, extensions=[DEFLATE]) as server:
        port = next(iter(server.sockets)).getsockname()[1]
        print(json.dumps({"join": f"http://127.0.0.1:{port}/?code=NONE"}), flush=True)
        await server.serve_forever()


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1]).read_text("utf-8").splitlines(), float(sys.argv[2])))
