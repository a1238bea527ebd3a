"""The linear SVM on features that a typed feature map makes."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd

from workedml.core import common
from workedml.core.derived import derived
from workedml.core.inputs import Inputs
from workedml.data.formula import Formula, read_formula
from workedml.errors import InputError
from workedml.models import svm
from workedml.models.svm.kernels import Kernel, polynomial_like
from workedml.topics.svm.result.street import NoStreet, Street, cost
from workedml.topics.svm.settings import FEATURE_MAP

MOST_FEATURES = 10


@dataclass(frozen=True)
class FeatureMap:
    formulas: dict[str, Formula]  # by how each was typed
    columns: dict[str, str]  # the table's column behind each name in them

    def __call__(self, rows: pd.DataFrame) -> pd.DataFrame:
        """Not finite where a formula is undefined."""
        values = {name: rows[column].to_numpy(dtype=float) for name, column in self.columns.items()}
        made = {typed: np.broadcast_to(formula(values), len(rows)) for typed, formula in self.formulas.items()}
        return pd.DataFrame(made, rows.index)

    def checked(self, rows: pd.DataFrame) -> pd.DataFrame:
        made = self(rows)
        for i, j in np.argwhere(~(np.abs(made.to_numpy()) < 1e30))[:1]:
            raise InputError(
                f"“{made.columns[j]}” is undefined or too large on row {made.index[i] + 1}. Change the feature map."
            )
        return made


@dataclass(frozen=True, eq=False, kw_only=True)
class Mapped(Street):
    phi: FeatureMap

    def seen(self, rows: pd.DataFrame) -> pd.DataFrame:
        return self.phi.checked(rows)

    def point(self, row: str) -> str:
        return rf"\phi(x_{{{row}}})"

    @property
    def same_kernel(self) -> Kernel | None:
        return polynomial_like(self.examples.X.to_numpy(dtype=float), self.model.X)


@dataclass(frozen=True, eq=False)
class MappedInVain(NoStreet):
    """Not even the mapped rows can be separated."""

    phi: FeatureMap


def usual_map(features: int) -> str:
    return "x1, x1^2" if features == 1 else "x1^2, sqrt(2) x1 x2, x2^2"


@derived
def mapped(inputs: Inputs) -> Mapped | MappedInVain:
    examples = inputs.examples()
    phi = _read(inputs[FEATURE_MAP].strip() or usual_map(examples.X.shape[1]), examples.X.columns.tolist())
    phi.checked(examples.queries)
    intercept = inputs[common.BIAS] == "free"
    asked = {"C": cost(inputs), "kernel": "linear", "intercept": intercept, "standardise": False}
    try:
        model = svm.fit(phi.checked(examples.X), examples.y, cost(inputs), intercept=intercept)
    except svm.NotSeparable:
        reason = "The mapped rows are not separable. Use a soft margin, or another feature map."
        return MappedInVain(examples, asked, reason, phi)
    return Mapped(examples, asked, model, phi=phi)


def _read(typed: str, columns: list[str]) -> FeatureMap:
    """A feature goes by its column's name, or by its place: x1, x2 and so on."""
    parts = [part.strip() for part in re.split("[,;]", typed) if part.strip()]
    if parts and parts[0].count("(") > parts[0].count(")"):  # the brackets round the whole list
        parts[0] = parts[0].removeprefix("(").strip()
        parts[-1] = parts[-1].removesuffix(")").strip()
    if not 0 < len(parts) <= MOST_FEATURES or len(set(parts)) < len(parts):
        raise InputError(f"The feature map needs 1 to {MOST_FEATURES} different formulas, with commas between them.")
    formulas = {part: read_formula(part) for part in parts}
    known = {f"x{j}": column for j, column in enumerate(columns, 1)}
    if len(columns) == 1:
        known["x"] = columns[0]
    known |= {column: column for column in columns}
    used = sorted({name for formula in formulas.values() for name in formula.features})
    if unknown := [name for name in used if name not in known]:
        raise InputError(
            f"The feature map uses “{unknown[0]}”, which is not a feature. Use a column's name, or its place among "
            f"the features, from x1 to x{len(columns)}."
        )
    return FeatureMap(formulas, {name: known[name] for name in used})
