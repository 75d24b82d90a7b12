"""Terms to vectors, by a pretrained multilingual encoder. Its libraries load only when it has to run."""

from rarelex.encoding.encoder import Encoder

__all__ = ["Encoder"]
