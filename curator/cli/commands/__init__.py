"""One module for each command, with its arguments. `cli.parser` lists them."""
