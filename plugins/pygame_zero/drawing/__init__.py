"""What a program draws, from `screen` and `Actor` down to the marks that the view paints."""
