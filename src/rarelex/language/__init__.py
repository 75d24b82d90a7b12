"""What we know of a language."""
