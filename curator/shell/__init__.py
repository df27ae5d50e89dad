"""Reading shell commands, and what is known of the tools that they run."""
