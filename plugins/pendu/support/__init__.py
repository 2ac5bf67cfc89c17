"""What the assignment takes for granted: the drawings, and a file that is safe to write to."""
