"""The child process that runs fastText: `python trainer.py SETTINGS`.

fastText's bindings can be neither interrupted nor asked how far they are, but a process can be killed and
its log can be read. It trains on the file `text`, and leaves a vector for each line of `words`.

The files lie in the working directory, since on Windows fastText cannot open a path that is not ASCII.
"""

import json
import signal
import sys
from pathlib import Path

import fasttext
import numpy as np


def main(settings: str) -> None:
    if hasattr(signal, "SIGPIPE"):  # If the parent is killed, the next line of the log ends this process.
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    model = fasttext.train_unsupervised("text", **json.loads(settings))
    words = Path("words").read_text(encoding="utf-8").split("\n")
    matrix = model.get_input_matrix()
    # Not `get_word_vector`, which these bindings scale to length 1.
    np.save("vectors.npy", [matrix[model.get_subwords(word)[1]].mean(axis=0) for word in words])
    np.save("buckets.npy", matrix[len(model.words) :])


if __name__ == "__main__":
    main(sys.argv[1])
