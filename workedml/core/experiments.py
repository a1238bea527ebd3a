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
from workedml.models.arrays import Ints
from workedml.models.trials import Population, Trial

MOST_ROWS = 100_000  # that a table's counts are spelt out to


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
    cut_short: bool = False  # the table is too small for some of the sizes that were asked for

    def trials(self) -> Iterator[Trial]:
        if isinstance(self.rows, Examples):
            rows = self.rows.take(_by_count(self.rows))
            return trials.splits(rows.X, rows.y, self.sizes[-1], self.seed)
        return trials.draws(self.rows, self.sizes[-1], self.seed, self.test_rows)

    def caption(self, summary: pd.DataFrame) -> str:
        repeats = int(summary["repeats"].iloc[0])
        parts = [f"Mean of {repeats:,} repeats, with two standard errors either side."] if repeats > 1 else []
        parts.append(f"{'Each' if repeats > 1 else 'The one repeat'} {self._one_repeat()}.")
        if isinstance(self.rows, Examples) and self.rows.counts is not None:
            scaled = f", in proportion, to make {MOST_ROWS:,}" if self.rows.counts.sum() > MOST_ROWS else ""
            parts.append(f"A row is repeated by its count{scaled}.")
        if one_class := int(summary["one_class"].iloc[: len(self.sizes)].sum()):
            parts.append(f"{text.plural(one_class, 'training set')} held one class only, and predicted it.")
        if refused := int(summary["refused"].sum()):
            parts.append(f"{text.plural(refused, 'fit')} failed on the rows drawn, and predicted the commonest class.")
        return " ".join(parts)

    def _one_repeat(self) -> str:
        if not isinstance(self.rows, Examples):
            return f"draws new training rows and {self.test_rows:,} new test rows"
        limit = f", which leaves at most {self.sizes[-1]:,} rows to train on" if self.cut_short else ""
        return f"splits the table 2/3 to 1/3 at random{limit}"


def design(
    inputs: Inputs,
    sizes: tuple[int, ...],
    rows: Examples | Population | None = None,
    test_rows: int = trials.TEST_ROWS,
    needs: Needs | None = None,
) -> Design:
    """By default the page's data, with the topic's `needs`. A small table caps the sizes."""
    if rows is None:
        rows = _on_the_page(inputs, needs)
    possible = set(sizes)
    if isinstance(rows, Examples):
        if (n := len(_by_count(rows))) < 6:
            raise InputError(f"This experiment needs at least 6 rows, and the table has {n}. Pick another.")
        possible = {min(size, trials.training_rows(n)) for size in sizes}
    return Design(rows, tuple(sorted(possible)), test_rows, inputs[common.SEED], max(possible) < max(sizes))


def _on_the_page(inputs: Inputs, needs: Needs | None) -> Examples | Sampler:
    examples, source = inputs.examples(needs), inputs.source
    if source is None or not source.sampled:
        return examples
    columns = tuple(examples.rows.columns)
    noise = inputs[common.NOISE]
    return Sampler(source, noise, needs or inputs.topic.needs, inputs.target, columns, inputs[common.CLASSES])


def _by_count(examples: Examples) -> Ints:
    """Each row's place, as many times as its count; of a larger crowd, MOST_ROWS at even intervals."""
    if examples.counts is None:
        return np.arange(len(examples.y))
    total = int(examples.counts.sum())
    size = min(total, MOST_ROWS)
    return np.searchsorted(examples.counts.cumsum(), (np.arange(size) + 0.5) * (total / size))
