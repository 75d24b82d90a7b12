"""Recipes: the jobs that the commands run."""
