"""From a translation memory with no seeds: rarelex, a Dice count and eflomal's links, as a Markdown table.

    pip install eflomal
    python benchmarks/translation_memory.py /usr/share/locale/de

The memory is a TMX of the language's gettext catalogues. Its messages of one to three words are held out,
and each system must translate them from the longer ones. The word aligners get the same sentences and
tokens, and their links are read in the same way, so their rows also compare our aligner with eflomal.
"""

import argparse
import os
import re
import tempfile
import warnings
import zlib
from collections import Counter, defaultdict
from pathlib import Path
from xml.sax.saxutils import escape

import eflomal
import numpy as np
import polib

import rarelex
from rarelex.alignment import learning, readout
from rarelex.alignment.aligner import Aligner
from rarelex.alignment.pieces import Pieces
from rarelex.core import Dictionary
from rarelex.formats.bilingual.cleaning import cleaned
from rarelex.jobs.fitting.texts import read_corpora

LONGEST = 3
FEWEST_OCCURRENCES = 2
PLAIN = re.compile(r"[^\W\d_]{2,}([ -][^\W\d_]+)*")


def checksum(text):
    return zlib.crc32(text.encode())


def words(corpus, sentence):
    return corpus.vocabulary.keys_at(corpus.tokens[corpus.bounds[sentence] : corpus.bounds[sentence + 1]])


def timed(work, *arguments):
    """Also gives the CPU seconds, with those of child processes."""
    before = sum(os.times()[:4])
    return work(*arguments), sum(os.times()[:4]) - before


def ngrams(tokens):
    stretches = ((at, at + size) for size in range(1, LONGEST + 1) for at in range(len(tokens) - size + 1))
    return {" ".join(tokens[start:stop]): range(start, stop) for start, stop in stretches}


def split(locale, size):
    """The longer messages as they are, and the short ones with their translations."""
    files = [file for file in sorted(locale.glob("LC_MESSAGES/*.mo")) if not file.name.startswith("iso_")]
    messages = {(entry.msgid, entry.msgstr) for file in files for entry in polib.mofile(file) if entry.msgstr}
    longer, short = [], defaultdict(set)
    for pair in sorted(messages, key=lambda pair: (checksum(pair[0]), pair)):
        source, target = (cleaned(*sides, "_&").lower().strip(" .:…") for sides in (pair, pair[::-1]))
        if len(re.findall(r"\w+", source)) > LONGEST:
            longer.append(pair)
        elif PLAIN.fullmatch(source) and PLAIN.fullmatch(target):
            short[source].add(target)
    return longer[:size], short


def write_tmx(path, pairs, language):
    def variant(tag, text):
        shown = escape(re.sub(r"[\x00-\x1f]", " ", text))
        return f'<tuv xml:lang="{tag}"><seg>{shown}</seg></tuv>'

    units = "\n".join(
        f"<tu>{variant('en', source)}{variant(language, target)}</tu>" for source, target in pairs
    )
    path.write_text(f'<tmx version="1.4"><header srclang="en"/><body>{units}</body></tmx>', encoding="utf-8")


def by_dice(places, targets):
    """The target n-gram that best shares the term's segments. Of equals, the one of the term's length."""
    totals = Counter(ngram for target in targets for ngram in target)
    for term, found in places.items():
        shared = Counter(ngram for at in found for ngram in targets[at] if PLAIN.fullmatch(ngram))
        scores = {
            ngram: (count / (len(found) + totals[ngram]), -abs(len(ngram) - len(term)))
            for ngram, count in shared.items()
        }
        yield term, max(scores, key=scores.get, default="")


def eflomal_links(segments, folder):
    sides = ([" ".join(tokens) for tokens in side] for side in zip(*segments, strict=True))
    files = [folder / "forward", folder / "reverse"]
    eflomal.Aligner().align(*sides, links_filename_fwd=str(files[0]), links_filename_rev=str(files[1]))
    forward, reverse = (
        [
            {tuple(map(int, link.split("-"))) for link in line.split()}
            for line in file.read_text().splitlines()
        ]
        for file in files
    )
    both = {"intersection": set.intersection, "union": set.union}
    return {"forward": forward, "reverse": reverse} | {
        n: list(map(f, forward, reverse)) for n, f in both.items()
    }


