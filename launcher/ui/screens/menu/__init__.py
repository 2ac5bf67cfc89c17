"""The menu, and the screens on which a player chooses what to play and who they are."""
