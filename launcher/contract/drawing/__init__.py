"""The canvas, and the shapes and colours that go on it."""
