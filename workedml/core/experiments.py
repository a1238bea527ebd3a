"""Where the repeats of an error-against-n experiment come from, and how to say so."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from workedml.core import common, text
from workedml.core.inputs import Inputs
from workedml.core.sources import Source
from workedml.data.examples import Examples, Needs, prepare
from workedml.errors import InputError
from workedml.models import trials
from workedml.models.trials import Population, Trial


@dataclass(frozen=True)
class Sampler:
    """Fresh rows from a page's sampled source, prepared as the page prepares them."""

    source: Source
    noise: float
    needs: Needs
    target: str
    features: tuple[str, ...]
    classes: tuple[str, ...]

    def __call__(self, n: int, rng: np.random.Generator) -> tuple[pd.DataFrame, ArrayLike]:
        # A two-class method may keep only two of three classes.
        table = self.source.make(2 * n if self.needs.two_classes else n, self.noise, int(rng.integers(2**62)))
        examples = prepare(table, self.needs, self.target, self.features, self.classes)
        rows = rng.choice(len(examples.y), n, replace=len(examples.y) < n)
        return examples.rows.iloc[rows], examples.y[rows]


@dataclass(frozen=True)
class Design:
    """Equal designs give equal trials."""

    rows: Examples | Population
    sizes: tuple[int, ...]
    test_rows: int
    seed: int

    def trials(self) -> Iterator[Trial]:
        if isinstance(self.rows, Examples):
            return trials.splits(self.rows.rows, self.rows.y, self.sizes[-1], self.seed)
        return trials.draws(self.rows, self.sizes[-1], self.seed, self.test_rows)

    def caption(self, summary: pd.DataFrame) -> str:
        repeats = int(summary["repeats"].iloc[0])
        each = (
            "splits the table 2/3 to 1/3 at random"
            if isinstance(self.rows, Examples)
            else f"draws new training rows and {self.test_rows:,} new test rows"
        )
        parts = [f"Mean of {text.plural(repeats, 'repeat')}, with two standard errors either side. Each {each}."]
        if one_class := int(summary["one_class"].iloc[: len(self.sizes)].sum()):
            parts.append(f"{text.plural(one_class, 'training set')} held one class only, and predicted it.")
        if refused := int(summary["refused"].sum()):
            parts.append(f"{text.plural(refused, 'fit')} failed on the rows drawn, and predicted the commonest class.")
        return " ".join(parts)


def design(
    inputs: Inputs,
    sizes: tuple[int, ...],
    rows: Examples | Population | None = None,
    test_rows: int = trials.TEST_ROWS,
) -> Design:
    """By default the page's data. Sizes that a table is too small for give way to the largest it allows."""
    if rows is None:
        rows = examples = inputs.examples()
        if (source := inputs.source) and source.sampled:
            columns, classes = tuple(examples.rows.columns), inputs[common.CLASSES]
            rows = Sampler(source, inputs[common.NOISE], inputs.topic.needs, inputs.target, columns, classes)
    if isinstance(rows, Examples):
        if len(rows.y) < 6:
            raise InputError(f"This experiment needs at least 6 rows, and the table has {len(rows.y)}. Pick another.")
        sizes = tuple(min(size, trials.training_rows(len(rows.y))) for size in sizes)
    return Design(rows, tuple(sorted(set(sizes))), test_rows, inputs[common.SEED])
