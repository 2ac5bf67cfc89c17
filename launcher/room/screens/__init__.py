"""What the host sees of a room at the window. room.py is the screen under all the others."""
