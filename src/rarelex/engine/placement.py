"""Where the engine's work runs."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

import numpy as np

from rarelex.data import RarelexError

_device: ContextVar[str | None] = ContextVar("device", default=None)


@contextmanager
def running_on(device: str = "cpu", scheduler: str | None = None) -> Iterator[None]:
    """Run the engine on `device`: cpu, cuda, cuda:N, or torch:cpu for PyTorch's own CPU device."""
    if scheduler is not None:
        raise RarelexError("This version cannot run on a cluster.")
    token = _device.set(None if device == "cpu" else device.removeprefix("torch:"))
    try:
        yield
    finally:
        _device.reset(token)


def arrays() -> tuple[Any, Callable[[Any], Any], Callable[[Any], Any]]:
    """The array library of the current device (NumPy or PyTorch), the way there, and the way back."""
    device = _device.get()
    if device is None:
        return np, np.asarray, np.asarray
    import torch

    return torch, lambda array: torch.tensor(array, device=device), lambda tensor: tensor.cpu().numpy()
