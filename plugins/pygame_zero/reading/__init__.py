"""What is learnt from a program without running it."""
