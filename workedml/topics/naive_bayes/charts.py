"""The pictures of naive Bayes: evidence adding up, and the posterior over two features."""

from dataclasses import replace

import numpy as np

from workedml.charts.figure import Figure
from workedml.core import common
from workedml.core.derived import derived
from workedml.core.inputs import Inputs
from workedml.core.plane import Plane
from workedml.models.arrays import Floats
from workedml.models.naive_bayes import NaiveBayes
from workedml.topics.naive_bayes.result import Case, examples, fitted, result
from workedml.topics.naive_bayes.settings import ORIGIN
from workedml.topics.shared.generative.charts import posterior_figure, waterfall, with_query
from workedml.topics.shared.generative.given import plane_over

MOST_BARS = 10


def figures(inputs: Inputs) -> tuple[Figure, Figure]:
    now = result(inputs)
    return (
        waterfall(*bars(now), now.verdict.names, now.verdict.leaders(2), total=not inputs[common.HIDE]),
        with_query(_posterior(inputs), picture(inputs), now.row),
    )


def bars(now: Case) -> tuple[list[str], Floats]:
    """The prior's term and each feature's, between the two leading classes. The weakest are merged."""
    names = np.array(["prior", *map(now.row.label, now.model.columns)], dtype=object)
    terms = now.explained.log_odds(*now.verdict.leaders(2))
    if len(terms) <= MOST_BARS + 1:
        return list(names), terms
    strongest_first = 1 + np.argsort(-np.nan_to_num(np.abs(terms[1:]), nan=np.inf), kind="stable")
    kept = [0, *strongest_first[: MOST_BARS - 1]]
    rest = strongest_first[MOST_BARS - 1 :]
    with np.errstate(invalid="ignore"):
        return [*names[kept], f"{len(rest):,} other features"], np.append(terms[kept], terms[rest].sum())


@derived
def picture(inputs: Inputs) -> Plane:
    """The plane of two features, without the others."""
    rows = examples(inputs)
    from_table = inputs[ORIGIN] == "fitted"
    axes = inputs.axes if from_table else tuple(rows.rows.columns[:2])
    ranges = tuple(inputs.table.ranges.get(name) if from_table else None for name in axes)
    two = replace(rows, rows=rows.rows[list(axes)], unlabelled=rows.unlabelled[list(axes)])
    return plane_over(two, axes, ranges)


def drawn_model(inputs: Inputs) -> NaiveBayes:
    """The model of the picture's features alone."""
    return fitted(inputs).model.only(list(picture(inputs).examples.rows.columns))


@derived
def _posterior(inputs: Inputs) -> Figure:
    return posterior_figure(picture(inputs), drawn_model(inputs))
