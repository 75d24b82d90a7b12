"""Two made-up languages whose spaces are rotations of each other."""

import numpy as np
from scipy.stats import ortho_group

CYRILLIC = str.maketrans("abdegiklmnoprstu", "абдегиклмнопрсту")


def words(count, seed=0):
    random = np.random.default_rng(seed)
    made = {}
    while len(made) < count:
        syllables = random.integers(2, 5)
        letters = zip(
            random.choice(list("bdgklmnprst"), syllables),
            random.choice(list("aeiou"), syllables),
            strict=True,
        )
        made["".join(consonant + vowel for consonant, vowel in letters)] = None
    return list(made)


def twins(count=600, dimension=16, noise=0.2, seed=0, cognates=False):
    """(words, vectors) for each side, and the pairs. Only the vectors tell which word translates which.

    With `cognates` the spelling tells too: a target is its source in Cyrillic, with an ending.
    """
    random = np.random.default_rng(seed)
    sources = words(count, seed)
    targets = [word.translate(CYRILLIC) + "й" for word in (sources if cognates else words(count, seed + 100))]
    vectors = random.standard_normal((count, dimension))
    rotated = (vectors + noise * random.standard_normal(vectors.shape)) @ ortho_group.rvs(
        dimension, random_state=seed
    )
    return (sources, vectors), (targets, rotated), list(zip(sources, targets, strict=True))


def write(folder, count=600):
    """The twins as source.vec, target.vec, seeds.tsv and test.tsv."""
    source, target, pairs = twins(count)
    for name, (keys, vectors) in {"source.vec": source, "target.vec": target}.items():
        rows = (
            f"{key} {' '.join(f'{x:.5f}' for x in row)}\n" for key, row in zip(keys, vectors, strict=True)
        )
        (folder / name).write_text(f"{len(keys)} {vectors.shape[1]}\n" + "".join(rows), encoding="utf-8")
    for name, chosen in {"seeds.tsv": pairs[: -count // 4], "test.tsv": pairs[-count // 4 :]}.items():
        (folder / name).write_text("".join(f"{s}\t{t}\n" for s, t in chosen), encoding="utf-8")
    return pairs[-count // 4 :]
