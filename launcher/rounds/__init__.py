"""A round, and what drives it. Knows no plugin folder and no user."""
