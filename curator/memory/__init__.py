"""What the next session is told: learnings, prime and its handoff."""
