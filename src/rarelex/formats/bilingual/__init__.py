"""Files that hold segments with their translations. A new format yields units, and joins files.py."""
