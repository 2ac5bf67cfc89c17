"""The screens that change settings and controls."""
