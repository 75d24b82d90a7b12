"""The lazy similarity matrix: the only code that tiles, on CPU, GPU or cluster."""
