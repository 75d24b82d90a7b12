"""Candidates from a pretrained multilingual encoder."""
