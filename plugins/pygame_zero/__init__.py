"""Runs Pygame Zero programs as they are."""
