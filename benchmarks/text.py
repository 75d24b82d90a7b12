"""`fit --text` on the software corpora: accuracy, time and memory. docs/glossary.md has the results.

    python benchmarks/text.py --data DIR --cache DIR [STEP ...]

Trained vectors stay in the cache, as they do after an interrupted `fit`, so each text is trained only once.
The time of a whole fit is that of training both texts plus that of the command.
"""

import argparse
import json
import os
import resource
import shutil
import subprocess
import sys
import time
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from pathlib import Path
from unittest.mock import patch

import numpy as np

import rarelex
from rarelex.alignment.learning import learn_context
from rarelex.core import Dictionary, Review
from rarelex.formats.terms.dictionaries import read_dictionary
from rarelex.formats.texts.files import read_paragraphs
from rarelex.jobs.evaluate import score
from rarelex.jobs.fitting.texts import kept_or_trained, read_corpus
from rarelex.jobs.review import relearn
from rarelex.language.indexing import index_text
from rarelex.training.vectors import KINDS, Training

PAIRS = {"de": ("en", "de"), "ru": ("en", "ru"), "unrelated": ("en.unrelated", "de")}
# Other ways to train, each with the number of tokens that its epochs add up to.
SETTINGS = {
    "half-epochs": (Training(), 15e6),
    "double-epochs": (Training(), 60e6),
    "cbow": (Training("fasttext-cbow"), 30e6),
    "word2vec": (Training("word2vec-skipgram"), 30e6),
}
STEPS = [
    "trainers:en",
    *(f"yardstick:{text}" for text in ("en", "de")),
    *(f"train:{text}" for text in ("en", "de", "ru", "en.unrelated")),
    *(f"fit:{pair}" for pair in PAIRS),
    *(f"vectors_only:{pair}" for pair in PAIRS),
    *(f"test:{pair}" for pair in ("de", "ru")),
    *(f"setting:{name}" for name in SETTINGS),
    "review:de",
    "context_alone:ru",
]
CORES = os.cpu_count()


def timed(work, *arguments, **settings):
    started = time.monotonic()
    work(*arguments, **settings)
    return round(time.monotonic() - started, 1)


