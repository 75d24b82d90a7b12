"""Translations for rare and specialist words, without parallel text."""
