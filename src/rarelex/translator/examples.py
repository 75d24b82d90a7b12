"""What a ranker learns from: the candidates for words that neither the alignment nor the proposers saw."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from rarelex.core import Candidates, Dictionary, Supervision, progress
from rarelex.engine.threads import in_parallel
from rarelex.proposers.pool import fit_proposers, pool
from rarelex.proposers.proposer import LanguagePair, Proposer
from rarelex.ranking.ranker import Examples, right_rows

FOLDS = 2
_MOST_EXAMPLES = 6000
_UNSEEN_SHARE, _ENOUGH_UNSEEN = 0.25, 350


def held_out_examples(
    kinds: Iterable[type[Proposer]], pair: LanguagePair, supervision: Supervision
) -> Examples:
    """Each fold of the unseen words is translated by proposers that learned from the other folds."""
    kinds, words = list(kinds), [word for word in supervision.unseen.answers if word.strip()][:_MOST_EXAMPLES]
    sources, targets = _stand_ins(pair, supervision, words)
    if sources:
        pair = pair.hiding(sources, targets)
        supervision = replace(supervision, mined=supervision.mined.without(set(sources)))

    def translated(fold: slice) -> Candidates:
        return pool(fit_proposers(kinds, pair, supervision.forgetting(set(words[fold]))), words[fold])

    with progress("Translating the held-out words"):
        folds = [slice(start, None, FOLDS) for start in range(FOLDS)]
        table = Candidates.stacked(list(in_parallel(translated, folds)))
    typical = np.array([query in supervision.typical.answers for query in table.queries])
    return Examples(table, right_rows(table, best_answers(supervision)), typical)


def best_answers(supervision: Supervision) -> Dictionary:
    """The pairs that a ranker should put first: dev as it is, and the held-out seeds less their padding.

    Seed dictionaries made by machine list the untranslated word beside real translations, and every
    inflection. A ranker that took those for good answers would copy rare words and inflect them at random.
    """
    kept = []
    for source, targets in supervision.unseen.without(supervision.typical.answers).answers.items():
        real = [target for target in targets if target != source] or targets
        kept += [(source, target) for target in real if not {target[:-1], target[:-2]} & set(real)]
    return supervision.unseen.only(supervision.typical.answers) + Dictionary.of(kept)


def _stand_ins(
    pair: LanguagePair, supervision: Supervision, words: Sequence[str]
) -> tuple[list[str], set[str]]:
    """Seeds have vectors and many queries have none, so these held-out seeds lose theirs.

    The translations of every other one leave the target vocabulary too.
    """
    source = pair.spaces[0].source.vocabulary
    seeds = supervision.unseen.without(supervision.typical.answers).answers
    wanted = min(int(_UNSEEN_SHARE * len(words)), _ENOUGH_UNSEEN) - sum(word not in source for word in words)
    # Long words, as the rare ones are.
    longest_first = sorted((word for word in seeds if word in source), key=len, reverse=True)
    hidden = longest_first[: max(2 * wanted, 0) : 2]
    return hidden, {target for word in hidden[::2] for target in seeds[word]}
