"""SQLite and its migrations: the only place with SQL."""
