"""Tiles on a PyTorch device.

A card holds the vectors in float16 and sums their products in float32: a cosine moves by about 0.0001.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any

import torch

from rarelex.core import Floats, Ints, RarelexError, warn
from rarelex.engine import keys, tiles
from rarelex.engine.backend import Copies, Reduction
from rarelex.engine.threads import Stream, slices

# The fused kernel reads this many coordinates at a time.
DEPTH = 64


class Device:
    keeps_strips = False

    def __init__(self, device: torch.device) -> None:
        self.device = device
        self.is_card = device.type == "cuda"
        self.could_fuse = self.is_card and torch.cuda.get_device_capability(device) >= (8, 0)
        self.copies = Copies(self._send)
        # A strip is sized to the free memory, so threads take turns.
        self._turn = threading.Lock()
        self.arrays = torch, self._there, lambda tensor: tensor.cpu().numpy()

    def place(self, vectors: Floats) -> torch.Tensor:
        return self.copies.of(vectors)

    def _send(self, vectors: Floats) -> torch.Tensor:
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
        fused = reduction == "logsumexp" and self._fuses
        for part in slices(len(rows), 1 << 17 if fused else max(1, self._cells() // len(columns))):
            with self._turn:
                result = getattr(self, f"_{reduction}")(rows[part], columns, costs, setting)
            yield part.stop - part.start, result

    @cached_property
    def _fuses(self) -> bool:
        """By trial: Triton may be absent, as on Windows, or lack the C compiler for its launcher."""
        if not self.could_fuse:
            return False
        try:
            from rarelex.engine.fused import logsumexp

            vectors = torch.zeros((2, DEPTH), dtype=torch.float16, device=self.device)
            logsumexp(vectors, vectors, vectors[:, 0].float(), 1.0, DEPTH)
        except Exception as error:
            warn(
                f"The GPU's fastest kernel needs Triton and a C compiler, and cannot run ({error}). "
                "Plain PyTorch takes its place, with the same results."
            )
            return False
        return True

    def _top_k(self, rows: Any, columns: Any, penalty: Any, k: int) -> Ints:
        scores, indices = self._strip(rows, columns, penalty).topk(k, sorted=False)
        return keys.largest(keys.pack(scores.cpu().numpy(), indices.cpu().numpy()), k)

    def _logsumexp(self, rows: Any, columns: Any, penalty: Any, epsilon: float) -> Any:
        if self._fuses:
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
    device = Device(device_named(name))
    try:
        with within_memory(name):
            yield device
    finally:
        device.copies.clear()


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
