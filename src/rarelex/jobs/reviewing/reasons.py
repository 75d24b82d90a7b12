"""Why the model offers a translation, in plain words."""

from rarelex.core import Translation, fold

_WORDING = {
    "context": "found in matching passages",
    "vectors": "used among similar words",
    "encoder": "close in meaning",
    "spelling": "spelt alike",
    "compounds": "its parts translate the term’s",
    "phrases": "its words translate the term’s",
    "relatives": "fits the translations of related words",
    "shapes": "has a likely form",
    "endings": "has a matching ending",
    "suggestions": "among your suggestions",
}
# These can raise the score of an invented word, but nobody has seen it used.
_FROM_USE = ("context", "vectors")
_MOST = 2
# A reason is named if it adds at least this share of what the strongest adds.
_SHARE = 0.4


def reasons(answer: Translation, agreeing: int = 0, matched: int = 0) -> list[str]:
    """`agreeing` of the `matched` sentences that translate the term use this translation."""
    said = []
    if answer.origin == "dictionary":
        said.append("in your dictionary")
    if agreeing:
        said.append(f"in {agreeing} of {matched} translated sentence{'s' * (matched > 1)}")
    if is_same := fold(answer.source) == fold(answer.target):
        said.append("same in both languages")
    sound = (reason for reason in answer.reasons if answer.attested or reason[0] not in _FROM_USE)
    strongest = sorted(sound, key=lambda reason: -reason[1])[:_MOST]
    for name, added in strongest:
        is_said = (name == "context" and agreeing) or (name == "spelling" and is_same)
        if added > 0 and added >= _SHARE * strongest[0][1] and not is_said:
            said.append(_WORDING.get(name, f"backed by {name}"))
    return said
