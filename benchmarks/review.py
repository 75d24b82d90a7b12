"""What a review of 100 rows does for the next 100, with verdicts from ACTER's annotators.

    python benchmarks/review.py --data DATA --cache FOLDER [--languages en fr nl]

DATA is as for terms.py, and each domain is scored with weights from the other. A row that the annotators
marked is accepted, and any other is "not a term". ACTER has no translations, so only the terms are judged.
"""

import argparse
import warnings
from pathlib import Path

from terms import CODES, across_domains, model, read_texts

import rarelex
from rarelex.core import Review, Ruling, Verdict

ROWS = 100


def verdict(row, text):
    if text.forms(row) & text.gold:
        return Verdict(Ruling.ACCEPTED, row.term, row.translation or row.term)
    return Verdict(Ruling.NOT_A_TERM, row.term)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--cache", type=Path, required=True, help="empty it to fit the models again")
    parser.add_argument("--languages", nargs="+", choices=CODES, default=CODES)
    options = parser.parse_args()
    warnings.simplefilter("ignore", rarelex.RarelexWarning)
    print("text", "first rows", "next, unreviewed", "next, reviewed", sep="\t")
    for text, weights in across_domains(read_texts(options.data)):
        if text.language.code in options.languages:
            fitted = model(text, weights, options.cache)
            rows = rarelex.mine(fitted, top=2 * ROWS)
            review = Review.of(verdict(row, text) for row in rows[:ROWS])
            sheets = rows[:ROWS], rows[ROWS:], rarelex.mine(fitted.reviewed(review), top=ROWS)
            print(text.name, *(f"{text.precision(sheet):.0f}" for sheet in sheets), sep="\t", flush=True)


if __name__ == "__main__":
    main()
