"""Texts to train on. A new format yields paragraphs, and joins the choice in readers.py."""
