"""Sorts out and copies what pupils have handed in, for `check` and `tournament`."""
