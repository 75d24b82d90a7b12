from collections import Counter

import made_up_texts as made_up
from hypothesis import given, settings
from hypothesis import strategies as st

from rarelex.alignment.expressions import ALONE, COUNT
from rarelex.alignment.extraction import extract
from rarelex.alignment.learning import align_texts
from rarelex.alignment.listing import list_expressions
from rarelex.core import Dictionary
from rarelex.language import Language
from rarelex.language.indexing import index_documents


def corpus(sentences, code=""):
    return index_documents([("text", sentences)], Language(code))


@settings(max_examples=25, derandomize=True, deadline=None)
@given(
    st.sets(st.lists(st.sampled_from(["ka", "lo", "mi"]), min_size=1, max_size=7).map(" ".join), min_size=1)
)
def test_each_listed_form_has_its_naive_count(sentences):
    runs = Counter(
        " ".join(words[start:stop])
        for words in map(str.split, sentences)
        for start in range(len(words))
        for stop in range(start + 1, len(words) + 1)
    )
    listed = list_expressions(corpus(sorted(sentences))).expressions
    assert listed.uses[:, COUNT].tolist() == [runs[form] for form in listed.forms.keys]
    assert listed.uses[:, ALONE].tolist() == [form in sentences for form in listed.forms.keys]


def test_a_phrases_forms_are_pooled_under_the_one_that_a_heading_has():
    sentences = ["Главное окно", "Кнопки главного окна.", "Размер главного окна."]
    text = corpus(sentences, "ru")
    listed = list_expressions(text).expressions
    (expression,) = listed.find(["главного окна"], text)[1]
    assert listed.forms.keys[listed.bounds[expression]] == "главное окно"
    assert listed.pooled[expression, COUNT] == 3


def test_a_phrase_is_paired_with_the_compound_that_translates_it():
    source, target = map(corpus, made_up.texts(600, 0))
    links = align_texts(source, target, Dictionary.of(made_up.seeds())).links
    table = extract(links, list_expressions(source), list_expressions(target))
    found = [
        table.target.lemmas.keys[next(iter(row))]
        for expression in table.source.find(made_up.PHRASES, source)[1]
        if (row := table.tight.row(int(expression), 1))
    ]
    assert len(set(found) & set(map(made_up.translation, made_up.PHRASES))) >= 15
