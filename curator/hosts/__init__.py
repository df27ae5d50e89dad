"""One module per agent CLI: the only place that knows a host's formats."""
