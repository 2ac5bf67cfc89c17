"""How far a pad's stick or trigger must go, from 0 to 1."""

PUSHED, LET_GO = 0.6, 0.4  # they differ, so that a stick at the threshold does not chatter
AT_REST = 0.2  # a worn stick does not come back to 0
