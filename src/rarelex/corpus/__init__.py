"""Tokens, phrases and vector training."""
