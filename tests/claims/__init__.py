"""What each topic's sentences claim about the data, and an independent check of each claim.

A topic's file has `cases(rng)`, which gives a link to a random problem of the user's own, and `CLAIMS`.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd

NUMBER = r"(?:−|-)?[\d,.]*\d(?:e(?:−|[-+])\d+)?%?"


@dataclass(frozen=True)
class Claim:
    """`check(inputs, *groups)` is true wherever `pattern` is shown. Without one, the sentence is true of all data."""

    pattern: str
    check: Callable[..., bool] | None = None


def number(shown):
    """A number as a sentence prints it."""
    plain = shown.replace("−", "-").replace(",", "")
    return float(plain.removesuffix("%")) / (100 if plain.endswith("%") else 1)


def rounds_to(value, shown, digits=3):
    """Whether `shown` is `value` to at least this many significant digits."""
    return bool(np.isclose(number(shown), value, rtol=5.1 * 10.0**-digits, atol=1e-12))


def sentences(text):
    return [sentence for sentence in re.split(r"(?<=[.?]) (?=[A-Z*$`\d])", text.strip()) if sentence]


def random_table(rng, classes=2, features=None, rows=None):
    """Small whole numbers, so that ties and degenerate cases are common. Rows with a gap shift the row numbers."""
    features, rows = features or rng.integers(1, 4), rows or rng.choice([4, 6, 9, 14])
    table = pd.DataFrame(rng.integers(0, 6, (rows, features)), columns=[f"x{j + 1}" for j in range(features)])
    table = table.astype(str).assign(y=rng.permutation(np.resize(list("abc")[:classes], rows)))
    if rng.random() < 0.5:
        table = pd.concat([table.iloc[:1].assign(x1="NA"), table])
    return table.to_csv(index=False)