def own_links(corpora, given):
    """The word aligner alone, as `fit` starts it on a bilingual file."""
    pieces = [Pieces.of(corpus) for corpus in corpora]
    aligner = Aligner.of(*pieces, learning._known(*pieces, Dictionary()))
    lexicon = aligner.known
    for _ in range(learning._GIVEN_ROUNDS + 2):
        lexicon = aligner.learn(aligner.link(given.pairs, lexicon), given.trust)
    linked = aligner.link(given.pairs, lexicon)
    firm = linked.chance >= readout._FIRM_LINK
    columns = [linked.pair[firm]]
    for side, places, sentences in zip(pieces, (linked.left, linked.right), given.pairs.T, strict=True):
        columns.append(side.locate(places[firm])[0] - side.corpus.bounds[sentences[columns[0]]])
    links = [set() for _ in given.pairs]
    for pair, ours, theirs in np.transpose(columns).tolist():
        links[pair].add((ours, theirs))
    return links


def by_links(places, segments, links):
    """The stretch of the target to which the term is most often linked."""
    for term, found in places.items():
        stretches = Counter()
        for at, place in found.items():
            if linked := [theirs for ours, theirs in links[at] if ours in place]:
                stretches[" ".join(segments[at][1][min(linked) : max(linked) + 1])] += 1
        yield term, next((stretch for stretch, _ in stretches.most_common() if PLAIN.fullmatch(stretch)), "")


def row(name, answers, gold, seconds=None):
    right = {term: answer.lower() in gold[term] for term, answer in answers}
    groups = [
        list(gold),
        *([term for term in gold if (" " in term) == is_phrase] for is_phrase in (False, True)),
    ]
    cells = (f"{100 * sum(map(right.get, group)) / len(group):.1f} of {len(group)}" for group in groups)
    print("|", name, "|", " | ".join(cells), "|", f"{seconds:.1f}" if seconds else "", "|", flush=True)


def held_out(short, segments, half):
    """The short messages that the memory can teach, with their translations and their places in it."""
    places, attested = defaultdict(dict), {ngram for _, target in segments for ngram in ngrams(target)}
    for at, (source, _) in enumerate(segments):
        for ngram, place in ngrams(source).items():
            places[ngram][at] = place
    gold = {
        term: answers
        for term, answers in short.items()
        if len(places[term]) >= FEWEST_OCCURRENCES and answers & attested and term not in answers
        if checksum(term) % 2 == ("dev", "test").index(half)
    }
    return gold, {term: places[term] for term in gold}


def main(folder, locale, size, half):
    longer, short = split(locale, size)
    write_tmx(path := folder / "memory.tmx", longer, locale.name)
    corpora, given = read_corpora(path, None)
    segments = [tuple(map(words, corpora, pair)) for pair in given.pairs]
    gold, places = held_out(short, segments, half)
    print(f"{len(segments):,} sentences, {sum(len(source) for source, _ in segments):,} English tokens\n")
    print("| P@1 | All | Words | Phrases | CPU seconds |\n|---|---|---|---|---|")
    row("Dice", by_dice(places, [ngrams(target) for _, target in segments]), gold)
    directions, seconds = timed(eflomal_links, segments, folder)
    for name, links in directions.items():
        row(f"eflomal's links, {name}", by_links(places, segments, links), gold, seconds)
    model, fitting = timed(lambda: rarelex.fit(path, text=True))  # First, so that the kernels are compiled.
    links, seconds = timed(own_links, corpora, given)
    row("rarelex's links", by_links(places, segments, links), gold, seconds)
    found = model.translate(list(gold))
    row("rarelex", ((term, found[term][0].target if found[term] else "") for term in gold), gold, fitting)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("locale", type=Path)
    parser.add_argument("--size", type=int, default=20_000, help="messages in the memory")
    parser.add_argument("--half", choices=["dev", "test"], default="test", help="of the held-out messages")
    warnings.simplefilter("ignore", rarelex.RarelexWarning)
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch), **vars(parser.parse_args()))
