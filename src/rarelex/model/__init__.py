"""The Translator and its folder format."""
