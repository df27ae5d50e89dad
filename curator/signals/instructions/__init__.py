"""Rules that the user stated."""
