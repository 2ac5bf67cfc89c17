"""The built-in names that draw nothing: rectangles, keys, the clock and sounds."""
