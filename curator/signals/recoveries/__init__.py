"""Failed commands that a changed one put right."""
