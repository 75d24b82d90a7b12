"""The benchmark jobs by name, and their fitted models, which a cache keeps.

A name is a set and a language, such as manuals/ru, with any of +encoder, +unseeded, +reversed, +dev
and the name of a preset. With +vectors, a job has only the vectors of its texts.
"""

import argparse
import json
import time
import warnings
from dataclasses import dataclass, replace
from pathlib import Path

import rarelex
from rarelex.core import Dictionary
from rarelex.formats.terms.dictionaries import read_dictionary
from rarelex.jobs.fitting.summary import RECOMMENDED_ENCODER
from rarelex.store.saving import encoder_folder
from rarelex.translator.presets import PRESETS

MANUALS = [f"manuals/{code}" for code in ("de", "fr", "ru", "fi", "tr", "ja", "zh")]
HALVES = [f"halves/{code}" for code in ("de", "fr", "ru", "ja")]
MEDICAL = [f"medical/{code}" for code in ("fr", "zh", "sw", "hi")]
BRAUNE = {"seeds": "train", "dev": "validation", "test": "EvalDict"}


def arguments(description):
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--vectors", type=Path, help="the folder of en.vec and de.vec")
    parser.add_argument("--cache", type=Path, required=True, help="empty it to fit the models again")
    warnings.simplefilter("ignore", rarelex.RarelexWarning)
    return parser


@dataclass(frozen=True)
class Job:
    name: str
    data: Path
    vectors: Path | None
    cache: Path

    @property
    def set(self):
        return self.name.partition("/")[0]

    @property
    def language(self):
        return self.name.partition("/")[2].partition("+")[0]

    @property
    def folder(self):
        return self.cache / self.name.replace("/", "-")

    @property
    def sides(self):
        if self.has("vectors"):
            space = self._from_text.spaces[0]
            return [
                replace(space.source, vectors=space.source_raw),
                replace(space.target, vectors=space.target_raw),
            ]
        codes = ("en", self.language)[:: -1 if self.has("reversed") else 1]
        if self.set in ("longtail", "bweeval"):
            return [self.vectors / f"{code}.vec" for code in codes]
        return [self.data / self.set / f"{code}.txt.xz" for code in codes]

    def has(self, option):
        return option in self.name.split("+")

    def pairs(self, part):
        """The "seeds", "dev" or "test" pairs, in the job's direction."""
        if self.has("vectors"):  # The matched sentences supply more words than the files have.
            linked = self._from_text.supervision.linked
            return linked.only(set(list(linked.answers)[part == "seeds" :: 2]))
        pattern = f"{self.set}/en-{self.language}.*{part}.tsv"
        if self.set == "bweeval":
            pattern = f"bweeval/{BRAUNE[part]}.*.txt"
        elif part == "seeds" and self.set in ("longtail", "software"):
            direction = f"{self.language}-en" if self.has("reversed") else f"en-{self.language}"
            return self.read(f"muse/{direction}.0-5000.txt")
        return self.read(pattern).swapped() if self.has("reversed") else self.read(pattern)

    def read(self, pattern):
        return Dictionary.joined(*map(read_dictionary, sorted(self.data.glob(pattern))))

    def model(self):
        if not (self.folder / "cost.json").exists():
            self._fit()
        return rarelex.Translator.load(self.folder)

    def cost(self):
        """CPU seconds for the fit, less the encoder's time for terms that an earlier job had embedded."""
        return json.loads((self.folder / "cost.json").read_text())

    @property
    def _from_text(self):
        return replace(self, name=self.name.partition("+")[0]).model()

    def _fit(self):
        if self.has("encoder") and not (kept := encoder_folder(self.folder)).exists():
            (shared := self.cache.resolve() / "encoder").mkdir(exist_ok=True)
            kept.symlink_to(shared)
        started = time.process_time()
        rarelex.fit(
            *self.sides,
            text=not self.has("vectors") and self.sides[0].suffix == ".xz",
            seeds=None if self.has("unseeded") else self.pairs("seeds"),
            dev=self.pairs("dev") if self.has("dev") else None,
            preset=next(filter(self.has, PRESETS), "default"),
            encoder=RECOMMENDED_ENCODER if self.has("encoder") else None,
            out=self.folder,
        )
        (self.folder / "cost.json").write_text(json.dumps(round(time.process_time() - started, 1)))
