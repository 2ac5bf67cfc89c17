"""What a plugin author meets. Nothing here knows the host."""
