"""The encoder against plain sentence-transformers, on the commonest phrases of a text.

    OMP_NUM_THREADS=1 python benchmarks/speed_encoder.py --data DIR [--encoder NAME] [--sample N]

Times are CPU seconds. Both embed an even sample of the 25,000 commonest sequences of one to four words of the
German half of the manuals; the time is scaled to all of them. Loading is timed apart.
"""

import argparse
import lzma
import re
import resource
from collections import Counter
from pathlib import Path

import numpy as np
from speed_setup import gigabytes, race

from rarelex.encoding import Encoder
from rarelex.formats.terms.dictionaries import read_dictionary

PHRASES = 25_000


def commonest_phrases(text: Path) -> list[str]:
    counts: Counter[str] = Counter()
    with lzma.open(text, "rt", encoding="utf-8") as lines:
        for words in (re.findall(r"[^\W\d]+", line) for line in lines):
            counts.update(" ".join(words[i : i + n]) for n in range(1, 5) for i in range(len(words) - n + 1))
    return [phrase for phrase, _ in counts.most_common(PHRASES)]


def peak() -> float:
    return gigabytes(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    arguments.add_argument("--data", type=Path, required=True, metavar="DIR")
    arguments.add_argument("--encoder", default="sentence-transformers/LaBSE")
    arguments.add_argument("--sample", type=int, default=2000)
    options = arguments.parse_args()
    phrases = commonest_phrases(options.data / "halves/de.txt.xz")[:: PHRASES // options.sample]
    encoder, before = Encoder.open(options.encoder), peak()
    print(f"loading, imports included: {race(lambda: encoder.embed(['a']), rounds=1)[0]:.1f} s")
    encoder.embed(phrases)
    print(f"peak memory: {peak():.2f} GB, from {before:.2f}")

    from sentence_transformers import SentenceTransformer

    plain = SentenceTransformer(str(encoder._folder()), device="cpu")
    embedders = encoder.embed, lambda terms: plain.encode(terms, normalize_embeddings=True)
    seconds = race(*(lambda embed=embed: embed(phrases) for embed in embedders), rounds=1)
    ours, theirs = np.array(seconds) * PHRASES / len(phrases)
    print(
        f"{PHRASES:,} phrases, from {len(phrases):,}: {ours:.0f} s against {theirs:.0f}: {ours / theirs:.2f}"
    )

    gold = read_dictionary(options.data / "halves/en-de.dev.tsv")
    queries, answers = list(gold.answers), list(dict.fromkeys(gold.targets))
    scores = [embed(queries) @ embed(answers).T for embed in embedders]
    for name, best in zip(("ours", "plain"), (each.argmax(axis=1) for each in scores), strict=True):
        right = [
            answers[row].lower() in gold.answers[query] for query, row in zip(queries, best, strict=True)
        ]
        print(f"{name}: P@1 of {len(queries)} dev terms among {len(answers)} answers: {np.mean(right):.1%}")
    print(f"cosines differ by {np.abs(scores[0] - scores[1]).mean():.4f} on average")


if __name__ == "__main__":
    main()
