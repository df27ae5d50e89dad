"""Finding what has gone stale in guidance."""
