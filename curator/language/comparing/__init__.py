"""Comparing one-line rules by what they say. docs/repeats.md describes the method."""