@dataclass
class Benchmark:
    data: Path
    cache: Path

    def trainers(self, name):
        """Seconds for fastText's bindings and for gensim, on one slice with the same settings."""
        import fasttext
        from gensim.models import FastText, Word2Vec

        path = self._tokenised(index_text(islice(read_paragraphs(self._text(name)), 25_000)))
        seconds = {}
        for kind in KINDS:
            family, objective = kind.split("-")
            model, buckets = (FastText, {"bucket": 100_000}) if family == "fasttext" else (Word2Vec, {})
            ours = {"minCount": 3, "epoch": 2, "thread": CORES, "verbose": 0} | (buckets or {"maxn": 0})
            theirs = {"sg": objective == "skipgram", "min_count": 3, "epochs": 2, "workers": CORES}
            seconds[kind] = {
                "bindings": timed(fasttext.train_unsupervised, path, objective, **ours),
                "gensim": timed(model, corpus_file=path, sample=1e-4, **theirs, **buckets),
            }
        return seconds

    def yardstick(self, name):
        """Seconds for fastText with its defaults: its start, found by sampling no word, and five epochs."""
        import fasttext

        path = self._tokenised(read_corpus(self._text(name)))
        epoch = partial(timed, fasttext.train_unsupervised, path, epoch=1, thread=CORES, verbose=0)
        start = epoch(t=1e-30)
        return round(start + 5 * (epoch() - start), 1)

    def train(self, name):
        seconds = timed(self._vectors, read_corpus(self._text(name)))
        return {
            "seconds": seconds,
            "trainer GB": resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1e6,
        }

    def fit(self, pair):
        """The command, given its vectors. The figure for dev is cross-validated."""
        (source, target), model, dev = PAIRS[pair], self.cache / pair, self.cache / "dev.tsv"
        dev.write_text("".join(f"{s}\t{t}\n" for s, t in self._dev(target)), encoding="utf-8")
        shutil.copytree(self.cache / "spaces", f"{model}.spaces", dirs_exist_ok=True)
        command = [sys.executable, "-m", "rarelex", "fit", "--text", self._text(source), self._text(target)]
        command += ["--seeds", self._seeds(target), "--dev", dev, "--out", model]
        started = time.monotonic()
        _, status, usage = os.wait4(subprocess.Popen(command).pid, 0)
        if status:
            sys.exit("The fit failed.")
        spent = {"seconds": round(time.monotonic() - started), "GB": usage.ru_maxrss / 1e6}
        return spent | {"dev": rarelex.Translator.load(model).info["calibration"]}

    def vectors_only(self, pair):
        """The same vectors with no context proposer."""
        vectors = (self._vectors(read_corpus(self._text(name))) for name in PAIRS[pair])
        target = PAIRS[pair][1]
        return rarelex.fit(*vectors, seeds=self._seeds(target), dev=self._dev(target)).info["calibration"]

    def setting(self, name):
        """As `fit:unrelated`, where the vectors matter most. The seconds include the training."""
        (training, tokens), texts = SETTINGS[name], map(self._text, PAIRS["unrelated"])
        with (
            patch("rarelex.jobs.fitting.texts.Training", return_value=training),
            patch("rarelex.training.vectors._TOKENS_TO_SEE", tokens),
        ):
            started = time.monotonic()
            model = rarelex.fit(*texts, text=True, seeds=self._seeds("de"), dev=self._dev("de"))
        return {"seconds": round(time.monotonic() - started), "dev": model.info["calibration"]}

    def test(self, pair):
        translator, figures = rarelex.Translator.load(self.cache / pair), {}
        for file, gold in self._tests(pair).items():
            result = score(translator, gold)
            bands = {"all": result.scores, **result.bands}
            figures[file] = {name: f"{s.p_at_1.value:.1%} of {s.words}" for name, s in bands.items()}
            figures[file]["calibration error"] = round(result.calibration.error, 3)
        return figures

    def review(self, pair):
        """Test P@1 with fixed weights, with a ranker from the seeds alone, and after a review of 300 rows.

        The reviewer is the dev gold: it accepts a right row, and corrects a wrong one.
        """
        full, dev = rarelex.Translator.load(self.cache / pair), self._dev(pair)

        def taught(**lessons):
            bare = replace(full.lessons, dev=Dictionary(), **lessons)
            model = replace(full, lessons=bare, dictionary=full.dictionary.without(dev.answers))
            return relearn(model, Review(Dictionary(), Dictionary()))

        before, terms = taught(), np.random.default_rng(0).permutation(list(dev.answers))[:300].tolist()
        offered = Dictionary.of((term, found[0].target) for term, found in before.translate(terms).items())
        wrong = offered.minus(dev)
        fixed = Dictionary.of((s, max(dev.answers[s], key=full.context.target.count)) for s, _ in wrong)
        models = {"fixed weights": taught(held_out=Dictionary()), "seeds alone": before}
        models["reviewed"] = relearn(before, Review(offered.minus(wrong) + fixed, wrong))
        return {
            name: [round(score(model, gold).scores.p_at_1.value, 3) for gold in self._tests(pair).values()]
            for name, model in models.items()
        }

    def context_alone(self, pair):
        """Test P@1 of the context proposer's own first offer, with the seeds and with none."""
        seeded = rarelex.Translator.load(self.cache / pair).context
        gold = self._tests(pair)[f"en-{pair}.test.tsv"].answers
        return {
            name: np.mean(
                [next(iter(offers), "") in gold[word] for word, offers in zip(gold, found, strict=True)]
            )
            for name, context in {
                "seeds": seeded,
                "none": learn_context(seeded.source, seeded.target, Dictionary()),
            }.items()
            for found in [context.consult(list(gold)).offers]
        }

    def _tests(self, language):
        paths = sorted((self.data / "software").glob(f"en-{language}.*test.tsv"))
        return {path.name: read_dictionary(path) for path in paths}

    def _text(self, name):
        return self.data / "software" / f"{name}.txt.xz"

    def _seeds(self, language):
        return self.data / "muse" / f"en-{language}.0-5000.txt"

    def _dev(self, language):
        """The words, and for German the phrases too."""
        paths = sorted((self.data / "software").glob(f"en-{language}.*dev.tsv"))
        return sum(map(read_dictionary, paths), Dictionary())

    def _vectors(self, corpus):
        return kept_or_trained(corpus, Training(), self.cache / "spaces", "Training")

    def _tokenised(self, corpus):
        spelt = np.array([f"{key} " for key in corpus.vocabulary.keys], dtype=object)
        spelt[~corpus.is_word] = ""
        lines = map("".join, np.split(spelt[corpus.tokens], corpus.bounds[1:-1]))
        (self.cache / "tokens.txt").write_text("\n".join(lines), encoding="utf-8")
        return str(self.cache / "tokens.txt")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--cache", type=Path, required=True, help="empty it to time training again")
    parser.add_argument("steps", nargs="*", default=STEPS, metavar="STEP", help=" ".join(STEPS))
    arguments = parser.parse_args()
    arguments.cache.mkdir(parents=True, exist_ok=True)
    benchmark = Benchmark(arguments.data, arguments.cache)
    for step in arguments.steps:
        method, name = step.split(":")
        print(step, json.dumps(getattr(benchmark, method)(name), ensure_ascii=False), flush=True)


if __name__ == "__main__":
    main()
