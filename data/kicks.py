"""Synthetic penalty kicks: where the ball crossed the goal line, and whether it went in."""

import numpy as np
import pandas as pd

from workedml.data.table import Table

WIDTH, HEIGHT = 7.32, 2.44  # of a goal, in metres


def sample(n: int, seed: int) -> Table:
    """The keeper saves most low kicks in a band to either side of the centre, and few others."""
    rng = np.random.default_rng(seed)
    across, height = rng.uniform(-WIDTH / 2, WIDTH / 2, n).round(2), rng.uniform(0, HEIGHT, n).round(2)
    within_reach = (np.abs(across) > 0.5) & (np.abs(across) < 2.4) & (height < 1.4)
    saved = rng.random(n) < np.where(within_reach, 0.92, 0.03)
    outcome = np.where(saved, "saved", "scored")
    return Table(pd.DataFrame({"across (m)": across, "height (m)": height, "outcome": outcome}))
