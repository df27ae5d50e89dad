"""One module for each group of commands. Each command takes its options and returns an exit code."""
