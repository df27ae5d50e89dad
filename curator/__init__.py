"""Turns the corrections given to coding agents into small, reviewed edits of a repository's guidance."""

__version__ = "0.2.0"
