"""The numbers that logistic regression sees: text coded one-hot, and columns standardised on request."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from workedml.errors import InputError
from workedml.models.arrays import Floats, Rows, as_frame, as_matrix, standardiser

MOST_CELLS = 50_000_000


@dataclass(frozen=True, eq=False)
class Coding:
    """One 0/1 column per value of a text column. A value that training never saw is 0 in all of them."""

    columns: tuple[str, ...]
    values: Mapping[str, pd.Index]  # of each text column
    centre: Floats | None = None  # None: not standardised
    spread: Floats | float = 1.0

    @classmethod
    def of(cls, X: Rows, standardise: bool = False) -> "Coding":
        frame = as_frame(X)
        values = {
            name: pd.Index(sorted(frame[name].dropna().unique(), key=str), dtype=object)
            for name, dtype in zip(frame.columns, frame.dtypes, strict=True)
            if not pd.api.types.is_numeric_dtype(dtype)
        }
        if len(frame) * sum(map(len, values.values())) > MOST_CELLS:
            widest = max(values, key=lambda name: len(values[name]))
            raise InputError(f"Column “{widest}” has too many different texts to code one-hot. Leave it out.")
        coding = cls(tuple(frame.columns), values)
        if not standardise or frame.empty:
            return coding
        centre, spread = standardiser(coding(frame))
        return replace(coding, centre=centre, spread=spread)

    @property
    def names(self) -> tuple[str, ...]:
        """Of the coded columns."""
        return tuple(
            coded
            for name in self.columns
            for coded in ([f"{name} = {value}" for value in self.values[name]] if name in self.values else [name])
        )

    def __call__(self, X: Rows) -> Floats:
        if self.values:
            frame = as_frame(X, self.columns)
            matrix = np.hstack([self._coded(frame, name) for name in self.columns])
        else:
            matrix, _ = as_matrix(X, self.columns)
        return matrix if self.centre is None else (matrix - self.centre) / self.spread

    def _coded(self, frame: pd.DataFrame, name: str) -> Floats:
        if name not in self.values:
            return as_matrix(frame[[name]])[0]
        codes, seen = pd.factorize(frame[name])
        if (codes < 0).any():
            raise InputError(f"Row {np.argmax(codes < 0) + 1} of column “{name}” is blank. Fill it or drop the row.")
        places = self.values[name].get_indexer(pd.Index(seen, dtype=object))[codes]
        return np.asarray(places[:, None] == np.arange(len(self.values[name])), dtype=float)
