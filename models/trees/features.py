"""A table's columns as a tree reads them: numbers as they are, and categories by their place in sorted order."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from workedml.errors import InputError
from workedml.models.arrays import Floats, Ints, Rows, as_frame, as_matrix

UNSEEN = -1


@dataclass(frozen=True, eq=False)
class Features:
    """The columns of a table. Text, boolean and category columns are categorical; the others have no categories."""

    names: tuple[str, ...]
    categories: tuple[tuple[str, ...], ...]

    @classmethod
    def of(cls, frame: pd.DataFrame) -> "Features":
        if len(frame.columns) == 0:
            raise InputError("The table has no feature column. Add one.")
        categories = (
            () if column.dtype.kind in "iuf" else tuple(sorted(set(_spelt(column)[1]))) for _, column in frame.items()
        )
        return cls(tuple(frame.columns), tuple(categories))

    def encode(self, X: Rows) -> Floats:
        """(d, n). A category becomes its place in `categories`, or UNSEEN."""
        frame = as_frame(X, self.names)
        values = np.empty(frame.shape[::-1])
        numeric = [j for j, categories in enumerate(self.categories) if not categories]
        if numeric:
            values[numeric] = as_matrix(frame if len(numeric) == len(values) else frame.iloc[:, numeric])[0].T
        for j, categories in enumerate(self.categories):
            if categories:
                codes, spellings = _spelt(frame[self.names[j]])
                places = {name: place for place, name in enumerate(categories)}
                values[j] = np.array([places.get(name, UNSEEN) for name in spellings])[codes]
        return values


def _spelt(column: pd.Series) -> tuple[Ints, list[str]]:
    codes, distinct = column.array.factorize(use_na_sentinel=False)
    return codes, ["(blank)" if pd.isna(value) else str(value) for value in distinct]
