"""Finds, parses, routes, splices and audits Markdown. Knows nothing of sessions."""
