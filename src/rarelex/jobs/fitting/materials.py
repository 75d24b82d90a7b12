"""The default preset's proposers."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from rarelex import proposers as parts
from rarelex.core import Dictionary, Proposer


@dataclass(frozen=True)
class Materials:
    """All that the proposers need besides the user's pairs. `fixed` are proposers that are fitted already."""

    spaces: Sequence[parts.Space]
    fixed: Sequence[Proposer]
    mined: Dictionary
    joints: parts.Joints
    letters: parts.Ngrams

    @classmethod
    def gather(
        cls, spaces: Sequence[parts.Space], mined: Dictionary, fixed: Sequence[Proposer]
    ) -> "Materials":
        target = _main(spaces).target.vocabulary
        return cls(spaces, fixed, mined, parts.Joints.fit(target), parts.letter_model(target))

    def proposers(self, known: Dictionary) -> tuple[Proposer, ...]:
        """The proposers, with their rules learned from `known` and the mined pairs."""
        answers = self.mined.answers | known.answers
        pairs = [(source, target) for source, targets in answers.items() for target in targets]
        main = _main(self.spaces)
        transducer, target = parts.Transducer.fit(pairs), main.target.vocabulary
        lexicon = parts.Lexicon(main, known, transducer)
        return (
            *self.fixed,
            *map(parts.Vectors, self.spaces),
            parts.Spelling(transducer, target),
            parts.Compounds(lexicon, self.joints),
            parts.Relatives(lexicon, parts.Affixes.fit(answers)),
            parts.Shapes(self.letters, parts.Endings.fit(pairs), target),
        )

    def hiding(self, sources: Collection[str], targets: Collection[str]) -> "Materials":
        """As if these words were in no vocabulary."""
        spaces = [space.hiding(sources, targets) for space in self.spaces]
        return replace(self, spaces=spaces, mined=self.mined.without(set(sources)))


def _main(spaces: Sequence[parts.Space]) -> parts.Space:
    """The space that translates parts and relatives: the first whose alignment worked."""
    return next((space for space in spaces if space.worked), spaces[0])
