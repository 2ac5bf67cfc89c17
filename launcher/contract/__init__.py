"""What a plugin's author meets: the types that they declare, and those that they are given.

Nothing here imports the rest of the launcher.
"""
