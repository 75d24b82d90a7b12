"""A sentence from each text that shows a pair in use."""

from collections.abc import Sequence

import numpy as np

from rarelex.alignment.renderings import Links
from rarelex.alignment.texts import AlignedTexts
from rarelex.core import Corpus, Ints

_FORMS = 3
_LOOKED_AT = 30
_IDEAL_LENGTH = 90
_LONGEST = 300


def examples(texts: AlignedTexts, ours: Sequence[str], theirs: Sequence[str]) -> tuple[str, str]:
    """If there are any, two matched sentences that link a form of the term to one of its translation."""
    if not isinstance(texts.links, Links):
        return "", ""
    for term in ours[:_FORMS]:
        renderings = texts.links.renderings(term)
        if translation := next((form for form in theirs if form in renderings), None):
            left, right = texts.links.witnesses(term, translation)
            alone = np.isin(right, texts.target.occurrences(translation))
            if alone.any():  # Rather than inside a compound.
                left, right = left[alone], right[alone]
            if len(left):
                best = _clearest(texts.source, left[:_LOOKED_AT])
                return _sentence(texts.source, left[best]), _sentence(texts.target, right[best])
    return _example(texts.source, ours), _example(texts.target, theirs)


def _example(text: Corpus, forms: Sequence[str]) -> str:
    for form in filter(None, forms):
        if len(starts := text.occurrences(form)[:_LOOKED_AT]):
            return _sentence(text, starts[_clearest(text, starts)])
    return ""


def _clearest(text: Corpus, positions: Ints) -> int:
    """Which of the positions lies in a sentence of a line's length with few signs other than letters."""
    sentences = map(text.sentence, text.sentence_at(positions).tolist())
    costs = [
        abs(np.log(len(sentence) / _IDEAL_LENGTH))
        + 0.1 * sum(not (c.isalpha() or c == " ") for c in sentence)
        for sentence in sentences
    ]
    return int(np.argmin(costs))


def _sentence(text: Corpus, position: int) -> str:
    """The whole sentence or, of a long one, the words around the position."""
    index = int(text.sentence_at(np.array(position)))
    if len(sentence := text.sentence(index)) <= _LONGEST:
        return sentence
    start, stop = text.bounds[index : index + 2]
    return f"… {text.quote(max(start, position - 15), min(stop, position + 20))} …"
