"""A small made-up study, for the tests of the brain package and of its paper."""

import numpy as np

from tests.brain.oracle import planted
from wordkin import brain

WORDS = ["dog", "cat", "horse", "cow", "bear", "hammer", "saw", "chisel", "knife", "pliers"]
WORDS += ["house", "barn", "church", "igloo", "hot dog"]


class Study:
    """Fifteen words, two feature spaces of which the first drives the voxels, and three participants."""

    def __init__(self):
        random = np.random.default_rng(0)
        self.words = WORDS
        self.true = brain.Features("true", WORDS, random.normal(size=(len(WORDS), 3)))
        self.other = brain.Features("other", WORDS, random.normal(size=(len(WORDS), 40)))
        self.arrays = {f"P{n}": planted(self.true.values, 120, n, repeats=3, signal=0.5) for n in (1, 2, 3)}
        self.recordings = brain.Recordings.from_arrays(WORDS, self.arrays)
