"""For authors and teachers: templates, `check`, tournaments, results and the pytest fixtures."""
