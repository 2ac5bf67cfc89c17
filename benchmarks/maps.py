"""What a large map costs, beside one that fits the screen. `python -m benchmarks.maps`."""

import runpy
import statistics
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from timeit import repeat

from PIL import Image
from pytiled_parser import parse_map

from launcher import Canvas, TileMap
from launcher.rounds.copying import copied

RUNS = 200
MAP = """<map version="1.8" tiledversion="1.8.2" orientation="orthogonal" renderorder="right-down"
 width="{columns}" height="{rows}" tilewidth="16" tileheight="16" infinite="0"
 nextlayerid="2" nextobjectid="1">
 <tileset firstgid="1" name="wall" tilewidth="16" tileheight="16" tilecount="1" columns="1">
  <image source="wall.png" width="16" height="16"/>
 </tileset>
 <layer name="walls" width="{columns}" height="{rows}"><data encoding="csv">{cells}</data></layer>
</map>"""
LOADER = "from launcher import TileMap\ndef load(name): return TileMap(name)"


def frame(tiles: TileMap) -> None:
    canvas = Canvas(640, 480)
    with canvas.camera(tiles.width // 32 * 16, tiles.height // 32 * 16):
        canvas.tiles(tiles)


def copy(tiles: TileMap) -> None:
    copied(tiles, {})


def milliseconds(work: Callable[[], object], runs: int) -> float:
    """Give the median CPU time."""
    return 1000 * statistics.median(repeat(work, timer=time.process_time, repeat=runs, number=1))


def figures() -> Iterator[str]:
    with TemporaryDirectory() as temporary:
        folder = Path(temporary)
        Image.new("RGB", (16, 16), "gray").save(folder / "wall.png")
        (folder / "game.py").write_text(LOADER)  # a map is looked for beside the code that asks
        load = runpy.run_path(str(folder / "game.py"))["load"]
        for columns, rows in [(40, 30), (1000, 1000)]:
            file, cells = folder / f"{columns}.tmx", ",".join("1" * (columns * rows))
            file.write_text(MAP.format(columns=columns, rows=rows, cells=cells))
            reading = milliseconds(partial(load, file.name), runs=1)
            peer = milliseconds(partial(parse_map, file), runs=1)
            tiles = load(file.name)
            drawing = milliseconds(partial(frame, tiles), RUNS)
            copying = milliseconds(partial(copy, tiles), RUNS)
            yield (
                f"Map of {columns} × {rows}: a frame {drawing:.2f} ms, a copy {copying:.3f} ms, "
                f"first reading {reading:.0f} ms (pytiled-parser alone: {peer:.0f} ms)"
            )


if __name__ == "__main__":
    print(*figures(), sep="\n")
