"""The commands that `python main.py pendu` offers."""
