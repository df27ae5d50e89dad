"""Scripts for maintainers. None of them ships."""
