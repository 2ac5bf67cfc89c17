"""One user's run: their settings, players and live rounds. Knows no screen and no game."""
