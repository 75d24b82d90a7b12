"""The rankers that come with rarelex. They hold no words. benchmarks/train_rankers.py trains them."""

import json
from pathlib import Path

import numpy as np

from rarelex.ranking.calibration import Calibration
from rarelex.ranking.features import Features
from rarelex.ranking.learned import Learned
from rarelex.ranking.network import Network

FOLDER = Path(__file__).with_name("weights")


def load(name: str, folder: Path = FOLDER) -> Learned:
    """The name is "texts" for a model that was fitted on texts, and "vectors" for the others."""
    with np.load(folder / f"{name}.npz") as held:
        about, no_traits = json.loads(str(held["about"])), np.zeros(0, np.float32)
        inner, outer = held["inner"].astype(np.float32), held["outer"]
        return Learned(
            Features(about["columns"], held["kept"], held["mean"], held["scale"]),
            tuple(Network(*weights, no_traits) for weights in zip(inner, outer, strict=True)),
            Calibration(held["calibration"], about["calibration"]),
            about["basis"],
        )


def save(ranker: Learned, name: str, folder: Path = FOLDER) -> None:
    features, calibration = ranker.features, ranker.calibration
    about = {"columns": features.columns, "calibration": calibration.columns, "basis": ranker.basis}
    np.savez_compressed(
        folder / f"{name}.npz",
        about=json.dumps(about),
        kept=features.kept,
        mean=features.mean,
        scale=features.scale,
        inner=np.stack([network.inner for network in ranker.networks]).astype(np.float16),
        outer=np.stack([network.outer for network in ranker.networks]),
        calibration=calibration.weights,
    )
