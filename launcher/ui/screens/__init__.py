"""The launcher's own screens. They draw on a Canvas and need no display."""
