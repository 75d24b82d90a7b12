"""Candidates made from the translations of a word's parts and relatives."""
