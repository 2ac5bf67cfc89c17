"""The workshop: an editor beside the running game, in one file. Nothing else depends on it."""
