"""The small screens that any other may open: a message, a question, a list or a text to type."""
