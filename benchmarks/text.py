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
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path

import numpy as np

import rarelex
from rarelex.corpus import KINDS, Training, index_text
from rarelex.data import Dictionary
from rarelex.formats import read_dictionary, read_paragraphs
from rarelex.pipeline.evaluate import score
from rarelex.pipeline.texts import kept_or_trained, read_corpus

PAIRS = {"de": ("en", "de"), "ru": ("en", "ru"), "unrelated": ("en.unrelated", "de")}
STEPS = [
    "trainers:en",
    *(f"yardstick:{text}" for text in ("en", "de")),
    *(f"train:{text}" for text in ("en", "de", "ru", "en.unrelated")),
    *(f"{step}:{pair}" for step in ("fit", "vectors_only") for pair in PAIRS),
    *(f"test:{pair}" for pair in ("de", "ru")),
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

    def test(self, pair):
        translator, figures = rarelex.Translator.load(self.cache / pair), {}
        for path in sorted((self.data / "software").glob(f"en-{pair}.*test.tsv")):
            result = score(translator, read_dictionary(path))
            bands = {"all": result.scores, **result.bands}
            figures[path.name] = {name: f"{s.p_at_1.value:.1%} of {s.words}" for name, s in bands.items()}
            figures[path.name]["calibration error"] = round(result.calibration.error, 3)
        return figures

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
