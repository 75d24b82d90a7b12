"""Files in and out: vectors, dictionaries, texts and glossaries. docs/formats.md describes them."""

from rarelex.formats.limits import check_memory
from rarelex.formats.outputs.atomic import atomic_file, atomic_folder, check_writable
from rarelex.formats.terms.dictionaries import read_dictionary, read_sheet, read_words
from rarelex.formats.terms.glossaries import check_glossary, write_glossary
from rarelex.formats.texts.files import read_paragraphs
from rarelex.formats.vectors.files import read_vectors, write_vectors

__all__ = [
    "atomic_file",
    "atomic_folder",
    "check_glossary",
    "check_memory",
    "check_writable",
    "read_dictionary",
    "read_paragraphs",
    "read_sheet",
    "read_vectors",
    "read_words",
    "write_glossary",
    "write_vectors",
]
