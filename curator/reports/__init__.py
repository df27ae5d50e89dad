"""Evaluation, outcomes, and whether each rule worked."""
