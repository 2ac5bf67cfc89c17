"""Plays rounds between bots. Both `tournament` and `check` use it.

`matches` says who meets whom. A `referee` has the true round of a match, and sends `messages` to
each bot's `contestant`, which plays on a copy in one of the `bot_workers`. `pool` runs several
matches at a time, and `standings` adds up the outcomes. A `trial` needs no worker.
"""
