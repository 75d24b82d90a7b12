"""What `fit` tells its user: what it found, what accuracy to expect, and what would help most."""

from statistics import fmean

import numpy as np

from rarelex.alignment.expressions import COUNT
from rarelex.alignment.texts import TRANSLATED_ENOUGH
from rarelex.jobs.fitting.verdict import verdict
from rarelex.translator import Translator

RECOMMENDED_ENCODER = "sentence-transformers/LaBSE"
_ASKED = 200
_CENTRAL, _TOKENS_A_TERM = 2000, 200
_FREQUENT = 5000
_GOOD = 0.6


def summary(translator: Translator) -> str:
    source, target = translator.languages
    lines = [
        f"From {source.name} to {target.name}: "
        f"{len(translator.source):,} source and {len(translator.target):,} target words."
    ]
    if translator.texts and translator.texts.phrases:
        ours, theirs = translator.texts.phrases.translated
        lines.append(
            f"Sentences that translate each other were found for {ours:.0%} of the source text "
            f"and {theirs:.0%} of the target text."
        )
    else:
        lines += _mappings(translator)
    if (basis := translator.info["calibration"]) and (expected := expected_accuracy(translator)) is not None:
        asked = "the source text's main terms" if translator.texts else "the rarer source words"
        lines += [
            _calibration(basis),
            f"Expect the first answer to be right for about {expected:.0%} of {asked}, by its confidence.",
        ]
        lines.append(f"What would help most: {_advice(translator, expected)}")
    if translator.texts and len(translator.texts.source):
        lines.append("The model holds the sentences of both texts. --no-keep-text saves it without them.")
    return "\n".join(lines)


def expected_accuracy(translator: Translator) -> float | None:
    """The mean confidence in the first answers for an even sample of the words that a user would ask."""
    if (texts := translator.texts) and texts.phrases:
        listed = texts.phrases.source
        count = min(_CENTRAL, max(_ASKED, listed.pooled[:, COUNT].sum() // _TOKENS_A_TERM))
        words = listed.forms.keys_at(listed.bounds[listed.likeliest(count)])
    else:  # By Zipf's law, even steps in the logarithm of the rank cover equal shares of a text.
        last = len(translator.source) - 1
        ranks = np.geomspace(max(min(_FREQUENT, last // 2), 1), max(last, 1), _ASKED)
        words = translator.source.keys_at(np.minimum(ranks.astype(int), last))
    words = [word for word in words if word not in translator.dictionary.answers]
    answers = translator.translate(words[:: 1 + len(words) // (_ASKED + 1)], k=1).values()
    return fmean(found[0].confidence or 0 if found else 0 for found in answers) if answers else None


def _mappings(translator: Translator) -> list[str]:
    lines = []
    for number, facts in enumerate(translator.info["alignments"], 1):
        if len(translator.spaces) > 1:
            lines.append(f"Pair {number} of the spaces:")
        method = f"{translator.settings.mapping} mapping, {facts['retrieval']} retrieval"
        lines += [f"Started from {facts['start']} ({facts['pairs']:,} pairs); {method}.", verdict(facts)]
    return lines


def _calibration(basis: dict[str, object]) -> str:
    if basis["on"] == "benchmarks":
        return "Confidence is calibrated on the benchmarks that rarelex was trained on."
    return (
        f"Confidence is calibrated on {basis['words']:,} words from the {basis['on']}, "
        f"of which {basis['p_at_1']:.0%} came out right."
    )


def _advice(translator: Translator, expected: float) -> str:
    texts, is_encoded = translator.texts, translator.pair.encoded is not None
    if not texts or not texts.phrases:
        if not translator.pair.space.worked or not translator.supervision.seeds:
            return "--seeds, with a few thousand pairs of common words."
        if translator.info["calibration"]["on"] == "benchmarks":
            return "--dev, with a few hundred pairs like the words that you will ask."
        return "vectors from more text of your field, with --space."
    if max(texts.phrases.translated) < TRANSLATED_ENOUGH or expected < _GOOD:
        if not is_encoded:
            return f"--encoder {RECOMMENDED_ENCODER}, as the texts alone show too little."
        return "any documents that translate each other, or more target text on the same subject."
    return "a review of the first rows, in `rarelex serve`. The model learns from each verdict."
