"""A proposal's life cycle, folding repeats, and the queue."""
