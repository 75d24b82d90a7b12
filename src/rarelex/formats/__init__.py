"""Files in and out: vectors, dictionaries, texts and glossaries. Import from the submodules."""
