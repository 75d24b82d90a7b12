"""Where the exact reductions run. Whether a job uses them or an index is its caller's choice."""

import re
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from importlib.util import find_spec
from typing import Any

import numpy as np

from rarelex.core import RarelexError
from rarelex.engine.backend import Backend, Cores

_CORES = Cores()
backend: ContextVar[Backend] = ContextVar("backend", default=_CORES)


@contextmanager
def running_on(device: str = "cpu", scheduler: str | None = None) -> Iterator[None]:
    """Run the engine on a device, or on the workers of the Dask scheduler at an address.

    The devices are cpu, cuda, cuda:N, and torch:cpu, which runs the GPU's code on PyTorch's CPU device.
    """
    with ExitStack() as stack:
        chosen: Backend = _CORES
        if scheduler is not None and device != "cpu":
            raise RarelexError(
                f"A cluster runs on its workers' CPUs, not on {device}. Choose one of the two."
            )
        if scheduler is not None:
            _require("distributed", "cluster", "A cluster needs Dask")
            from rarelex.engine.cluster import connected

            chosen = stack.enter_context(connected(scheduler))
        elif device != "cpu":
            check_device(device)
            _require("torch", "gpu", f"The device {device} needs PyTorch")
            from rarelex.engine.device import opened

            chosen = stack.enter_context(opened(device))
        stack.callback(backend.reset, backend.set(chosen))
        yield


def check_device(device: str) -> None:
    if not re.fullmatch(r"(torch:)?cpu|cuda(:(0|[1-9][0-9]?))?", device):
        raise RarelexError(f"There is no device {device!r}. Expected cpu, cuda or cuda:N.")


def arrays() -> tuple[Any, Callable[[Any], Any], Callable[[Any], Any]]:
    """The array library of the current device (NumPy or PyTorch), the way there, and the way back."""
    return getattr(backend.get(), "arrays", (np, np.asarray, np.asarray))


def _require(module: str, extra: str, need: str) -> None:
    if find_spec(module) is None:
        raise RarelexError(
            f"{need}, which is not installed. In rarelex's folder, run: pip install '.[{extra}]'"
        )
