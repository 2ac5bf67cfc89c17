"""The TOML files."""
