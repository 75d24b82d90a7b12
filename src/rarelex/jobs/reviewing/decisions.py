"""What the reviewer does to a row, as the termbase's verdicts."""

import unicodedata
from dataclasses import dataclass, replace

from rarelex.core import RarelexError, Ruling, Verdict, fold
from rarelex.jobs.reviewing.rows import Row

LONGEST_TERM, LONGEST_REMARK = 200, 5000
# To the termbase an empty remark means "as before".
_ERASED = " "


@dataclass(frozen=True)
class Decision:
    """`ruling` is a `Ruling`'s value. With `beside`, earlier accepted translations stay."""

    ruling: str
    translation: str = ""
    corrected: str = ""
    note: str = ""
    definition: str = ""
    beside: bool = False

    def verdicts(self, row: Row) -> list[Verdict]:
        if self.ruling not in list(Ruling):
            raise RarelexError(f"{self.ruling!r} is no verdict. The verdicts are: {', '.join(Ruling)}.")
        ruling, term = Ruling(self.ruling), as_term(self.corrected) or row.term
        if ruling == Ruling.UNDECIDED:
            note, definition = _remark(self.note, row.note), _remark(self.definition, row.definition)
            return [Verdict(ruling, row.term, note=note, definition=definition)]
        spellings = row.entry.term, *(earlier.corrects for earlier in row.verdicts)
        verdict = Verdict(ruling, term, corrects=next((s for s in spellings if s and s != term), ""))
        if ruling in (Ruling.NOT_A_TERM, Ruling.DO_NOT_TRANSLATE):
            return [verdict]
        if not (translation := as_term(self.translation)):
            raise RarelexError("There is no translation to judge. Type one first.")
        if ruling == Ruling.ACCEPTED and fold(translation) == fold(row.entry.translation):
            examples = row.entry.source_example, row.entry.target_example
            verdict = replace(verdict, source_example=examples[0], target_example=examples[1])
        earlier = [v for v in row.verdicts if self.beside and v.approves]
        return [*earlier, replace(verdict, translation=translation)]


def as_term(text: str) -> str:
    """Typed or selected text, on one line and with nothing that a glossary could not hold."""
    words = "".join(sign for sign in text if sign.isspace() or _is_text(sign)).split()
    if len(term := unicodedata.normalize("NFC", " ".join(words))) > LONGEST_TERM:
        raise RarelexError(f"That is {len(term):,} characters long. A term has at most {LONGEST_TERM}.")
    return term


def _remark(text: str, before: str) -> str:
    if len(text) > LONGEST_REMARK:
        raise RarelexError(f"That is {len(text):,} characters long. A note has at most {LONGEST_REMARK:,}.")
    kept = "".join(sign for sign in text if sign == "\n" or _is_text(sign)).strip()
    return kept or (_ERASED if before else "")


def _is_text(sign: str) -> bool:
    return unicodedata.category(sign) not in ("Cc", "Cs") and sign not in "\u00ad\u200b\ufeff\ufffe\uffff"
