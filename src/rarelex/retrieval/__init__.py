"""The four penalties, and search."""
