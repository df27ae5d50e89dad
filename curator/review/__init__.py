"""Deciding on proposals, and what became of each decision."""
