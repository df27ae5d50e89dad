"""Recognising and removing secrets."""
