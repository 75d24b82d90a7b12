"""A sentence from each text that shows a pair in use."""

import numpy as np

from rarelex.alignment.renderings import Links
from rarelex.alignment.texts import AlignedTexts
from rarelex.core import Corpus, Ints

_LOOKED_AT = 30
_IDEAL_LENGTH = 90
_LONGEST = 300


def examples(texts: AlignedTexts, term: str, translation: str) -> tuple[str, str]:
    """If there are any, two sentences that were matched with each other and link these two terms."""
    if not isinstance(texts.links, Links):
        return "", ""
    ours, theirs = texts.links.witnesses(term, translation)
    alone = np.isin(theirs, texts.target.occurrences(translation))
    if alone.any():  # Rather than inside a compound.
        ours, theirs = ours[alone], theirs[alone]
    if len(ours):
        best = _clearest(texts.source, ours[:_LOOKED_AT])
        return _sentence(texts.source, ours[best]), _sentence(texts.target, theirs[best])
    return _example(texts.source, term), _example(texts.target, translation)


def _example(text: Corpus, term: str) -> str:
    starts = text.occurrences(term)[:_LOOKED_AT]
    return _sentence(text, starts[_clearest(text, starts)]) if len(starts) else ""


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
