"""The encoder's network, loaded by sentence-transformers and fed batches that have no padding."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import torch
from sentence_transformers import SentenceTransformer
from transformers.utils import logging

from rarelex.core import Floats, Ints, RarelexError
from rarelex.core.messages import Advance
from rarelex.encoding import quantised
from rarelex.engine.device import device_named, within_memory
from rarelex.engine.threads import in_parallel, slices

# Tokens in a batch. On a CPU, more would push the states out of the cache.
_CPU_TOKENS, _CARD_TOKENS = 512, 16_384
_SAMPLE_TERMS, _SAMPLE_TOKENS = 48, 3
# Neither a tokeniser nor PyTorch's number of threads can be shared between callers.
_turn = threading.Lock()


class Runner:
    def __init__(self, folder: Path, name: str, device: str) -> None:
        self._device = device_named(device)
        self._is_card = self._device.type == "cuda"
        with _turn, within_memory(device), _one_torch_thread(), torch.inference_mode():
            self._model = _load(folder, name, self._device)
            if not self._is_card and (limit := quantised.weight_limit()):
                quantised.quantise(self._model[0], self._run_a_sample, limit)
        self.dimension: int = self._model.get_embedding_dimension()

    def vectors(self, terms: Sequence[str], advance: Advance) -> Floats:
        """Batches of terms with the same number of tokens, one batch on each core."""
        vectors = np.empty((len(terms), self.dimension), np.float32)
        with _turn, within_memory(str(self._device)), _one_torch_thread():
            tokens = self._tokens(terms)
            batches = list(self._batches(tokens["attention_mask"].sum(1).numpy()))

            def work(part: slice) -> Floats:
                return self._run(tokens, batches[part.start])

            parts = slices(len(batches), 1)
            with closing((work(p) for p in parts) if self._is_card else in_parallel(work, parts)) as results:
                for rows, result in zip(batches, results, strict=True):
                    vectors[rows] = result
                    advance(len(rows))
        return vectors

    def _tokens(self, terms: Sequence[str]) -> dict[str, Any]:
        texts = [term.encode(errors="replace").decode() for term in terms]
        return {name: part for name, part in self._model.preprocess(texts).items() if torch.is_tensor(part)}

    def _batches(self, lengths: Ints) -> Iterator[Ints]:
        for length in np.unique(lengths).tolist():
            rows = np.flatnonzero(lengths == length)
            count = -(-len(rows) * length // (_CARD_TOKENS if self._is_card else _CPU_TOKENS))
            yield from np.array_split(rows, min(count, len(rows)))

    def _run(self, tokens: dict[str, Any], rows: Ints) -> Floats:
        real = tokens["attention_mask"][rows[0]].bool()
        batch = {name: part[rows][:, real].to(self._device) for name, part in tokens.items()}
        with torch.inference_mode():
            embedded = self._model(batch)["sentence_embedding"].float()
            vectors: Floats = torch.nn.functional.normalize(embedded).cpu().numpy()
        return vectors

    def _run_a_sample(self) -> None:
        """Made-up terms from all over the vocabulary: the same in every run, and of no language."""
        tokeniser = self._model.tokenizer
        pieces = np.random.default_rng(0).integers(len(tokeniser), size=(_SAMPLE_TERMS, _SAMPLE_TOKENS))
        self._model(self._tokens(tokeniser.batch_decode(pieces.tolist())))


def _load(folder: Path, name: str, device: Any) -> Any:
    options = {"use_safetensors": True, "dtype": torch.float16 if device.type == "cuda" else torch.float32}
    shows_bars = logging.is_progress_bar_enabled()
    logging.disable_progress_bar()
    try:
        model = SentenceTransformer(
            str(folder), device="cpu", local_files_only=True, trust_remote_code=False, model_kwargs=options
        )
    except Exception as error:  # Each file has a library of its own, with errors of its own.
        raise RarelexError(
            f"The encoder {name} cannot be loaded from {folder}: {str(error).strip().splitlines()[0]} "
            "Its files may be damaged, or need code of their own, which rarelex does not run."
        ) from error
    finally:
        if shows_bars:
            logging.enable_progress_bar()
    return model.to(device, options["dtype"]).eval()


@contextmanager
def _one_torch_thread() -> Iterator[None]:
    before = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        yield
    finally:
        torch.set_num_threads(before)
