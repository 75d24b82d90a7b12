"""Writing without ever losing what was there."""
