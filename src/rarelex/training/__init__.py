"""Word vectors, trained on one language's text."""
