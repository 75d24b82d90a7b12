"""The order of candidates, and the confidence in them."""
