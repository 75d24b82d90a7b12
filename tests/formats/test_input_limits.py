import gzip
import struct
import subprocess
import sys
import zipfile

import pytest
from made_up_documents import epub, odt, zipped

from rarelex.core import RarelexError
from rarelex.formats import limits
from rarelex.formats.limits import check_memory

# Reads each file with little more memory than Python has taken already.
UNDER_A_CAP = """
import resource, sys, openpyxl, psutil
from rarelex.formats.terms.dictionaries import read_dictionary
from rarelex.formats.terms.words import read_words
from rarelex.formats.texts.files import read_paragraphs
from rarelex.formats.vectors.files import read_vectors
from rarelex.core import RarelexError
cap = psutil.Process().memory_info().vms + 300_000_000
resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
for reader, path in zip(sys.argv[1::2], sys.argv[2::2]):
    try:
        print("read", len(list(globals()[reader](path))))
    except RarelexError as error:
        print(error)
"""
ENTITIES = (
    '<!DOCTYPE a [<!ENTITY a0 "ha">'
    + "".join(f'<!ENTITY a{n + 1} "{f"&a{n};" * 10}">' for n in range(9))
    + "]>"
)


def fasttext_header(dimension=4, buckets=0, longest=0, words=1):
    settings = [0x2F4F16BA, 12, dimension, 5, 5, 1, 5, 1, 2, 2, buckets, 1, longest, 100]
    return struct.pack("<14id3i2q", *settings, 0, words, words, 0, 0, -1)


def sparse(path, size):
    with path.open("r+b") as file:
        file.truncate(size)
    return path


@pytest.mark.skipif(sys.platform != "linux", reason="other systems do not enforce the cap")
def test_input_past_a_limit_is_refused_under_a_cap_on_memory(file, archive, edited_workbook):
    bomb = gzip.compress(b" " * 10**7) * 200
    entities = edited_workbook(b"<worksheet", ENTITIES.encode() + b"<worksheet")
    entities = entities.rename(entities.with_name("entities.xlsx"))
    synonyms = "".join(
        f'<langSet xml:lang="{tag}">{"<tig><term>a</term></tig>" * 9999}</langSet>' for tag in "ab"
    )
    cases = [
        ("read_vectors", file("1", "1 99999999\na 1\n"), "99,999,999 dimensions"),
        ("read_vectors", file("2", "a" + " 1" * 20_000), "1 to 16,384"),
        ("read_vectors", file("3", "999999999999 300\n"), "the limit is 100,000,000"),
        ("read_vectors", file("4", "99999999 2\na 1 2\n"), "1 rows, but the header says 99,999,999"),
        ("read_vectors", file("5", gzip.compress(b"99999999 300\n")), "120.0 GB of memory"),
        ("read_vectors", file("6", "1 1\n" + "a" * 20_000 + " 1\n"), "the limit is 10,000"),
        ("read_vectors", sparse(file("7", "2 1\na 1\n"), 10**9), "the limit for a line"),
        ("read_vectors", sparse(file("8", b"2 1\na \0\0\x80?"), 10**9), "over 10,000 bytes"),
        ("read_vectors", file("9", fasttext_header(buckets=2**31 - 1)), "the limit is 100,000,000"),
        ("read_vectors", file("10", fasttext_header(words=10**8)), "cut short"),
        ("read_vectors", file("11", fasttext_header(longest=10**9)), "the limit is 64"),
        ("read_vectors", file("12", gzip.compress(fasttext_header()) + bomb), "200 times its size"),
        ("read_dictionary", file("13", bomb), "200 times its size"),
        ("read_paragraphs", file("14", bomb), "200 times its size"),
        ("read_paragraphs", archive("15", {"a.txt": b" " * 2 * 10**7}), "200 times its size"),
        ("read_dictionary", archive("16", {"[Content_Types].xml": b" " * 2 * 10**7}), "200 times its size"),
        ("read_dictionary", sparse(file("17", "a b\n"), 10**9), "the limit for such a file"),
        ("read_dictionary", file("18", "a" * 2 * 10**6), "the limit for a line"),
        ("read_words", file("19", "a" * 2_000), "the limit is 1,024"),
        ("read_dictionary", file("20.tbx", f"{ENTITIES}<martif>&a9;</martif>"), "XML entities"),
        (
            "read_dictionary",
            file("21.tbx", '<!DOCTYPE a [<!ENTITY a SYSTEM "19">]><a>&a;</a>'),
            "XML entities",
        ),
        (
            "read_dictionary",
            file("22.tbx", f"<martif><termEntry>{synonyms}</termEntry></martif>"),
            "256 terms",
        ),
        ("read_dictionary", entities, "XML entities"),
        ("read_dictionary", edited_workbook(b'<row r="2"', b'<row r="999999999999"'), "1,048,576 rows"),
        ("read_paragraphs", file("23.html", "<div>" * 10**6), "nest"),
    ]
    assert_refused_under_a_cap(cases)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems do not enforce the cap")
