"""The target's words and phrases that begin with what the reviewer has typed."""

from collections import Counter
from itertools import islice

import numpy as np

from rarelex.core import Corpus, Vocabulary, fold
from rarelex.jobs.reviewing.text import forms_in
from rarelex.language import Language
from rarelex.language.forms import spelling
from rarelex.translator import Translator

_MOST = 8


def completions(translator: Translator, typed: str, chosen: str = "") -> list[tuple[str, int | None]]:
    """Commonest first, each with its count where the model has a text.

    With nothing typed, the `chosen` translation and its other forms, which often need only a small change.
    """
    language = translator.languages[1]
    if not (key := language.fold(typed).lstrip()):
        return _forms(translator, chosen) if chosen else []
    if translator.texts is None:
        return [(translator.target.words[row], None) for row in _beginning(translator.target, key)]
    text = translator.texts.target
    found = _continued(text, typed.lstrip(), language)
    for terms, counts in ((text.vocabulary, text.counts), (text.phrases, text.phrase_counts)):
        found |= Counter({terms.words[row]: int(counts[row]) for row in _beginning(terms, key)})
    return list(found.most_common(_MOST))


def _forms(translator: Translator, term: str) -> list[tuple[str, int | None]]:
    found: dict[str, int | None] = {term: None}
    if texts := translator.texts:
        for form, count in forms_in(texts.target, [term]).items():
            found[term if form == fold(term) else spelling(texts.target, form)] = count
    return list(found.items())[:_MOST]


def _beginning(terms: Vocabulary, key: str) -> list[int]:
    return list(islice((row for row, term in enumerate(terms.keys) if term.startswith(key)), _MOST))


def _continued(text: Corpus, typed: str, language: Language) -> Counter[str]:
    """The typed words, less the unfinished last, with each word that follows them somewhere in the text."""
    begun, _, unfinished = typed.rpartition(" ")
    if not begun or not len(starts := text.occurrences(language.fold(begun))):
        return Counter()
    after = starts + len(text.rows_of(language.fold(begun)))
    after = after[after < text.bounds[text.sentence_at(starts) + 1]]
    rows, counts = np.unique(text.tokens[after], return_counts=True)
    words, start = text.vocabulary, language.fold(unfinished)
    return Counter(
        {
            f"{begun} {words.words[row]}": count
            for row, count in zip(rows.tolist(), counts.tolist(), strict=True)
            if text.is_word[row] and words.keys[row].startswith(start)
        }
    )
