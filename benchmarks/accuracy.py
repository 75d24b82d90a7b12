"""P@1 of the presets on the long-tail, MUSE and Braune test sets, as a Markdown table."""

import argparse
import warnings
from functools import cache
from pathlib import Path

import rarelex
from rarelex.core import Dictionary
from rarelex.formats.terms.dictionaries import read_dictionary
from rarelex.formats.vectors.files import read_vectors

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--data", type=Path, required=True)
parser.add_argument("--vectors", type=Path, required=True)
parser.add_argument("--keep", type=Path, help="save the default long-tail model here")
parser.add_argument("--only", nargs="+", metavar="GROUP", help="default, less, presets, braune or reverse")
arguments = parser.parse_args()
warnings.simplefilter("ignore", rarelex.RarelexWarning)


@cache
def vectors(language):
    return read_vectors(arguments.vectors / f"{language}.vec")


def pairs(pattern):
    return sum(map(read_dictionary, sorted(arguments.data.glob(pattern))), Dictionary())


def fit(languages=("en", "de"), **settings):
    return rarelex.fit(*map(vectors, languages), **settings)


def row(name, model, gold):
    result = rarelex.evaluate(model, gold)
    scores, calibration = result.scores, result.calibration
    shares = [scores.p_at_5.value, scores.copy, result.subsets["copy_is_wrong"].p_at_1.value]
    cells = [name, f"{scores.words:,}", f"**{100 * scores.p_at_1.value:.1f}**"]
    cells += [
        f"{100 * scores.p_at_1.low:.1f}–{100 * scores.p_at_1.high:.1f}",
        *(f"{100 * s:.1f}" for s in shares),
    ]
    cells += (
        [f"{calibration.error:.3f}", f"{100 * calibration.surest_fifth:.1f}"] if calibration else ["", ""]
    )
    print("|", " | ".join(cells), "|", flush=True)
    return result


def default():
    model = fit(seeds=SEEDS, dev=DEV, out=arguments.keep)
    bands = row("Long tail", model, LONG_TAIL).bands
    row("MUSE en-de, the same model", model, pairs("muse/en-de.5000-6500.txt"))
    NOTES.append("By band: " + ", ".join(f"{name} {100 * s.p_at_1.value:.1f}" for name, s in bands.items()))


def less():
    row("Long tail, no `--dev`", fit(seeds=SEEDS), LONG_TAIL)
    row("Long tail, no `--seeds` or `--dev`", fit(), LONG_TAIL)


def presets():
    for preset in ("procrustes", "huang2020"):
        row(f"Long tail, `--preset {preset}`", fit(seeds=SEEDS, preset=preset), LONG_TAIL)


def braune():
    seeds, dev = pairs("bweeval/train.*.txt"), pairs("bweeval/validation.*.txt")
    model = fit(seeds=seeds, dev=dev)
    names = {
        "NEWS": "news rare",
        "CRAWL": "crawl rare",
        "RAREHIML": "medical rare",
        "GENERAL": "general frequent",
    }
    for file, name in names.items():
        row(f"Braune {name}", model, pairs(f"bweeval/EvalDict.{file}.txt").without((seeds + dev).answers))


def reverse():
    model = fit(("de", "en"), seeds=pairs("muse/de-en.0-5000.txt"), dev=DEV.swapped())
    row("Long tail reversed, de-en", model, LONG_TAIL.swapped().without(model.dictionary.answers))
    row(
        "MUSE de-en, the same model",
        model,
        pairs("muse/de-en.5000-6500.txt").without(model.dictionary.answers),
    )


SEEDS, DEV, LONG_TAIL = map(
    pairs, ["muse/en-de.0-5000.txt", "longtail/en-de.dev.tsv", "longtail/en-de.test.tsv"]
)
NOTES = []
print("| Test | Words | P@1 | 95% interval | P@5 | Copy | Where copying is wrong | ECE | Surest fifth |")
print("|---|" + "--:|" * 8)
for group in (default, less, presets, braune, reverse):
    if not arguments.only or group.__name__ in arguments.only:
        group()
print("", *NOTES, sep="\n")
