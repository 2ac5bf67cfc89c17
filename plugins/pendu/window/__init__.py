"""The game in the launcher's window, which the assignment does not ask for."""
