"""Rooms: visitors play from their browsers, while every round runs on the host's machine.

Start with room.py. Only cli/ imports this folder, and the launcher works without it.
"""
