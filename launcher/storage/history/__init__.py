"""The database of players and rounds, and record files."""
