"""Sentences and words of two texts, matched.

Words are cut into `pieces`. `learning` then alternates between `matching` sentences across the texts and
linking the pieces within each match, which the `aligner` does. `readout` turns the links into what is stored.
"""
