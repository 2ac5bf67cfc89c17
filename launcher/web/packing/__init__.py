"""Makes the page, on the author's machine. None of this goes into it."""
