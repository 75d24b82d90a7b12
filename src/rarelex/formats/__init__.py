"""Files in and out: vectors, dictionaries, texts and glossaries. docs/formats.md describes them."""

from rarelex.formats.atomic import atomic_file, atomic_folder, check_writable
from rarelex.formats.limits import check_memory
from rarelex.formats.vectors import read_vectors, write_vectors

__all__ = ["atomic_file", "atomic_folder", "check_memory", "check_writable", "read_vectors", "write_vectors"]
