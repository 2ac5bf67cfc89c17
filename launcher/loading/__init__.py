"""Finds plugins, loads them, and guards the launcher against their failures."""
