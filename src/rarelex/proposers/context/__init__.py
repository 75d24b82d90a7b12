"""Evidence from the sentences in which a term occurs."""
