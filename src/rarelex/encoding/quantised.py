"""A transformer's products in one-byte integers, which x86 CPUs multiply faster than floats.

PyTorch's own dynamic quantisation has one scale for a whole batch, so a term's vector would depend on the
other terms. Here each token has its own.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

import torch

from rarelex.encoding.kernels import to_bytes
from rarelex.engine.codes import ZERO


def weight_limit() -> int | None:
    """The largest integer weight that this CPU multiplies exactly, or None where floats are the better way.

    Without VNNI, two products are summed in 16 bits, which leaves seven for a weight.
    """
    has = torch.cpu.get_capabilities().get
    if not (has("avx2") and torch.backends.mkldnn.is_available()):
        return None
    return 127 if has("avx512_vnni") or has("avx_vnni") else 63


def quantise(network: Any, run_a_sample: Callable[[], object], limit: int) -> None:
    """Replace each linear layer that the sample passes through."""

    def replace(name: str, layer: Any, inputs: tuple[Any, ...], _: Any) -> None:
        network.set_submodule(name, ByteLinear(layer, inputs[0].reshape(-1, layer.in_features), limit))

    layers = [(name, layer) for name, layer in network.named_modules() if type(layer) is torch.nn.Linear]
    for name, layer in layers:
        layer.register_forward_hook(partial(replace, name))
    run_a_sample()


class ByteLinear(torch.nn.Module):  # type: ignore[misc]
    """A few axes of a transformer's states are far larger than the rest, and would take up a byte's range.

    So each axis is shrunk by the root of its spread in a `sample` of inputs, and the weights make up for
    it, after SmoothQuant (Xiao et al. 2023).
    """

    def __init__(self, layer: Any, sample: Any, limit: int) -> None:
        super().__init__()
        spread = sample.std(0)
        spread = (spread + spread.mean() + 1e-9).sqrt()
        self._stretch = (1 / spread).numpy()
        self._bias = torch.zeros(layer.out_features) if layer.bias is None else layer.bias.clone()
        weights = layer.weight * spread
        scales = weights.abs().amax(1).clamp(min=1e-20) / limit
        packed = torch.ops.onednn.qlinear_prepack(weights.div_(scales[:, None]).round_().to(torch.int8), None)
        self._weights = packed, scales, torch.zeros(len(scales), dtype=torch.int64)

    def forward(self, states: Any) -> Any:
        rows = states.reshape(-1, states.shape[-1]).contiguous()
        values, scales = torch.empty(rows.shape, dtype=torch.uint8), torch.empty(len(rows))
        to_bytes(rows.numpy(), self._stretch, values.numpy(), scales.numpy())
        products = torch.ops.onednn.qlinear_pointwise(
            values, 1.0, ZERO, *self._weights, None, 1.0, 0, torch.float32, "none", [], ""
        )
        torch.addcmul(self._bias, products, scales[:, None], out=products)
        return products.reshape(*states.shape[:-1], -1)
