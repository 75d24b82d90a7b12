"""The child process that runs fastText: `python trainer.py FOLDER SETTINGS`.

fastText's bindings can be neither interrupted nor asked how far they are, but a process can be killed and
its log can be read. It trains on FOLDER/text, and leaves a vector for each line of FOLDER/words.
"""

import json
import signal
import sys
from pathlib import Path

import fasttext
import numpy as np


def main(folder: Path, settings: str) -> None:
    if hasattr(signal, "SIGPIPE"):  # If the parent is killed, the next line of the log ends this process.
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    model = fasttext.train_unsupervised(str(folder / "text"), **json.loads(settings))
    words = (folder / "words").read_text(encoding="utf-8").split("\n")
    matrix = model.get_input_matrix()
    # Not `get_word_vector`, which these bindings scale to length 1.
    np.save(folder / "vectors.npy", [matrix[model.get_subwords(word)[1]].mean(axis=0) for word in words])
    np.save(folder / "buckets.npy", matrix[len(model.words) :])


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2])
