"""Players' names, as they are shown where there is little room."""


def shortened(name: str, most: int = 15) -> str:
    """Cut a long name, which would otherwise be shrunk until nobody could read it."""
    return name if len(name) <= most else name[: most - 1].rstrip() + "…"
