"""Term extraction against ACTER's annotators, beside a keyness baseline.

    python benchmarks/terms.py --data DATA [--cache FOLDER] [--encoder NAME] [--train]

DATA holds DOMAIN/xx.txt.xz and DOMAIN/xx.terms.txt. Each domain is scored with weights from the other.
Prints P@500 / the commonest 50 found / F1.
--train also writes the weights that ship, from both.
"""

import argparse
import json
import math
import warnings
from collections import Counter
from dataclasses import replace
from itertools import islice
from pathlib import Path

import numpy as np
from scipy.optimize import minimize

import rarelex
from rarelex.encoding import Encoder
from rarelex.formats.texts.files import read_paragraphs
from rarelex.language import Language
from rarelex.language.indexing import index_text
from rarelex.terms import importance
from rarelex.terms.listing import Term, TermList
from rarelex.terms.meaning import ENCODED, by_meaning
from rarelex.terms.runs import find_runs
from rarelex.terms.signs import find_signs
from rarelex.terms.words import Words

DOMAINS, CODES = ("wind", "corruption"), ("en", "fr", "nl")
RIDGE = 20


class Annotated:
    def __init__(self, folder, code):
        self.folder, self.name, self.language = folder, f"{folder.name} {code}", Language(code)
        self.corpus = index_text(read_paragraphs(folder / f"{code}.txt.xz"), self.language)
        lines = (folder / f"{code}.terms.txt").read_text(encoding="utf-8").splitlines()
        self.gold = {self.language.fold(line.strip()) for line in lines}
        counts = {term: self.count(term) for term in sorted(self.gold)}
        self.commonest = sorted(counts, key=lambda term: -counts[term])[:50]

    def count(self, term):
        return int(self.corpus.repeats_at(self.corpus.occurrences(term)).sum())

    def examples(self):
        """For each length: the candidates' signs, and whether one of each candidate's forms is a term."""
        words = Words.of(self.corpus)
        runs = find_runs(self.corpus, words)
        for own, signs in zip(runs, find_signs(self.corpus, words, runs), strict=True):
            listed = [self.corpus.key_at(start, start + own.length) in self.gold for start in own.starts]
            yield "word" if own.length == 1 else "phrase", signs, np.bincount(own.owners, listed) > 0

    def forms(self, term):
        return {self.language.fold(form) for form in (term.term, *term.forms)}

    def precision(self, terms):
        return 100 * np.mean([bool(self.forms(term) & self.gold) for term in terms])

    def scores(self, terms):
        """P@500, the commonest 50 found, and F1 at as many rows as there are terms."""
        shown, rows = set().union(*map(self.forms, terms[:500])), terms[: len(self.gold)]
        precision = self.precision(rows)
        recall = 100 * len(self.gold & set().union(*map(self.forms, rows))) / len(self.gold)
        found = len(shown.intersection(self.commonest))
        f1 = 2 * precision * recall / (precision + recall)
        return f"{self.precision(terms[:500]):.1f} / {found} / {f1:.1f}"


def baseline(text):
    """Runs of one to three words with no very common word at an end, by count times log ratio."""
    corpus, zipf, counts = text.corpus, text.language.zipf, Counter()
    for index in range(len(corpus)):
        words = corpus.vocabulary.keys_at(corpus.tokens[corpus.bounds[index] : corpus.bounds[index + 1]])
        for run in (words[at : at + n] for n in (1, 2, 3) for at in range(len(words) - n + 1)):
            if all(word[0].isalpha() for word in run) and all(
                len(w) > 2 and zipf(w) < 5.6 for w in (run[0], run[-1])
            ):
                counts[tuple(run)] += int(corpus.repeats[index])

    total = int(corpus.counts.sum())

    def keyness(run):
        expected = total * math.prod(10 ** (max(zipf(word), 1) - 9) for word in run)
        return counts[run] * math.log(counts[run] / expected)

    return [Term(" ".join(run), counts[run], 0) for run in sorted(counts, key=keyness, reverse=True)]


def train(texts):
    examples = [example for text in texts for example in text.examples()]
    return {kind: regression([(s, y) for k, s, y in examples if k == kind]) for kind in ("word", "phrase")}


def regression(examples):
    signs = np.vstack([np.column_stack(list(signs.values())) for signs, _ in examples])
    labels, scale = np.concatenate([labels for _, labels in examples]), np.maximum(signs.std(axis=0), 1e-6)
    table = np.column_stack([signs / scale, np.ones(len(signs))])
    ridge = np.append(np.full(len(scale), RIDGE), 0)

    def loss(weights):
        logits = table @ weights
        slope = table.T @ (1 / (1 + np.exp(-logits)) - labels) + 2 * ridge * weights
        return (np.logaddexp(0, logits) - labels * logits).sum() + ridge @ weights**2, slope

    weights = minimize(loss, np.zeros(table.shape[1]), jac=True, method="L-BFGS-B").x / np.append(scale, 1)
    return dict(zip([*examples[0][0], "bias"], weights.round(3).tolist(), strict=True))


def model(text, weights, cache):
    """Fitted with no seeds, to French or else to English. Its terms are scored again with `weights`."""
    code = text.language.code
    folder = cache / f"terms-{text.folder.name}-{code}"
    if not (folder / "rarelex.json").exists():
        sides = (text.folder / f"{side}.txt.xz" for side in (code, "fr" if code == "en" else "en"))
        rarelex.fit(*sides, text=True, out=folder)
    fitted = rarelex.Translator.load(folder)
    texts = replace(fitted.texts, source=importance.with_terms(fitted.texts.source, weights))
    return replace(fitted, pair=replace(fitted.pair, texts=texts))


def across_domains(texts):
    """Each text, with weights from the other domain's."""
    for domain, other in (DOMAINS, DOMAINS[::-1]):
        weights = train(texts[other])
        yield from ((text, weights) for text in texts[domain])


def read_texts(data):
    return {domain: [Annotated(data / domain, code) for code in CODES] for domain in DOMAINS}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--cache", type=Path, help="also score mine in English, and keep its models here")
    parser.add_argument("--encoder")
    parser.add_argument("--train", action="store_true")
    options = parser.parse_args()
    warnings.simplefilter("ignore", rarelex.RarelexWarning)
    texts = read_texts(options.data)
    for text, weights in across_domains(texts):
        terms = list(islice(TermList(importance.with_terms(text.corpus, weights)).ranked(), ENCODED))
        lists = {"baseline": baseline(text), "terms": terms}
        if options.encoder:
            lists["encoder"] = by_meaning(terms, Encoder.open(options.encoder).embed([t.term for t in terms]))
        if options.cache and text.language.code == "en":
            lists["mine"] = rarelex.mine(model(text, weights, options.cache), top=len(text.gold))
        for name, rows in lists.items():
            print(text.name, name, text.scores(rows), sep="\t", flush=True)
    if options.train:
        weights = train(text for group in texts.values() for text in group)
        Path(importance.__file__).with_name("weights.json").write_text(json.dumps(weights, indent=1) + "\n")


if __name__ == "__main__":
    main()
