import bz2
import gzip
import lzma
import os
import pickle
import subprocess
import sys
import threading
import unicodedata

import numpy as np
import pytest
from gensim.models import KeyedVectors
from hypothesis import given, settings
from hypothesis import strategies as st

from rarelex.core import Embeddings, RarelexError, RarelexWarning, Vocabulary, fold
from rarelex.formats.vectors import scanner, text
from rarelex.formats.vectors.files import read_vectors, write_vectors

PLAIN = "3 2\nthe 1 2\nHaus -0.5 0.25\nцарь 3.8516e-06 4\n"
EXPECTED = {"the": [1, 2], "Haus": [-0.5, 0.25], "царь": [np.float32(3.8516e-06), 4]}


@pytest.fixture(params=["line by line", "scanner"])
def parser(request, monkeypatch):
    if request.param == "line by line":
        monkeypatch.setattr(text, "scan", lambda block, dimension: None)


def table(path, **options):
    embeddings = read_vectors(path, **options)
    assert embeddings.vectors.dtype == np.float32
    return dict(zip(embeddings.vocabulary.words, embeddings.vectors.tolist(), strict=True))


def binary(rows, end=b"\n"):
    body = b"".join(word + b" " + np.float32(vector).tobytes() + end for word, vector in rows)
    return b"%d %d\n" % (len(rows), len(rows[0][1])) + body


BINARY = binary([(word.encode(), vector) for word, vector in EXPECTED.items()])


@pytest.mark.parametrize(
    "content",
    [
        PLAIN,
        PLAIN.replace("\n", " \n"),
        PLAIN.replace("\n", " \r\n"),
        PLAIN.replace(" ", "\t"),
        PLAIN.replace(" ", "  "),
        PLAIN.replace("\n", "\n\n"),
        PLAIN.rstrip(),
        "\ufeff" + PLAIN,
        "\n" + PLAIN,
        PLAIN[4:],
        "\ufeff" + PLAIN[4:],
        BINARY,
        binary([(word.encode(), vector) for word, vector in EXPECTED.items()], end=b""),
    ],
)
def test_shapes_of_one_file_agree(file, parser, content):
    assert table(file("any.bin", content)) == EXPECTED


@pytest.mark.parametrize("content", [PLAIN.encode(), BINARY])
@pytest.mark.parametrize("compress", [gzip.compress, bz2.compress, lzma.compress])
def test_compression_is_known_by_content(file, compress, content):
    assert table(file("download", compress(content))) == EXPECTED
    with pytest.raises(RarelexError, match="cut short"):
        read_vectors(file("broken", compress(content)[:-12]))


def test_a_zip_must_hold_one_file(archive):
    assert table(archive("v.zip", {"v/": "", "v/v.vec": PLAIN, "__MACOSX/v/._v.vec": "x"})) == EXPECTED
    with pytest.raises(RarelexError, match=r"2 files \(100d.txt, 50d.txt\)"):
        read_vectors(archive("glove.zip", {"50d.txt": PLAIN, "100d.txt": PLAIN}))


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_read(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    threading.Thread(target=pipe.write_bytes, args=[PLAIN.encode()], daemon=True).start()
    assert table(pipe) == EXPECTED


@pytest.mark.parametrize("header", ["3 2\n", ""])
@pytest.mark.parametrize(
    "word", ["\xa0", "\x85", "a\u2009b", "a\tb", "\t", " ", ". . .", "route 66", "</s>", "x" * 900]
)
def test_a_word_may_hold_any_space(file, parser, header, word):
    content = f"{header}first 1 2\n{word} 3 4\n2000 5 6\n"
    assert table(file("v.vec", content)) == {"first": [1, 2], word: [3, 4], "2000": [5, 6]}


def test_unusable_rows_are_counted_in_one_warning(file, parser):
    content = b"7 2\na 1 2\nzero 0 0\na 3 4\nb nan 1\nhuge 1e39 1\ncaf\xc3 5 6\nb 7 8\n"
    with pytest.warns(RarelexWarning) as caught:
        assert table(file("v.vec", content)) == {"a": [1, 2], "caf\ufffd": [5, 6], "b": [7, 8]}
    (message,) = (str(warning.message) for warning in caught)
    assert "3 skipped for a zero or non-finite vector (line 3, line 5, line 6)" in message
    assert "1 skipped as repeated (line 4)" in message
    assert "not UTF-8 (line 7)" in message


def test_binary_rows_stay_aligned(file):
    spaces_and_feeds = np.frombuffer(b"\n  ?\n\n @", "<f4").tolist()
    with pytest.warns(RarelexWarning, match=r"not UTF-8 \(row 2\)"):
        found = table(
            file("v.bin", binary([(b"a", spaces_and_feeds), (b"\xd1\x86\xd0", [1, 2]), (b"b", [3, 4])]))
        )
    assert found == {"a": spaces_and_feeds, "ц\ufffd": [1, 2], "b": [3, 4]}


def test_a_word_with_a_line_feed_is_skipped(file):
    with pytest.warns(RarelexWarning, match=r"holds a line feed \(row 1\)"):
        assert table(file("v.bin", binary([(b"a\nb", [1, 2]), (b"c", [3, 4])]))) == {"c": [3, 4]}


def test_the_first_spelling_is_the_usual_one(file):
    decomposed = unicodedata.normalize("NFD", "Tür")
    path = file("v.vec", f"Schneesturm 1\nschneesturm 2\n{decomposed} 3\ntür 4\nđại_học 5\nend 6\n")
    embeddings = read_vectors(path, max_words=3)
    assert embeddings.vocabulary.words == ["Schneesturm", decomposed, "đại_học"]
    assert embeddings.vocabulary.find(map(fold, ["SCHNEESTURM", "Tür", "đại học"])).tolist() == [0, 1, 2]
    assert embeddings.vectors.tolist() == [[1], [3], [5]]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("5" + PLAIN[1:], "3 rows, but the header says 5"),
        ("2" + PLAIN[1:], "3 rows, but the header says 2"),
        (PLAIN[:-3], "line 4: 1 numbers, but 2 are expected"),
        (PLAIN.replace("3 2", "3 1"), "line 2: 2 numbers, but the header says 1"),
        (PLAIN.replace("3 2", "3 3"), "line 2: 2 numbers, but 3 are expected"),
        (PLAIN.replace("0.25", "0,25"), "line 3: '0,25' is not a number"),
        (PLAIN.replace("0.25", "0.25 0.75"), "line 3: more than 2 numbers"),
        (PLAIN.replace("\n", "\r"), "carriage returns"),
        (BINARY[:-4], "2 rows, but the header says 3"),
        (BINARY + b"more", "goes on after the 3 rows"),
        ("", "is empty"),
        ("0 300\n", "no usable vectors"),
        ("a 0 0\n", "no usable vectors"),
        ("Some plain text.\n", "use --text"),
        (PLAIN.encode("utf-16"), "utf-16"),
        ("<!DOCTYPE html>\n<title>404</title>", "HTML or XML page"),
        ("<html><body>Forbidden</body></html>", "HTML or XML page"),
        ('<?xml version="1.0"?><Error/>', "HTML or XML page"),
        ("version https://git-lfs.github.com/spec/v1\nsize 5\n", "git lfs pull"),
    ],
)
def test_a_bad_file_is_named(file, parser, content, message):
    with pytest.raises(RarelexError, match=message):
        read_vectors(file("v.vec", content))


