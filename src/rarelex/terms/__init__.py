"""What is a term."""
