import io
import struct
import tarfile

import numpy as np
import pytest
from gensim.models.fasttext import load_facebook_vectors

from rarelex.core import Embeddings, RarelexError, Subwords, Vocabulary
from rarelex.formats.vectors.files import read_vectors, write_vectors

PLAIN = "the 1 2.5\n, -0.5 0.25\nTür 3e-2 4\n"
CSV = 'the,1,2.5\n",",-0.5,0.25\nTür,3e-2,4\n'


def is_as_plain(path):
    embeddings = read_vectors(path)
    expected = np.float32([[1, 2.5], [-0.5, 0.25], [0.03, 4]])
    return embeddings.vocabulary.words == ["the", ",", "Tür"] and (embeddings.vectors == expected).all()


def tar(members, mode="w:gz"):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode=mode) as archive:
        for name, content in members.items():
            member = tarfile.TarInfo(name)
            member.size = len(content.encode())
            archive.addfile(member, io.BytesIO(content.encode()))
    return packed.getvalue()


@pytest.mark.parametrize(
    "content",
    [CSV, ",0,1\n" + CSV, "word,d1,d2\r\n" + CSV, "3 2\n" + CSV, CSV.replace(",1,2", ", 1, 2") + "\n\n"],
)
def test_comma_separated_rows(file, content):
    assert is_as_plain(file("v.csv", content))


@pytest.mark.parametrize("content", [CSV + "a,1\n", CSV + "a,1,x\n", "a 0.5,1,2\nb 0.25,3,4\n"])
def test_comma_separated_rows_that_do_not_fit(file, content):
    with pytest.raises(RarelexError, match=r"line \d of comma-separated"):
        read_vectors(file("v.csv", content))


@pytest.mark.parametrize("mode", ["w", "w:gz", "w:xz"])
def test_a_tar_archive_of_one_file(file, mode):
    assert is_as_plain(file("v", tar({"de/README": "Hello", "de/._v": "", "de/v.txt": PLAIN}, mode)))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (tar({"a.txt": PLAIN, "b.txt": PLAIN}), r"several files \(a.txt, b.txt\)"),
        (tar({"README": ""}), "no vectors"),
        (tar({"a.txt": PLAIN * 999}, "w")[:3000], "damaged"),
        (tar({f".{number}": "" for number in range(1001)}), "over 1,000"),
    ],
    ids=range(4),
)
def test_other_tar_archives_are_named(file, content, message):
    with pytest.raises(RarelexError, match=message):
        read_vectors(file("v.tar.gz", content))


def test_a_fasttext_model_older_than_its_magic_number(file):
    matrix = np.random.default_rng(0).normal(size=(2 + 50, 4)).astype("<f4")
    header = struct.pack("<12id3iq", 4, 5, 5, 1, 5, 1, 2, 2, 50, 3, 6, 100, 1e-4, 2, 2, 0, 9)
    entries = b"".join(word.encode() + struct.pack("<xqb", 3, 0) for word in ("tür", "haus"))
    matrices = b"".join(struct.pack("<2q", *part.shape) + part.tobytes() for part in (matrix, matrix[:2]))
    path = file("old.bin", header + entries + matrices)
    ours, theirs = read_vectors(path), load_facebook_vectors(str(path))
    np.testing.assert_allclose(ours.vectors, theirs[["tür", "haus"]], atol=1e-6)
    np.testing.assert_allclose(ours.subwords.vectors(["türen"])[0], theirs["türen"], atol=1e-6)


def test_our_own_models_learned_their_ngrams_in_lower_case(tmp_path):
    vectors = np.float32([[1, 2], [3, 4]])
    written = Embeddings(Vocabulary(["Tür", "und"]), vectors, None, Subwords(vectors, 3, 4))
    write_vectors(written, tmp_path / "m.bin")
    assert not read_vectors(tmp_path / "m.bin").subwords.cased
