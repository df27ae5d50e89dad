"""Pure functions: events in, signals out."""
