"""The settings files, which are in TOML."""
