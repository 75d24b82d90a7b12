"""Two fits with the encoder after the German half of the manuals has changed.

    OMP_NUM_THREADS=1 python benchmarks/changed_texts.py --data DIR --cache DIR

First a document is added: a fiftieth of each text. Then the paragraphs go that have a translation of every
third dev term, and those terms are asked. Only terms that are rare in the target text are taken out, so
that most of it stays.
"""

import lzma
import tempfile
from pathlib import Path
from statistics import fmean

from jobs import Job, arguments
from speed_setup import race

import rarelex
from rarelex.jobs.fitting.summary import RECOMMENDED_ENCODER

RARE = 30


def fit(folder, texts, seeds):
    paths = folder / "source.txt", folder / "target.txt"
    for path, paragraphs in zip(paths, texts, strict=True):
        path.write_text("\n".join(paragraphs), encoding="utf-8")
    return rarelex.fit(*paths, text=True, seeds=seeds, encoder=RECOMMENDED_ENCODER, out=folder / "model")


def confidence(model, terms):
    firsts = [found[0].confidence if found else 0 for found in model.translate(terms, k=1).values()]
    return f"{fmean(firsts):.0%} on average, and over a half for {fmean(c > 0.5 for c in firsts):.0%}"


def measure(job, folder):
    source, target = (lzma.decompress(side.read_bytes()).decode().splitlines() for side in job.sides)
    seeds, shorter = job.pairs("seeds"), [text[len(text) // 50 :] for text in (source, target)]
    first, again = race(
        lambda: fit(folder, shorter, seeds), lambda: fit(folder, (source, target), seeds), rounds=1
    )
    print(f"First fit {first:.0f} CPU s; with a document added {again:.0f}: {again / first:.2f}")

    lowered = [paragraph.lower() for paragraph in target]
    places = {
        term: {at for at, paragraph in enumerate(lowered) if any(answer in paragraph for answer in answers)}
        for term, answers in list(job.pairs("dev").answers.items())[::3]
    }
    terms = [term for term, found in places.items() if len(found) <= RARE]
    print(f"Confidence for {len(terms)} terms:", confidence(rarelex.Translator.load(folder / "model"), terms))
    gone = set().union(*map(places.get, terms))
    model = fit(folder, (source, [p for at, p in enumerate(target) if at not in gone]), seeds)
    print("With their translations removed:", confidence(model, terms))


def main():
    given = arguments(__doc__).parse_args()
    with tempfile.TemporaryDirectory(dir=given.cache) as scratch:
        measure(Job("halves/de", given.data, None, given.cache), Path(scratch))


if __name__ == "__main__":
    main()
