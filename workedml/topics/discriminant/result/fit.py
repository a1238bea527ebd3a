"""The model under each assumption about the covariance, and what it makes of the row to classify."""

from dataclasses import dataclass
from typing import Any

from workedml.core import common, text
from workedml.core.derived import derived
from workedml.core.inputs import Inputs
from workedml.data.examples import Examples
from workedml.errors import InputError
from workedml.models import discriminant
from workedml.models.arrays import Floats
from workedml.models.discriminant import Discriminant, Explanation
from workedml.topics.discriminant.result.sheet import read_given
from workedml.topics.discriminant.settings import GIVEN, ORIGIN, SHRINKAGE
from workedml.topics.shared.generative.given import illustration
from workedml.topics.shared.generative.query import Query, preferred, query
from workedml.topics.shared.generative.verdict import Verdict

MOST_COLUMNS = 200  # after text is coded as 0/1 columns
MOST_CELLS = 5_000_000


@derived
def fitted(inputs: Inputs, kind: str) -> Discriminant:
    """`kind` is one of COVARIANCE's options."""
    if inputs[ORIGIN] == "given":
        return discriminant.from_parameters(**given(inputs), covariance=kind)
    rows = examples(inputs)
    return discriminant.fit(rows.X, rows.y, **options(inputs, kind))


def options(inputs: Inputs, kind: str) -> dict[str, Any]:
    """Of `discriminant.fit`."""
    if kind == "identity":
        return {"covariance": kind}
    return {"covariance": kind, "ddof": inputs.ddof, "shrinkage": inputs[SHRINKAGE]}


@derived
def given(inputs: Inputs) -> dict[str, Any]:
    return read_given(inputs[GIVEN])


def averaged(inputs: Inputs) -> bool:
    """Whether LDA's covariance is an average of given ones that differ."""
    return inputs[ORIGIN] == "given" and not fitted(inputs, "full").shared


@derived
def examples(inputs: Inputs) -> Examples:
    """The rows that the model is fitted to or, if it is given, rows drawn from it."""
    if inputs[ORIGIN] == "given":
        return illustration(fitted(inputs, "full"), inputs[common.SEED])
    rows = inputs.examples()
    width = len(rows.rows.columns) + sum(len(values) - 1 for values in rows.one_hot.values())
    if width > MOST_COLUMNS or width * len(rows.y) > MOST_CELLS:
        raise InputError(
            f"The table comes to {len(rows.y):,} rows of {width:,} numbers. This page takes {MOST_COLUMNS} columns and "
            f"{MOST_CELLS:,} numbers in all. Ignore some columns, or let the model use two features."
        )
    return rows


@dataclass(frozen=True, eq=False)
class Case:
    row: Query
    x: Floats  # (1, d) coded for the model
    explained: Explanation
    verdict: Verdict


@derived
def case(inputs: Inputs, kind: str) -> Case:
    rows = examples(inputs)
    row = query(inputs, rows)
    if unknown := [name for name, typed in row.typed.items() if not typed]:
        raise InputError(f"The row to classify has no value for “{unknown[0]}”. Type one under Values to classify.")
    x = rows.encode(row.frame).to_numpy(dtype=float)
    explained = fitted(inputs, kind).explain(x)
    verdict = Verdict(rows.class_names, explained.posterior, explained.scores, preferred(inputs, rows))
    return Case(row, x, explained, verdict)


def singularity(model: Discriminant, names: tuple[str, ...]) -> str:
    """Markdown on what is done about a singular covariance; empty if there is none."""
    d = len(model.columns)
    k, shape = min(enumerate(model.shapes), key=lambda pair: pair[1].rank)
    if shape.rank == d:
        return ""
    whose = "The covariance" if model.shared else f"The covariance of class {text.name(names[k])}"
    opening = f"**{whose} is singular**: its rank is {shape.rank}, not {d}, so it has no inverse. "
    if model.sizes is None:
        if any(each.floored for each in model.shapes):
            return opening + "In a direction where it has no variance but the classes differ, a tiny one stands in."
        return opening + "The pseudo-inverse stands in: it leaves out each direction in which nothing varies."
    if any(each.floored for each in model.shapes):
        return opening + (
            "Where the rows vary but a class's do not, its variance is raised to a billionth of theirs. That makes "
            "the model very sure of itself; shrinkage or more rows usually help."
        )
    return opening + (
        "The pseudo-inverse stands in: it leaves out each direction in which no row varies, with every column "
        "measured in units of its own spread."
    )
