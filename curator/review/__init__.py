"""Deciding on proposals, taking decisions back, and who may."""
