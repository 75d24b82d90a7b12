"""German to French through English, by two models that were exported into their common source.

    python benchmarks/bridge.py --data DIR --cache DIR

The gold joins the manuals' German and French terms, dev and test, by their English term. Only single words
count, and one without a vector is wrong. All rows rank the targets by the vectors alone.
"""

import argparse
from pathlib import Path

import numpy as np

import rarelex
from rarelex.core import Dictionary, Embeddings, unit
from rarelex.formats.terms.dictionaries import read_dictionary
from rarelex.formats.vectors.files import read_vectors
from rarelex.retrieval import fit_search


def joined(german: Dictionary, french: Dictionary) -> Dictionary:
    return Dictionary.of(
        (de, fr)
        for en, answers in german.answers.items()
        for de in answers
        for fr in french.answers.get(en, ())
    )


def show(name: str, source: Embeddings, target: Embeddings, gold: Dictionary) -> None:
    gold = Dictionary.of(pair for pair in gold if " " not in "".join(pair))
    pairs = set(map(tuple, gold.rows(source.vocabulary, target.vocabulary).tolist()))
    rows, x, y = sorted({row for row, _ in pairs}), unit(source.vectors), unit(target.vectors)
    found = fit_search("csls", x, y).best(x[rows], 10)[0].tolist()
    hits = np.array([[(row, j) in pairs for j in best] for row, best in zip(rows, found, strict=True)])
    first, ten = (100 * hits[:, :k].any(axis=1).sum() / len(gold.answers) for k in (1, 10))
    print(f"| {name} | {len(gold.answers)} | {len(rows)} | {first:.1f} | {ten:.1f} |", flush=True)


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    for folder in ("--data", "--cache"):
        arguments.add_argument(folder, type=Path, required=True, metavar="DIR")
    options = arguments.parse_args()
    manuals = options.data / "manuals"

    def pairs(code: str, *parts: str) -> Dictionary:
        return sum((read_dictionary(manuals / f"en-{code}.{part}.tsv") for part in parts), Dictionary())

    def model(source: str, target: str, seeds: Dictionary) -> rarelex.Translator:
        if not (out := options.cache / f"{source}-{target}").exists():
            texts = (manuals / f"{code}.txt.xz" for code in (source, target))
            rarelex.fit(*texts, text=True, seeds=list(seeds), out=out)
        return rarelex.Translator.load(out)

    print("| Vectors | Words | Covered | P@1 | P@10 |\n|---|---|---|---|---|")
    english, others, golds = [], [], [pairs(code, "dev", "test") for code in ("de", "fr")]
    for code, gold in zip(("de", "fr"), golds, strict=True):
        fitted, out = model("en", code, pairs(code, "seeds")), options.cache / f"{code}-into-en"
        rarelex.export(fitted, out, into="source")
        english.append(read_vectors(out / "source.vec"))
        others.append(read_vectors(out / "target.vec"))
        show(f"en to {code}, shared space", fitted.spaces[0].source, fitted.spaces[0].target, gold)
        show(f"en to {code}, in the English space", english[-1], others[-1], gold)
    print(
        "The English vectors of the two models differ by",
        np.abs(english[0].vectors - english[1].vectors).max(),
    )
    show("de to fr, through English", *others, joined(*golds))
    direct = model("de", "fr", joined(pairs("de", "seeds"), pairs("fr", "seeds"))).spaces[0]
    show("de to fr, a model of its own", direct.source, direct.target, joined(*golds))


if __name__ == "__main__":
    main()
