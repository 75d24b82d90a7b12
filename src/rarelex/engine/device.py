"""Tiles on a PyTorch device.

A card holds the vectors in float16 and sums their products in float32: a cosine moves by about 0.0001.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from typing import Any

import torch

from rarelex.core import Floats, Ints, RarelexError
from rarelex.engine import keys, tiles
from rarelex.engine.backend import Reduction
from rarelex.engine.threads import Stream, slices

# The fused kernel reads this many coordinates at a time.
DEPTH = 64


class Device:
    keeps_strips = False

    def __init__(self, device: torch.device) -> None:
        self.device = device
        self.is_card = device.type == "cuda"
        self.fuses = self.is_card and find_spec("triton") is not None
        self.fuses = self.fuses and torch.cuda.get_device_capability(device) >= (8, 0)
        self.arrays = torch, self._there, lambda tensor: tensor.cpu().numpy()

    def place(self, vectors: Floats) -> torch.Tensor:
        size, dimension = vectors.shape
        kind = torch.float16 if self.is_card else torch.float32
        placed = torch.zeros((size, dimension + -dimension % DEPTH), dtype=kind, device=self.device)
        for part in slices(size, 1 << 15):
            placed[part, :dimension] = self._there(vectors[part])
        return placed

    def reduce(
        self, reduction: Reduction, rows: Any, columns: Any, penalty: Floats, setting: float
    ) -> Stream[tuple[int, Any]]:
        costs = self._there(penalty)
        fused = self.fuses and reduction == "logsumexp"
        for part in slices(len(rows), 1 << 17 if fused else max(1, self._cells() // len(columns))):
            work = getattr(self, f"_{reduction}")
            yield part.stop - part.start, work(rows[part], columns, costs, setting)

    def _top_k(self, rows: Any, columns: Any, penalty: Any, k: int) -> Ints:
        scores, indices = self._strip(rows, columns, penalty).topk(k, sorted=False)
        return keys.largest(keys.pack(scores.cpu().numpy(), indices.cpu().numpy()), k)

    def _logsumexp(self, rows: Any, columns: Any, penalty: Any, epsilon: float) -> Any:
        if self.fuses:
            from rarelex.engine.fused import logsumexp

            return logsumexp(rows, columns, penalty, epsilon, DEPTH).cpu().numpy()
        return epsilon * self._strip(rows, columns, penalty).div_(epsilon).logsumexp(1).cpu().numpy()

    def _strip(self, rows: Any, columns: Any, penalty: Any) -> Any:
        product = torch.mm(rows, columns.T, out_dtype=torch.float32) if self.is_card else rows @ columns.T
        return product.sub_(penalty)

    def _cells(self) -> int:
        """The size of a strip: a quarter of the free memory, since its reduction may copy it."""
        if not self.is_card:
            return tiles.CELLS // 4
        torch.cuda.empty_cache()
        return min(1 << 30, torch.cuda.mem_get_info(self.device)[0] // 16)

    def _there(self, array: Any) -> torch.Tensor:
        return torch.tensor(array, device=self.device)


@contextmanager
def opened(name: str) -> Iterator[Device]:
    with within_memory(name):
        yield Device(device_named(name))


def device_named(name: str) -> torch.device:
    device = torch.device(name.removeprefix("torch:"))
    if device.type == "cuda" and (device.index or 0) >= torch.cuda.device_count():
        raise RarelexError(
            f"There is no device {name}: PyTorch {torch.__version__} finds {torch.cuda.device_count()} CUDA "
            "devices. Check the driver and PyTorch's build, or run on the device cpu."
        )
    return device


@contextmanager
def within_memory(name: str) -> Iterator[None]:
    try:
        yield
    except torch.OutOfMemoryError as error:
        raise RarelexError(
            f"The device {name} has too little free memory. Use fewer words, or run on the device cpu."
        ) from error
