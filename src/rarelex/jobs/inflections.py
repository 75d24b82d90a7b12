"""Wrong answers that are only the wrong form of a right one."""

from collections.abc import Sequence
from dataclasses import replace

from rarelex.core import Vocabulary
from rarelex.evaluation import Record
from rarelex.language import Language
from rarelex.language.endings import lemmas_of


def with_inflections(records: Sequence[Record], language: Language) -> list[Record]:
    """The records with `other_form` filled in, by the target's `language`."""
    terms = [term for record in records for term in (*record.answers[:1], *record.gold)]
    words = list(dict.fromkeys(word for term in terms for word in term.split()))
    lemma = dict(zip(words, lemmas_of(Vocabulary(words), language), strict=True))

    def is_other_form(record: Record) -> bool:
        first, *gold = ([lemma[word] for word in term.split()] for term in (record.answers[0], *record.gold))
        return first in gold

    return [
        replace(record, other_form=True)
        if record.answers and not record.right and is_other_form(record)
        else record
        for record in records
    ]
