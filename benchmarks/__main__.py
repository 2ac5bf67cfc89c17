"""Prints the figures of docs/speed.md: all of them, or those of the parts that are named."""

import sys
import time
import traceback
from collections.abc import Callable, Iterator
from importlib import import_module

import click

from benchmarks.material import temporary_home


def figures_of(module: str, function: str = "figures") -> Callable[[], Iterator[str]]:
    """Give a part. Its module is imported only when it runs, so that it can fail alone."""
    return lambda: getattr(import_module(f"benchmarks.{module}"), function)()


PARTS = {
    "start": figures_of("start"),
    "sprites": figures_of("sprites"),
    "tetris": figures_of("tetris_pieces"),
    "scripts": figures_of("scripts"),
    "page": figures_of("page"),
    "workshop": figures_of("workshop"),
    "rooms": figures_of("room"),
    "endurance": figures_of("endurance"),
    "sandbox": figures_of("classroom"),
    "room-memory": figures_of("room", "memory_figures"),
}


@click.command(help=__doc__)
@click.argument("names", nargs=-1, type=click.Choice(list(PARTS)))
def main(names: tuple[str, ...]) -> None:
    failed = []
    for name in names or PARTS:
        print(f"== {name} ({time.strftime('%H:%M:%S')})", flush=True)
        try:
            with temporary_home():
                for line in PARTS[name]():
                    print(line, flush=True)
        except Exception:
            traceback.print_exc()
            failed.append(name)
    if failed:
        sys.exit(f"These parts have failed: {' '.join(failed)}")


if __name__ == "__main__":
    main()
