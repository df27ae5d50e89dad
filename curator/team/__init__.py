"""A team shares through git: one small file for each person."""
