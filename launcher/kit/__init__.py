"""For authors: templates, the conformance check and pytest fixtures."""
