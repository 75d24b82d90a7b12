"""Why the model offers a translation, in plain words."""

from rarelex.core import Translation, fold

_MATCHED, _NEARBY, _ALIKE = "found in matching passages", "used among similar words", "spelt alike"
_PARTS, _RELATED = "translates it part by part", "fits the translations of related words"
# By the name of the proposer that gave the evidence.
WORDING = {
    "context": _MATCHED,
    "phrases": _MATCHED,
    "vectors": _NEARBY,
    "neighbours": _NEARBY,
    "encoder": "close in meaning",
    "spelling": _ALIKE,
    "lookalikes": _ALIKE,
    "compounds": _PARTS,
    "literal": _PARTS,
    "relatives": _RELATED,
    "family": _RELATED,
    "shapes": "has a likely form",
    "words": "a word in general use",
    "endings": "has a matching ending",
    "suggestions": "among your suggestions",
}
_MOST = 2
# A reason is named if it adds at least this share of what the strongest adds.
_SHARE = 0.4


def reasons(answer: Translation, agreeing: int = 0, matched: int = 0) -> list[str]:
    """`agreeing` of the `matched` sentences that translate the term use this translation."""
    said, needless = [], set()
    if answer.origin == "dictionary":
        said.append("in your dictionary")
    if agreeing:
        said.append(f"in {agreeing:,} of {matched:,} translated sentence{'s' * (matched > 1)}")
        needless.add(_MATCHED)
    if fold(answer.source) == fold(answer.target):
        said.append("same in both languages")
        needless.add(_ALIKE)
    added: dict[str, float] = {}
    for name, amount in answer.reasons:
        wording = WORDING.get(name, f"backed by {name}")
        # Use can raise the score of an invented word, but nobody has seen it used.
        if answer.attested or wording not in (_MATCHED, _NEARBY):
            added[wording] = added.get(wording, 0) + amount
    strongest = sorted(added, key=added.__getitem__, reverse=True)[:_MOST]
    weighty = (wording for wording in strongest if added[wording] > max(0, _SHARE * added[strongest[0]]))
    return said + [wording for wording in weighty if wording not in needless]
