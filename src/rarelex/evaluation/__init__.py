"""Scores from results, not from models."""
