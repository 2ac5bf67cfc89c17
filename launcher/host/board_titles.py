"""The earlier names of score_tables.py, until their last users have followed."""

from launcher.host.score_tables import table_title, table_titles

board_title, titled = table_title, table_titles