def test_a_pickle_is_never_loaded(file, tmp_path):
    class Trap:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "ran"),)

    with pytest.raises(RarelexError, match=r"pickle.*save_word2vec_format"):
        read_vectors(file("model.bin", pickle.dumps(Trap())))
    assert not (tmp_path / "ran").exists()


def test_a_missing_file_and_a_folder_are_named(tmp_path):
    for path in (tmp_path / "absent.vec", tmp_path):
        with pytest.raises(RarelexError, match="Cannot read"):
            read_vectors(path)


@pytest.mark.parametrize("name", ["v.vec", "v.txt.gz", "v.bin", "v.bin.bz2"])
def test_gensim_and_we_read_each_other(tmp_path, name):
    matrix = np.random.default_rng(0).normal(size=(3, 5)).astype(np.float32)
    write_vectors(Embeddings(Vocabulary(["Tür", "file system", "a\xa0b"]), matrix), tmp_path / name)
    theirs = KeyedVectors.load_word2vec_format(tmp_path / name, binary=".bin" in name)
    assert theirs.index_to_key == ["Tür", "file_system", "a\xa0b"]
    assert (theirs.vectors == matrix).all()
    theirs.save_word2vec_format(str(tmp_path / name), binary=".bin" in name)
    assert table(tmp_path / name) == dict(zip(theirs.index_to_key, matrix.tolist(), strict=True))


@pytest.mark.parametrize("form", ["text", "glove", "binary"])
def test_a_file_of_many_blocks(file, parser, monkeypatch, form):
    monkeypatch.setattr(text, "BLOCK", 5000)
    matrix = np.random.default_rng(0).normal(size=(5000, 60)).astype(np.float32)
    words = [f"w{row}" if row % 700 or form == "binary" else f"w {row}x" for row in range(len(matrix))]
    lines = [
        f"{word} {' '.join(map(str, vector))}\n" for word, vector in zip(words, matrix.tolist(), strict=True)
    ]
    if form == "binary":
        content = binary([(word.encode(), vector) for word, vector in zip(words, matrix, strict=True)])
    else:
        content = "5000 60\n" * (form == "text") + "".join(lines)
    embeddings = read_vectors(file("v", content))
    assert embeddings.vocabulary.words == words
    assert (embeddings.vectors == matrix).all()
    if form == "glove":
        with pytest.raises(RarelexError, match="line 5001: 1 numbers"):
            read_vectors(file("v", content + "cut 1"))


@settings(derandomize=True, deadline=None, max_examples=300)
@given(
    st.floats(width=32, allow_nan=False, allow_infinity=False),
    st.sampled_from(["%.5g", "%f", "%.20f", "%.18e", "%r", "%E"]),
)
def test_the_scanner_rounds_as_python_does(number, style):
    words, scanned = scanner.scan(f"word {style % number} \r\n".encode(), 1)
    assert (words, scanned.tolist()) == ([b"word"], [[np.float32(float(style % number))]])


@settings(derandomize=True, deadline=None, max_examples=1000)
@given(st.lists(st.text("0123456789.-+e \r", max_size=5), min_size=2, max_size=2))
def test_the_scanner_agrees_with_the_general_parser_or_declines(fields):
    block = f"w {' '.join(fields)}\n".encode()
    if scan := scanner.scan(block, 2):
        general = text._parse_block("v", block, 2, 1)
        assert (general.words, general.vectors.tolist()) == (scan[0], scan[1].tolist())


def test_reading_vectors_loads_no_heavy_library(file):
    script = (
        "import sys, rarelex.formats.vectors.files as f; f.read_vectors(sys.argv[1]); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script, file("v.vec", PLAIN)], text=True).split()
    assert "numpy" in loaded
    assert not {"numba", "scipy", "openpyxl", "mammoth", "selectolax"} & set(loaded)
