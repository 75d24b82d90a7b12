"""From a model to a sheet for review, and back."""
