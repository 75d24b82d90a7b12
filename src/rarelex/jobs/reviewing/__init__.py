"""What the review page shows and does."""
