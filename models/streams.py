"""Random draws that a seed fixes on every machine."""

import numpy as np

LARGEST_DRAW = 2_000_000_000  # on Windows the stream's counts are 32-bit


def stream(*seeds: int) -> np.random.RandomState:
    """NumPy promises never to change RandomState's draws. Those of its Generator may change with any release."""
    return np.random.RandomState(np.random.PCG64(seeds))
