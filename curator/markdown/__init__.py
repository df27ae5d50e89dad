"""Parsing Markdown, splicing it byte for byte, and the journal that reverses a write."""
