"""Requests to a model, its replies, and the ways to reach one."""
