"""The pyglet front end: its loop, painting, keyboard, pads and sound."""
