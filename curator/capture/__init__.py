"""Hooks, the worker, history import, prime and reflection."""
