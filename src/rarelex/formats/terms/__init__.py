"""Dictionaries, word lists, review sheets and glossaries. A new table format yields a `Table`."""
