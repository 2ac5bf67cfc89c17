"""The per-user folders and the files in them."""
