"""Rounds between bots, in processes of their own: for `tournament`, and for `check`."""
