"""The paths of files, as people type them."""

QUOTES = ('""', "''", "“”", "«»")


def unquoted(path: str) -> str:
    """Windows' "Copy as path" puts quotes around it, and so does dropping a file on a terminal."""
    path = path.strip()
    return path[1:-1].strip() if len(path) > 1 and path[0] + path[-1] in QUOTES else path
