"""Plays rounds between bots, in workers. Both `tournament` and `check` use it.

`matches` says who meets whom, `pool` shares the matches out among workers, a `referee` plays each
one there, and `standings` adds up the outcomes.
"""
