"""One language mapped into the other's own space, from their two maps into a shared one."""

from dataclasses import replace

import numpy as np

from rarelex.core import Embeddings, Floats, Subwords, Transform

_SAMPLE = 5000
_BLOCK = 4096


def into(anchor: Transform, other: Transform) -> Transform:
    """`other`, and then back along the axes of `anchor` by the rotation that is closest to it.

    That is the inverse wherever `anchor` is a rotation. Elsewhere the true inverse would magnify the axes
    that the mapping found least reliable, and translates several points worse.
    """
    left, _, right = np.linalg.svd(anchor.matrix.astype(float), full_matrices=False)
    back = (left @ right).T
    intercept = None
    if anchor.intercept is not None or other.intercept is not None:
        theirs, ours = (0 if side.intercept is None else side.intercept for side in (anchor, other))
        intercept = (np.subtract(ours, theirs) @ back).astype(np.float32)
    return Transform((other.matrix @ back).astype(np.float32), other.centre, intercept)


def mapped(raw: Embeddings, transform: Transform) -> Embeddings:
    """The words at unit length, with n-gram vectors that place an unseen word about where they would."""
    subwords = raw.subwords and _mapped_subwords(raw, raw.subwords, transform)
    return replace(raw, vectors=transform(raw.vectors), subwords=subwords)


def _mapped_subwords(raw: Embeddings, subwords: Subwords, transform: Transform) -> Subwords:
    """fastText averages a word's n-grams, so only an affine map can be applied to them one by one.

    Scaling to unit length before centring is not affine. But it gives the direction of x - |x| * centre, and
    in that, |x| is estimated by a linear regression on the n-gram vectors of a sample of the words.
    """
    sample = subwords.vectors(raw.vocabulary.words[:: 1 + len(raw) // _SAMPLE])
    matrix = transform.matrix
    offset = np.zeros(matrix.shape[1]) if transform.intercept is None else transform.intercept
    if transform.centre is not None:
        lengths = np.linalg.norm(sample, axis=1)
        *slopes, level = np.linalg.lstsq(np.c_[sample, np.ones(len(sample))], lengths, rcond=1e-4)[0]
        matrix, offset = (
            matrix - np.outer(slopes, transform.centre @ matrix),
            -level * transform.centre @ matrix,
        )
    typical = np.linalg.norm(sample @ matrix + offset, axis=1).mean() or 1
    buckets = _affine(subwords.buckets, matrix / typical, offset / typical)
    return replace(subwords, buckets=buckets)


def _affine(rows: Floats, matrix: Floats, offset: Floats) -> Floats:
    result = np.empty((len(rows), matrix.shape[1]), np.float32)
    for start in range(0, len(rows), _BLOCK):
        result[start : start + _BLOCK] = rows[start : start + _BLOCK] @ matrix.astype(np.float32) + offset
    return result
