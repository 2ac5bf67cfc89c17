"""A long name is cut, rather than shrunk until nobody can read it or what comes after it."""


def shortened(name: str, most: int = 15) -> str:
    return name if len(name) <= most else name[: most - 1].rstrip() + "…"
