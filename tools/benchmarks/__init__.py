"""The groups of `make benchmark`."""
