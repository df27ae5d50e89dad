"""Tokens, sentences and languages; the cue tables; comparing rules."""