def test_documents_past_a_limit_are_refused_under_a_cap_on_memory(file, archive):
    padding, strings = " " * 2 * 10**7, struct.pack("<2I", 10**5, 0) * 20_000
    cases = [
        (sparse(file("1.tmx", "<tmx>"), 3 * 10**9), "over 2.0 GB"),
        (file("2.tmx", f"{ENTITIES}<tmx><tu>&a9;</tu></tmx>"), "XML entities"),
        (file("3.xlf", '<!DOCTYPE a [<!ENTITY a SYSTEM "2.tmx">]><xliff>&a;</xliff>'), "XML entities"),
        (file("4.xlf", "<xliff><unit>" + "<pc>" * 10**6), "over 200 deep"),
        (file("5.tmx", "<tmx><tu>" + "<ph/>" * 10**6), "100,000 elements"),
        (file("6.tmx", "<tmx><tu>" + "<tuv/>" * 999 + "</tu></tmx>"), "256 variants"),
        (file("7.tmx", f'<tmx a="{padding}'), "tag or text of over 10.0 MB"),
        (file("8.tmx", f"<tmx><tu>{padding}"), "tag or text of over 10.0 MB"),
        (file("9.tmx.gz", gzip.compress(f"<tmx>{padding}".encode())), "200 times its size"),
        (file("10.po", f'msgid "{"a" * 30_000}"\nmsgstr "b"'), "the limit for a segment"),
        (file("11.po", 'msgid ""\n' + '"a"\n' * 10**6), "a message of over"),
        (sparse(file("12.po", 'msgid ""'), 10**9), "over 64.0 MB"),
        (file("13.mo", struct.pack("<5I", 0x950412DE, 0, 20_000, 20, 20) + strings), "200 times its size"),
        (file("14.mo", struct.pack("<5I", 0x950412DE, 0, 2**32 - 1, 20, 20)), "damaged"),
        (sparse(file("15.pdf", "%PDF-1.4"), 10**9), "over 256.0 MB"),
        (archive("16.odt", odt(padding)), "200 times its size"),
        (archive("17.odt", odt("") | {"content.xml": f"{ENTITIES}<p>&a9;</p>"}), "XML entities"),
        (archive("18.epub", epub(padding)), "200 times its size"),
        (archive("19.epub", epub("") | {"OPS/book.opf": f"{ENTITIES}<p>&a9;</p>"}), "XML entities"),
        (archive("20.epub", epub("<div>" * 10**5)), "nest"),
        (archive("21.pptx", {"[Content_Types].xml": f"{ENTITIES}<p>&a9;</p>"}), "XML entities"),
        (file("22.zip", zipped({"a.txt": "a"}, zipfile.ZIP_BZIP2)), "Unpack it yourself"),
        (sparse(file("23.srt", "1"), 10**9), "over 16.0 MB"),
        (file("24.srt", "1\n00:00:01,000 --> 00:00:02,000\n" + "<a" * 10**6), "a cue of over"),
    ]
    assert_refused_under_a_cap([("read_paragraphs", *case) for case in cases])


def assert_refused_under_a_cap(cases):
    arguments = [part for reader, path, _ in cases for part in (reader, path)]
    messages = subprocess.check_output([sys.executable, "-c", UNDER_A_CAP, *arguments], text=True, timeout=60)
    for (_, _, expected), message in zip(cases, messages.splitlines(), strict=True):
        assert expected in message


@pytest.mark.parametrize(
    ("membership", "limit_file"),
    [("0::/jobs/ours", "jobs/memory.max"), ("4:memory:/jobs/ours", "memory/jobs/ours/memory.limit_in_bytes")],
)
def test_the_limit_of_a_container_counts(file, monkeypatch, membership, limit_file):
    monkeypatch.setattr(limits, "_OWN_CGROUPS", file("cgroup", membership + "\n"))
    monkeypatch.setattr(limits, "_CGROUPS", file("memory.max", "max\n").parent)
    file(limit_file, "500000000\n")
    check_memory(400_000_000, "Fitting")
    with pytest.raises(RarelexError, match=r"Fitting needs about 600\.0 MB .* can have 500\.0 MB"):
        check_memory(600_000_000, "Fitting")
