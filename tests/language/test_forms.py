from dataclasses import replace

from rarelex.language import Language
from rarelex.language.forms import citation, forms_of, plural, spelling
from rarelex.language.indexing import index_documents, index_text

LEMMAS = {
    **dict.fromkeys(["диалоговое", "диалоговом", "диалоговые"], "диалоговый"),
    **dict.fromkeys(["окне", "окна"], "окно"),
    "daten": "datum",
    "geräten": "gerät",
}


def indexed(*sentences):
    corpus = index_text(sentences)
    return replace(corpus, lemmas=[LEMMAS.get(key, key) for key in corpus.vocabulary.keys])


WINDOWS = indexed(
    *(f"{number} в диалоговом окне" for number in range(5)), "Откройте диалоговое окно", "Диалоговые окна"
)


def test_the_forms_of_a_phrase():
    assert forms_of(WINDOWS, "диалоговый окно") == {
        "диалоговом окне": 5,
        "диалоговое окно": 1,
        "диалоговые окна": 1,
    }
    assert forms_of(WINDOWS, "окно диалоговое") == forms_of(WINDOWS, "дверь") == {}


def test_a_phrase_is_cited_as_the_text_has_it():
    assert citation(WINDOWS, {"диалоговом окне": 2}) == "диалоговое окно"
    assert plural(WINDOWS, {"диалоговом окне": 2, "диалоговые окна": 2}) == "диалоговые окна"


def test_a_word_is_cited_in_its_dictionary_form_unless_the_evidence_is_against_it():
    corpus = indexed("Mit den Geräten und den Daten am Datum.")
    assert spelling(corpus, citation(corpus, {"geräten": 2})) == "Gerät"
    assert citation(corpus, {"daten": 40, "datum": 1}) == "daten"


def test_a_derived_word_is_no_form_of_its_root():
    nouns = " ".join(
        f"{noun} {noun}lar" for noun in ("dosya", "sayfa", "tablo", "kutu", "satır", "bağlayıcı")
    )
    corpus = index_text([f"{nouns} bağla"], Language("tr"))
    assert [corpus.lemma(word) for word in ("dosyalar", "bağlayıcılar")] == ["dosya", "bağlayıcı"]


def test_a_sentence_knows_its_first_document():
    corpus = index_documents([("a.txt", ["One. Two."]), ("empty", []), ("b/c.md", ["Two.", "Three."])])
    found = {corpus.sentence(s): (corpus.document(s), corpus.repeats[s]) for s in range(len(corpus))}
    assert found == {"One.": ("a.txt", 1), "Two.": ("a.txt", 2), "Three.": ("b/c.md", 1)}
