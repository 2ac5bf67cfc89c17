"""Finds plugins, loads them, and says which is at fault."""
