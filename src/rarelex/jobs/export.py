"""The aligned vectors, for other tools."""

from dataclasses import replace

from rarelex.formats.outputs.atomic import atomic_folder
from rarelex.formats.vectors.files import write_vectors
from rarelex.jobs.inputs import Location, as_translator
from rarelex.translator import Translator


def export(model: Translator | Location, out: Location) -> None:
    """Write source.vec and target.vec, and source2.vec and so on for further spaces."""
    translator = as_translator(model)
    with atomic_folder(out, marker="penalty.tsv", own=r"(source|target)\d*\.vec|penalty\d*\.tsv") as scratch:
        for number, space in enumerate(translator.spaces, 1):
            suffix = str(number) if number > 1 else ""
            write_vectors(replace(space.source, subwords=None), scratch / f"source{suffix}.vec")
            write_vectors(replace(space.target, subwords=None), scratch / f"target{suffix}.vec")
            penalties = zip(space.target.vocabulary.words, space.search.penalty.tolist(), strict=True)
            with (scratch / f"penalty{suffix}.tsv").open("w", encoding="utf-8", newline="\n") as file:
                file.writelines(f"{word}\t{penalty:.6f}\n" for word, penalty in penalties)
