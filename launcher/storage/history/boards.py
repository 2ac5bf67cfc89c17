"""The earlier names of score_tables.py, until their last users have followed."""

from launcher.storage.history.score_tables import ScoreTable, TableKey

Board = ScoreTable
Variant = TableKey
SEED = "--seed"
