"""Comparing one-line rules by what they say. docs/maintainers/repeats.md describes the method."""

# Raise it when `parsed_rule.terms` changes: stored proposals are then indexed again.
TERMS_VERSION = 2
