"""Adam (Kingma and Ba 2015), with decoupled weight decay (Loshchilov and Hutter 2019)."""

from typing import Any

# The second is shorter than the usual 0.999, since our trainings last a few hundred steps.
_MEAN_MEMORY, _SQUARE_MEMORY = 0.9, 0.99


class Adam:
    """Changes `weights` in place. They are a NumPy array or a PyTorch tensor."""

    def __init__(self, weights: Any, decay: float = 0.0) -> None:
        self.weights, self._decay = weights, decay
        self._mean, self._square, self._steps = weights * 0, weights * 0, 0

    def step(self, gradient: Any, rate: float) -> None:
        self._steps += 1
        self._mean += (1 - _MEAN_MEMORY) * (gradient - self._mean)
        self._square += (1 - _SQUARE_MEMORY) * (gradient * gradient - self._square)
        mean = self._mean / (1 - _MEAN_MEMORY**self._steps)
        spread = (self._square / (1 - _SQUARE_MEMORY**self._steps)) ** 0.5 + 1e-8
        self.weights -= rate * (mean / spread + self._decay * self.weights)
