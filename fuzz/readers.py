"""Fuzz one reader: any bytes must give a result or a RarelexError, never another exception or a hang.

    pip install atheris
    python fuzz/readers.py vectors -max_total_time=60

The readers are vectors, repairs (of vectors), dictionary, words, sheet and inspect; texts.py has the rest.
Further arguments go to libFuzzer.
"""

import sys
import tarfile
import tempfile
import warnings
import zipfile
from contextlib import suppress
from pathlib import Path

import atheris
import numpy as np

sys.path.append(str(Path(__file__).parent.parent / "tests"))
from made_up_documents import zipped

with atheris.instrument_imports(include=["rarelex"]):
    from rarelex.core import Embeddings, Entry, RarelexError, RarelexWarning, Review, Subwords, Vocabulary
    from rarelex.formats.terms.dictionaries import read_dictionary
    from rarelex.formats.terms.glossaries import write_glossary
    from rarelex.formats.terms.review import read_sheet
    from rarelex.formats.terms.words import read_words
    from rarelex.formats.vectors import scanner, text
    from rarelex.formats.vectors.files import read_vectors, write_vectors
    from rarelex.jobs.inspect import inspect
    from rarelex.jobs.vectors import load_vectors

# An input's first byte chooses the file's extension.
SUFFIXES = (".txt", ".csv", ".tbx", ".xlsx", ".md", ".tmx", ".po", ".xml")
# The other parts of a review sheet. A changed byte in a zip archive only breaks its checksum, so a worksheet
# is changed as XML, and then packed with them.
WORKSHEET, WORKBOOK = "xl/worksheets/sheet1.xml", {}
TEXT_SEEDS = {
    "glove.txt": "a 1.5 -2\nb 0.123456789 1e3\n",
    "tagged.txt": "a|NOUN 1 2\na|VERB 2 1\nENTITY/B 1 3\n##c 1 4\n▁d 1 2\n[UNK] 1 5\n",
    "sorted.txt": "".join(f"{a}{b} {ord(a)} {ord(b)}\n" for a in "abcdefİ" for b in "ghijk"),
    "commas.csv": "w,0,1\na,0.5,1\nb,2,-3\n",
    "languages.csv": "sep=;\nTitle\n\nEnglish;de-DE;fr\ndoor;Tür;porte\n",
    "review.csv": "term,translation,accept,offered\ndoor,Tür,yes,Tür\na,b;c,no,d\n",
    "multiterm.xml": '<mtf><conceptGrp><languageGrp><language lang="EN"/><termGrp><term>a</term></termGrp>'
    '</languageGrp><languageGrp><language lang="DE"/><termGrp><term>b</term><descripGrp>'
    '<descrip type="Status">x</descrip></descripGrp></termGrp></languageGrp></conceptGrp></mtf>',
    "tei.xml": '<TEI><entry><form><orth>a</orth></form><sense><cit type="trans"><quote>b</quote></cit>'
    "</sense></entry></TEI>",
    "table.md": "|en|de|\n|--|--|\n|a|b<br>c|\n",
    "iate.csv": "E_ID|L_CODE|T_TERM|T_EVALUATION\n1|en|a|\n1|de|b|\n1|de|c|Deprecated\n",
    "deepl.csv": "a,b,EN,DE\nc,d,EN,DE\ne,f,EN,FR\n",
    "ding.txt": "a | b :: c {m}; d | e\n",
    "cedict.txt": "書 书 [shu1] /book/CL:本[ben3]/\n",
    "dictcc.txt": "# EN-DE vocabulary database\nto buy sth.\tetw. kaufen\tverb\n",
    "lexicon.txt": "NULL a 0.5\nb c 0.9\n",
    "catalogue.po": 'msgid "a"\nmsgstr "b"\n',
    "memory.tmx": '<tmx><tu><tuv lang="en"><seg>a</seg></tuv><tuv lang="de"><seg>b</seg></tuv></tu></tmx>',
}


def check_vectors(path: Path) -> None:
    block = path.read_bytes() + b"\n"
    if scanned := scanner.scan(block, 2):
        slowly = text._parse_block("", block, 2, 1)
        assert scanned[0] == slowly.words
        np.testing.assert_allclose(scanned[1], slowly.vectors, rtol=2e-7)
    embeddings = read_vectors(path)
    assert len(embeddings.vocabulary.rows) == len(embeddings.vectors)
    assert np.isfinite(embeddings.vectors).all() and embeddings.vectors.any(axis=1).all()


def check_repairs(path: Path) -> None:
    embeddings = load_vectors(path, 32).embeddings
    assert 0 < len(embeddings.vocabulary.rows) == len(embeddings.vectors) <= 32


def check_dictionary(path: Path) -> None:
    assert all(source and target and "\n" not in source + target for source, target in read_dictionary(path))


def check_words(path: Path) -> None:
    assert all(word and "\n" not in word for word in read_words(path))


def check_sheet(path: Path) -> None:
    review = Review.of(read_sheet(path).verdicts)
    assert not set(review.accepted) & set(review.rejected)


def check_inspect(path: Path) -> None:
    inspect(path).to_dict()


def write_seeds(folder: Path) -> None:
    """A small valid file of each format, for the fuzzer to start from."""
    vectors = np.float32([[0.5, -1e-5], [12.25, 3]])
    words, entries = Vocabulary(["Tür", "b"]), [Entry("door", "Tür", 0.5), Entry("a b", '"c", d')]
    for name in ("v.vec", "v.bin", "v.vec.gz"):
        write_vectors(Embeddings(words, vectors), folder / name)
    write_vectors(Embeddings(words, vectors, None, Subwords(vectors, 1, 3)), folder / "fasttext.bin")
    for name in ("g.txt", "g.csv", "g.tbx", "g.xlsx"):
        write_glossary(entries, folder / name, languages=("en", "de"))
    with tarfile.open(folder / "v.tar", "w") as archive:
        archive.add(folder / "v.vec", "v.vec")
    with zipfile.ZipFile(folder / "g.xlsx") as archive:
        WORKBOOK.update({name: archive.read(name) for name in archive.namelist()})
    (folder / "worksheet.xlsx").write_bytes(WORKBOOK.pop(WORKSHEET))
    for name, content in TEXT_SEEDS.items():
        (folder / name).write_text(content, encoding="utf-8")
    for seed in folder.iterdir():
        choice = SUFFIXES.index(seed.suffix) if seed.suffix in SUFFIXES else 0
        seed.write_bytes(bytes([choice]) + seed.read_bytes())


def main() -> None:
    check = globals()[f"check_{sys.argv[1]}"]
    warnings.simplefilter("error", RuntimeWarning)
    warnings.simplefilter("ignore", RarelexWarning)

    def try_one(data: bytes) -> None:
        path = Path(scratch, "input" + SUFFIXES[sum(data[:1]) % len(SUFFIXES)])
        is_worksheet = path.suffix == ".xlsx" and data[1:].startswith(b"<")
        path.write_bytes(
            zipped(WORKBOOK | {WORKSHEET: data[1:]}, zipfile.ZIP_STORED) if is_worksheet else data[1:]
        )
        with suppress(RarelexError):
            check(path)

    with tempfile.TemporaryDirectory() as scratch:
        write_seeds(Path(scratch, "seeds"))
        atheris.Setup([sys.argv[0], f"{scratch}/seeds", "-timeout=5", *sys.argv[2:]], try_one)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
