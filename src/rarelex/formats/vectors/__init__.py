"""Word vectors. A new format yields `Rows`, and joins the choice in files.py."""
