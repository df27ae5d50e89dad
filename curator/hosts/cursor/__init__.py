"""Cursor, as an editor and as a CLI."""
