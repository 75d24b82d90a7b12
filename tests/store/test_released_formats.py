"""Each archive holds tiny models of made-up languages, saved in a released format. Never regenerate one."""

import json
import re
import tarfile
from pathlib import Path

import pytest

from rarelex import Translator
from rarelex.store import folder
from rarelex.translator import MANIFEST
from rarelex.translator.parts import PARTS


@pytest.fixture(scope="module", params=range(1, folder.FORMAT + 1))
def released(request, tmp_path_factory):
    unpacked = tmp_path_factory.mktemp("released")
    with tarfile.open(Path(__file__).with_name(f"format-{request.param}.tar.xz")) as archive:
        archive.extractall(unpacked, filter="data")
    return unpacked


def test_released_models_give_the_answers_that_they_gave(released):
    for name, expected in json.loads((released / "answers.json").read_bytes()).items():
        for word, (best,) in Translator.load(released / name).translate(expected, k=1).items():
            found = [best.target, best.origin, best.score, best.confidence]
            assert found == pytest.approx(expected[word][0], abs=1e-2), (name, word)


def test_the_parts_that_they_hold_keep_their_names(released):
    manifests = "".join(path.read_text(encoding="utf-8") for path in released.glob(f"*/{MANIFEST}"))
    stored = set(re.findall(r'"class": "(\w+)"', manifests))
    assert {"Context", "Index", "Learned", "Lookalikes", "Remembered"} <= stored <= {*PARTS, "Translator"}
