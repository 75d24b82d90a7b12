"""Files that are not what a reader wants, known by their first bytes, so that errors can name them."""

import re
from typing import NamedTuple


class Kind(NamedTuple):
    name: str
    signature: bytes
    advice: str = ""


FASTTEXT = Kind("a fastText model", rb"\xba\x16\x4f\x2f")
NUMPY = Kind(
    "a NumPy array", rb"\x93NUMPY", "It has no words: in Python, pass (words, array) to rarelex.fit."
)
PICKLE = Kind(
    "a Python pickle",
    rb"\x80[\x02-\x05]",
    "Loading one can run any code, so rarelex never does. Convert a gensim model that you trust: "
    "m = gensim.utils.SaveLoad.load(FILE); getattr(m, 'wv', m).save_word2vec_format('words.vec')",
)
MARKUP = Kind(
    "an HTML or XML page",
    rb"(?i)(\xef\xbb\xbf)?\s*<(!doctype\s|\?xml\s|!--\s*[a-z]|(html|head|body|error)(\s+[a-z]|>\s*[<a-z]))",
    "The download may have failed: look at the file, and fetch it again.",
)
OPEN_DOCUMENT = Kind(
    "an OpenDocument or EPUB file",
    rb"PK\x03\x04.{26}mimetype",
    "Save a sheet as XLSX.",
)
COMPILED_CATALOGUE = Kind("a compiled gettext catalogue", rb"\xde\x12\x04\x95|\x95\x04\x12\xde")
OFFICE = Kind("an Office document", rb"PK\x03\x04")
PDF = Kind("a PDF", rb"(\xef\xbb\xbf)?\s*%PDF-")
# No reader takes these.
UNREAD = (
    Kind("a PostScript file", rb"%!PS", "Convert it with `ps2ascii FILE FILE.txt`."),
    Kind("an RTF document", rb"\{\\rtf", "Convert it with `soffice --convert-to docx FILE`."),
    Kind(
        "an old or password-protected Office file",
        rb"\xd0\xcf\x11\xe0",
        "Save it as DOCX or XLSX, with no password: `soffice --convert-to docx FILE`.",
    ),
    Kind("a tar archive", rb".{257}ustar[\x00 ]{2}", "Unpack it with `tar xf FILE`."),
    Kind("a Zstandard, 7-Zip or RAR archive", rb"\x28\xb5\x2f\xfd|7z\xbc\xaf|Rar!\x1a", "Unpack it first."),
    Kind("a Git LFS pointer", rb"version https://git-lfs", "Fetch the file itself with `git lfs pull`."),
)
_OTHERS = (
    NUMPY,
    Kind("JSON", rb'\s*(\{\s*"[^"\n]*"\s*:|\[\s*[{[]\s*")', "Save it as plain text."),
    COMPILED_CATALOGUE,
    FASTTEXT,
    PICKLE,
    MARKUP,
    PDF,
    OPEN_DOCUMENT,
    OFFICE,
)


def identify(head: bytes) -> Kind | None:
    return next((kind for kind in (*UNREAD, *_OTHERS) if re.match(kind.signature, head, re.DOTALL)), None)
