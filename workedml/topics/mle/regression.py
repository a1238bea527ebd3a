"""A regression on the current table: its columns, the moved row, and the fit under each kind of noise."""

from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from workedml.core import common
from workedml.core.inputs import Inputs
from workedml.data.examples import Examples, Needs, prepare
from workedml.errors import InputError
from workedml.models.arrays import Floats
from workedml.models.mle.regression import Regression, fit_regression
from workedml.topics.mle.settings import ERRORS, ROW, SHIFT, SPREAD, SPREADS, USING, Slider

METHODS = {"gaussian": "Gaussian", "laplace": "Laplace", "known": "weighted"}
SPREAD_NAMES = ("variance", "var", "sd", "std", "sigma", "sigma2", "σ", "σ²", "standard deviation")
MOST_COLUMNS = 50
MOST_LAPLACE_ROWS = 2_000


@dataclass(frozen=True, eq=False)
class Data:
    examples: Examples  # the features only, with the row moved
    variances: Floats | None
    row: int  # the moved row's place
    shift: float


def spread_column(inputs: Inputs) -> str:
    """The column that gives each row's noise: the one picked, or one named like it. Empty if there is none."""
    columns, needed = inputs.columns, inputs[ERRORS] == "known"
    named = [name for name in columns if name == inputs[SPREADS]] or [c for c in columns if c.lower() in SPREAD_NAMES]
    return next((name for name in named if needed or name not in inputs[USING]), "")


def feature_options(inputs: Inputs) -> tuple[str, ...]:
    taken = spread_column(inputs) if inputs[ERRORS] == "known" else ""
    return tuple(name for name in inputs.columns if name != taken)


def features(inputs: Inputs) -> tuple[str, ...]:
    spread = spread_column(inputs)
    offered = [name for name in inputs.columns if name != spread]
    telling = [name for name in (inputs.source.axes if inputs.source else ()) if name in offered][:1]
    return tuple([name for name in dict.fromkeys(inputs[USING]) if name in offered] or telling or offered)


def needs(inputs: Inputs) -> Needs:
    return Needs(numeric=True, regression=True, max_rows=MOST_LAPLACE_ROWS if inputs[ERRORS] == "laplace" else 100_000)


def prepared_columns(inputs: Inputs) -> tuple[str, ...]:
    return (*features(inputs), *filter(None, [spread_column(inputs)]))


def observed(inputs: Inputs) -> Examples:
    """The features and the noise column, as the table has them."""
    seed = inputs[common.SEED]
    return inputs.remember(prepare, inputs.table, needs(inputs), inputs.target, prepared_columns(inputs), (), seed)


def shift(inputs: Inputs) -> Slider:
    y = observed(inputs).y
    reach = 2 * max(float(y.max()) - float(y.min()) or max(abs(float(y[0])), 1), 1e-90)
    return Slider.fitted(inputs, SHIFT, 0, -reach, reach)


def data(inputs: Inputs) -> Data:
    plain = _unmoved(inputs)
    return inputs.remember(moved, plain, min(inputs[ROW], len(plain.examples.y)) - 1, shift(inputs).value)


def _unmoved(inputs: Inputs) -> Data:
    spread, needed = spread_column(inputs), inputs[ERRORS] == "known"
    if needed and not spread:
        raise InputError("This noise needs a column with each row's variance. Pick one, or add one to the table.")
    return inputs.remember(_separated, observed(inputs), spread, inputs[SPREAD] == "sd", needed)


def moved(given: Data, row: int, by: float) -> Data:
    y = given.examples.y.astype(float)
    y[row] += by
    return Data(replace(given.examples, y=y), given.variances, row, given.shift + by)


def _separated(examples: Examples, spread: str, squared: bool, needed: bool) -> Data:
    variances = None
    if spread:
        column = examples.rows[spread]
        if pd.api.types.is_numeric_dtype(column) and column.between(0, 1e50, inclusive="right").all():
            variances = column.to_numpy(dtype=float) ** (1 + squared)
        elif needed:
            raise InputError(
                f"Every {'standard deviation' if squared else 'variance'} must be a number above 0 and at most "
                f"1e50, but column “{spread}” has one that is not. Correct it, or pick another column."
            )
        one_hot = {name: values for name, values in examples.one_hot.items() if name != spread}
        examples = replace(examples, rows=examples.rows.drop(columns=spread), one_hot=one_hot)
    if (width := len(examples.X.columns)) > MOST_COLUMNS:
        raise InputError(f"This page fits at most {MOST_COLUMNS} weights, and these features need {width}. Pick fewer.")
    return Data(examples, variances, 0, 0.0)


def fit(given: Data, errors: str, intercept: bool) -> Regression:
    noise = "laplace" if errors == "laplace" else "gaussian"
    variances = given.variances if errors == "known" else None
    return fit_regression(given.examples.X, given.examples.y, noise, variances, intercept)


def fitted(inputs: Inputs, errors: str = "") -> Regression:
    return inputs.remember(fit, data(inputs), errors or inputs[ERRORS], inputs[common.BIAS] == "free")


def rivals(inputs: Inputs) -> dict[str, Regression]:
    """The chosen fit, and those under the other kinds of noise that this table allows."""
    given, fits = data(inputs), {inputs[ERRORS]: fitted(inputs)}
    possible = {
        "gaussian": True,
        "laplace": len(given.examples.y) <= MOST_LAPLACE_ROWS,
        "known": given.variances is not None,
    }
    for errors in METHODS:
        if possible[errors]:
            with suppress(InputError):
                fits[errors] = fitted(inputs, errors)
    return {errors: fits[errors] for errors in METHODS if errors in fits}


def coefficient_names(model: Regression) -> tuple[str, ...]:
    return (*(f"coefficient of {name}" for name in model.columns), *["bias"] * model.intercept)


def influence(inputs: Inputs) -> tuple[Floats, dict[str, Floats]]:
    """Shifts of the moved row, and the first coefficient of each fit after each."""
    plain, given, slider = _unmoved(inputs), data(inputs), shift(inputs)
    return inputs.remember(
        _influence, plain, given.row, slider.low, slider.high, tuple(rivals(inputs)), inputs[common.BIAS] == "free"
    )


def _influence(
    plain: Data, row: int, low: float, high: float, kinds: tuple[str, ...], intercept: bool
) -> tuple[Floats, dict[str, Floats]]:
    def first(errors: str, by: float) -> float:
        return float(fit(moved(plain, row, by), errors, intercept).coefficients[0])

    shifts = np.linspace(low, high, 41 if plain.examples.X.size <= 1_000 else 9)
    # Squared losses make the coefficients linear in y, so their two ends are enough.
    return shifts, {
        errors: np.array([first(errors, by) for by in shifts])
        if errors == "laplace"
        else np.linspace(first(errors, low), first(errors, high), len(shifts))
        for errors in kinds
    }


def note(model: Regression) -> str:
    """What is unusual about this fit, if anything."""
    notes = []
    if model.rank < len(model.coefficients):
        notes.append(
            "A column is constant or a combination of others, or rows are too few, so many coefficients give "
            "the same fit. This is one set of them."
        )
    elif not model.unique:
        notes.append("There is a tie: a whole range of coefficients is equally likely. This is one end of it.")
    if model.scale == 0:
        notes.append("The fit is exact, so the likelihood grows without limit as the noise shrinks to 0.")
    return " ".join(notes)
