"""Configuration: the keys, reading them and changing them."""
