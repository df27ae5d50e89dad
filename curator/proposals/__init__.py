"""Wording, folding repeats, synthesis and the drafter."""
