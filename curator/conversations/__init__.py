"""What is worth reading of a session, finding a quote in it, and the exchange round that quote."""
