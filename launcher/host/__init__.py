"""Finds plugins and runs rounds. Knows no window and no game."""
