"""Sorts out and copies what pupils have handed in, for the commands that take a path."""
