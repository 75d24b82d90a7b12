"""How a text uses a term: whether it is a whole expression, and in the form that a glossary wants."""

from collections.abc import Sequence

import numpy as np

from rarelex.alignment.expressions import ALONE, COUNT, OPENING, SET_OFF, USES, Expressions
from rarelex.alignment.texts import AlignedTexts
from rarelex.core import Candidates, Columns, Corpus, Floats, Ints
from rarelex.language.agreement import Agreement

_UNCOMMON = -7.0


def usage(listed: Expressions, text: Corpus, terms: Sequence[str], forms: Ints, expressions: Ints) -> Columns:
    """`forms` and `expressions` are the terms' places in `listed`, or -1."""
    own = np.where(forms[:, None] < 0, 0, listed.uses[forms])
    pooled = np.where(expressions[:, None] < 0, 0, listed.pooled[expressions])
    lemmas = listed.lemmas.keys_at(np.maximum(expressions, 0))
    plain = np.array(list(map(_plain, terms, lemmas)), np.float32).reshape(-1, 3)
    unlisted = np.where(expressions < 0, np.nan, 0)
    spaces = np.array([term.count(" ") + 1 if text.spaced else np.nan for term in terms])
    columns: Columns = {
        "words": np.where(expressions < 0, spaces, listed.lengths[expressions]),
        "nested": listed.nested[expressions] + unlisted,
        "first_form": (forms == listed.bounds[expressions]) + unlisted,
        "plain": plain[:, 0] + unlisted,
        "plain_start": plain[:, 1] + unlisted,
        "plain_end": plain[:, 2] + unlisted,
    }
    # A term seldom begins or ends with a word that is everywhere, such as an article.
    shares = np.append(np.log(text.counts / text.counts.sum()), np.nan)
    for name, end in (("first", 0), ("last", -1)):
        edges = (term.split(" ")[end] if " " in term else "" for term in terms)
        columns[f"{name}_common"] = np.maximum(shares[text.vocabulary.find(edges)], _UNCOMMON)
    for use in (COUNT, ALONE, SET_OFF):
        columns |= {USES[use]: np.log1p(own[:, use]), f"pooled_{USES[use]}": np.log1p(pooled[:, use])}
    for use in (COUNT, SET_OFF, OPENING):
        columns[f"{USES[use]}_of_forms"] = (own[:, use] + 0.1) / (pooled[:, use] + 0.5) + unlisted
    for use in range(SET_OFF, len(USES)):
        columns[f"{USES[use]}_rate"] = np.sqrt(own[:, use] / (own[:, COUNT] + 1)) + unlisted
    return columns


def inflected_sources(texts: AlignedTexts) -> Floats:
    """For each target word, the share of its links that go to a word that is not in its dictionary form.

    No library tells us number. But a form that translates plurals is one, and so are others that end like it.
    """
    source, target, links = texts.source, texts.target, texts.pieces
    inflected = np.array(list(map(str.__ne__, source.vocabulary.keys, source.lemmas)))
    marked = np.bincount(
        links.columns, links.values * np.repeat(inflected, np.diff(links.bounds)), len(target.lemmas)
    )
    kinds = [
        key[-2:] + "=" * (key == lemma)
        for key, lemma in zip(target.vocabulary.keys, target.lemmas, strict=True)
    ]
    _, kind = np.unique(kinds, return_inverse=True)
    linked = links.column_totals + 1
    usual = (np.bincount(kind, marked / linked) + 0.3) / (np.bincount(kind, links.column_totals / linked) + 1)
    shares: Floats = ((marked + usual[kind]) / linked).astype(np.float32)
    return shares


def form_columns(table: Candidates, texts: AlignedTexts, agreement: Agreement, inflected: Floats) -> Columns:
    """Whether a candidate's words agree with each other, and with the query in number."""
    text, rows = texts.target, texts.target.vocabulary.rows
    values = np.full((len(table), 4), np.nan, np.float32)
    for row, target in enumerate(table.targets if text.spaced else ()):
        if shares := [inflected.item(rows[word]) for word in target.split(" ") if word in rows]:
            values[row, :3] = shares[0], shares[-1], max(shares)
        if " " in target:
            values[row, 3] = agreement.score(target, text)
    lasts = [query.rpartition(" ")[2] for query in table.queries]
    sign = np.array([1 if texts.source.lemma(word) != word else -1 for word in lasts])[table.owner]
    first, last, most = (values[:, :3].T - 0.5) * sign
    return {"number_start": first, "number_end": last, "number": most, "agreement": values[:, 3]}


def _plain(term: str, lemma: str) -> tuple[float, bool, bool]:
    """The share of its words that are in their dictionary form, and whether the first and the last are."""
    words, bases = term.split(" "), lemma.split(" ")
    return sum(word in bases for word in words) / len(words), words[0] == bases[0], words[-1] == bases[-1]
