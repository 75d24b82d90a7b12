"""The dual potential of entropic optimal transport between uniform marginals."""

from dataclasses import dataclass

import numpy as np

from rarelex.core import Floats, progress
from rarelex.engine import Similarity

# Going this far along each step needs about half as many. Near the solution, anything under 2 converges.
_STRIDE = 1.6


@dataclass(frozen=True, eq=False)
class Penalty:
    """One value a target. `converged` is false where Sinkhorn's iteration stopped short of its tolerance."""

    values: Floats
    converged: bool = True


def sinkhorn(similarity: Similarity, epsilon: float, steps: int = 30, tolerance: float = 0.01) -> Penalty:
    """The g, of mean zero, for which the rows' softmax((S - g) / epsilon) give every column the same mass.

    The iteration stops once the columns' masses are within `tolerance` of even, on average. Its first
    step is the inverted softmax.
    """
    values, error = _centred(similarity.T.logsumexp(epsilon)), np.inf
    with progress("Balancing the targets", steps) as advance:
        for step in range(1, steps):
            change = _centred(similarity.sinkhorn_step(epsilon, values)) - values
            previous, error = error, float(np.abs(change).mean()) / epsilon
            values = values + (_STRIDE if step > 2 and tolerance < error < previous else 1) * change
            advance(1)
            if error <= tolerance:
                break
    return Penalty(values, error <= tolerance)


def _centred(values: Floats) -> Floats:
    centred: Floats = values - values.mean()
    return centred
