import numpy as np
import pytest
from made_up_texts import NOUNS, RARE, texts, translated, translation

import rarelex
from rarelex.alignment.given import GivenPairs
from rarelex.alignment.learning import align_texts
from rarelex.core import Dictionary, RarelexError, RarelexWarning
from rarelex.jobs.fitting.texts import read_corpora
from rarelex.language.indexing import index_text

PAIRS = translated(600)


def memory(path, pairs, tags=("qaa", "qab")):
    variants = (
        "".join(
            f'<tuv xml:lang="{tag}"><seg>{text}</seg></tuv>' for tag, text in zip(tags, pair, strict=True)
        )
        for pair in pairs
    )
    path.parent.mkdir(exist_ok=True)
    path.write_text(f"<tmx><tu>{'</tu><tu>'.join(variants)}</tu></tmx>", encoding="utf-8")
    return path


def document(path, paragraphs):
    path.parent.mkdir(exist_ok=True)
    path.write_text("\n".join(paragraphs), encoding="utf-8")
    return path


def sentences(corpora, given):
    return {(corpora[0].sentence(ours), corpora[1].sentence(theirs)) for ours, theirs in given.pairs}


def test_a_memory_alone_needs_no_seeds_and_no_shared_words(tmp_path):
    translator = rarelex.fit(memory(tmp_path / "m.tmx", PAIRS), text=True)
    answers = translator.translate(RARE)
    assert np.mean([answers[word][0].target.lower() == translation(word) for word in RARE]) >= 0.9
    assert translator.texts.source.document(0) == "m.tmx"


def test_a_memory_teaches_the_matching_of_the_documents_beside_it(tmp_path):
    memory(tmp_path / "all" / "m.tmx", PAIRS[:400])
    document(tmp_path / "all" / "a.txt", [target for _, target in PAIRS[400:]])
    document(tmp_path / "all" / "b.txt", [source for source, _ in PAIRS[400:]])
    document(tmp_path / "all" / "c.txt", ["Ένα κείμενο σε τρίτη γλώσσα."])
    with pytest.warns(RarelexWarning, match=r"1 skipped, as their language is unclear.*\(c.txt\)"):
        corpora, given = read_corpora(tmp_path / "all", None)
    assert [list(corpus.documents) for corpus in corpora] == [["m.tmx", "b.txt"], ["m.tmx", "a.txt"]]
    assert sentences(corpora, given) == set(PAIRS[:400])
    found = set(align_texts(*corpora, Dictionary.of([]), given).sure_pairs())
    assert np.mean([(word, translation(word)) in found for word in RARE]) >= 0.7


def test_a_memory_of_the_other_direction_is_turned(tmp_path):
    source, target = texts(0, 100)
    document(tmp_path / "source" / "a.txt", source)
    memory(tmp_path / "source" / "m.tmx", [pair[::-1] for pair in PAIRS], ("qab", "qaa"))
    corpora, given = read_corpora(tmp_path / "source", document(tmp_path / "b.txt", target))
    assert [corpus.language for corpus in corpora] == ["qaa", "qab"]
    assert sentences(corpora, given) == set(PAIRS)


def test_segments_of_several_sentences():
    segments = [
        ("One cat. Two dogs.", "Eine Katze. Zwei Hunde."),
        ("It rains. We stay.", "Es regnet, wir bleiben."),
    ]
    corpora = [index_text(side) for side in zip(*segments, strict=True)]
    given = GivenPairs.of(segments, *corpora)
    assert sentences(corpora, given) == {
        ("One cat.", "Eine Katze."),
        ("Two dogs.", "Zwei Hunde."),
        ("It rains.", "Es regnet, wir bleiben."),
        ("We stay.", "Es regnet, wir bleiben."),
    }
    assert sorted(given.trust) == pytest.approx([0.5, 0.5, 1, 1], abs=0.05)


@pytest.mark.parametrize("left", [10, 300])
def test_paragraphs_left_in_the_source_language_are_not_translations(tmp_path, left):
    source, target = texts()
    copied, new = (
        source[: left // 2],
        [sentence for sentence, _ in translated(left // 2, seed=1)][: left // 2],
    )
    quoting = f"{target[0]} {NOUNS[0]}"
    paths = (
        document(tmp_path / "a.txt", source),
        document(tmp_path / "b.txt", [*target[:600], quoting, *copied, *new]),
    )
    with pytest.warns(RarelexWarning, match=f"{left} left out as paragraphs in the source language"):
        (_, corpus), _ = read_corpora(*paths)
    assert (corpus.count("the"), corpus.count(NOUNS[0])) == (0, 1)


def test_two_texts_of_one_language_lose_nothing(tmp_path):
    source = texts()[0]
    paths = document(tmp_path / "a.txt", source[:900]), document(tmp_path / "b.txt", source[900:])
    assert len(read_corpora(*paths)[0][1]) == len(set(source[900:]))


def test_one_path_that_is_not_bilingual(tmp_path):
    path = document(tmp_path / "a.txt", texts()[0])
    with pytest.raises(RarelexError, match="has no translated segments"):
        rarelex.fit(path, text=True)
    with pytest.raises(RarelexError, match="target's vectors are missing"):
        rarelex.fit(path)
