"""The command line. main.py imports a command's module only when that command is used.

The docstring of a command is its help, and is translated by locale/fr.po.
"""
