"""Which guidance files exist and load, and where a rule goes. It knows nothing of sessions."""
