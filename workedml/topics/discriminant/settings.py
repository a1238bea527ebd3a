"""The inputs of discriminant analysis, its tables, and the presets that fill them."""

from functools import cache, partial
from math import sqrt

import numpy as np
import pandas as pd

from workedml.core import sources
from workedml.core.settings import Choice, Flag, Number, Sheet, Whole
from workedml.core.sources import Source
from workedml.core.topic import Preset
from workedml.data.table import Table
from workedml.models import discriminant
from workedml.models.discriminant import Discriminant

ORIGIN = Choice("parameters", "Parameters", "fitted", {"fitted": "Fitted", "given": "Given"})
COVARIANCE = Choice(
    "covariance",
    "Covariance",
    "shared",
    {
        "shared": "Shared (LDA)",
        "full": "One per class (QDA)",
        "diagonal": "Diagonal (naive Bayes)",
        "identity": "Identity (nearest mean)",
    },
    help="The model of the headline and the worked solution.",
)
TITLES = {
    "shared": "LDA",
    "full": "QDA",
    "diagonal": "Gaussian naive Bayes",
    "identity": "LDA with identity covariance",
}
SHRINKAGE = Number(
    "shrinkage", "Shrinkage", 0, 0, 1, 0.05, help="Pulls each covariance towards the diagonal of the pooled one."
)
GIVEN = Sheet(
    "given",
    "The given parameters",
    "class,prior,mean,covariance\n-1,1/2,0 0,1 0; 0 1\n+1,1/2,0 0,16 0; 0 16",
    help="A row per class. Put spaces between numbers, and a semicolon between the rows of a matrix. "
    "If all classes share a covariance, type it in one row and leave the others empty.",
)
AVERAGE = Flag(
    "average",
    "Average the covariances",
    False,
    help="Where the given covariances differ, LDA takes their average, weighted by the priors.",
)
FEATURE_COUNT = Whole("d", "Features d", 10, 1, 100)
CLASS_COUNT = Whole("k", "Classes K", 3, 2, 30)


def _tilted(rising: float, falling: float) -> list[list[float]]:
    """A root R of the covariance R'R with these variances along the two diagonals."""
    return [[sqrt(falling / 2), -sqrt(falling / 2)], [sqrt(rising / 2), sqrt(rising / 2)]]


# Each has a title, and every class's mean and root. Rows are drawn through the roots, so every machine draws the same.
_GAUSSIANS = {
    "crossed": (
        "Two crossed Gaussians",
        np.array([[-0.4, 0.4], [0.7, -0.7]]),
        np.array([_tilted(2.8, 0.2), [[-sqrt(0.06), -sqrt(0.06)], [sqrt(0.34), -sqrt(0.34)]]]),
    ),
    "parallel": ("Two parallel Gaussians", np.array([[-0.5, 0.2], [0.5, -0.2]]), np.array([_tilted(1.85, 0.15)] * 2)),
    "spheres": ("Two spheres in 10 dimensions", np.array([[-0.4] * 10, [0.4] * 10]), np.array([np.eye(10)] * 2)),
}


@cache
def truth(source: str) -> Discriminant | None:
    """The model behind a data set, where it is known."""
    if source not in _GAUSSIANS:
        return None
    _, means, roots = _GAUSSIANS[source]
    columns = [f"x{j + 1}" for j in range(means.shape[1])]
    return discriminant.from_parameters(["A", "B"], columns, [0.5, 0.5], means, [root.T @ root for root in roots])


def _sample(source: str, n: int, noise: float, seed: int) -> Table:
    model = truth(source)
    assert model is not None
    _, means, roots = _GAUSSIANS[source]
    codes = np.arange(n) % 2
    rows = discriminant.gaussian_rows(means, list(roots), codes, np.random.default_rng(seed))
    return Table(pd.DataFrame(rows.round(3), columns=list(model.columns)).assign(y=model.classes[codes]))


SOURCES = (
    *(Source(name, about[0], partial(_sample, name), sampled=True) for name, about in _GAUSSIANS.items()),
    sources.fixed("four_points", "Four points on a line", "x1,x2,y\n1,2,0\n2,3,0\n3,4,1\n4,5,1\n2,5,?"),
    *sources.CLASSIFICATION,
)

_FOUR_POINTS = {"data": "four_points", "covariance": "shared"}
PRESETS = (
    Preset(
        "crossed",
        "Three assumptions, three boundaries",
        {"data": "crossed", "covariance": "full"},
        (
            "Raise the shrinkage to 1. The ellipses straighten, and all three models become one.",
            "Pick the two parallel Gaussians. Now LDA is enough, and only naive Bayes is held back.",
            "Under **Points, seed**, take 10 points and change the seed. Which boundary jumps about most?",
        ),
    ),
    Preset("estimates", "LDA estimates by hand", _FOUR_POINTS | {"view": "solution"}),
    Preset(
        "singular",
        "The LDA boundary, with a singular covariance",
        _FOUR_POINTS | {"view": "why", "part": "boundary"},
        (
            "The points lie on one line, so LDA's ellipses are flat. Add a little shrinkage.",
            "Edit the table to move one point off the line.",
        ),
    ),
    Preset(
        "diagonal",
        "Gaussian naive Bayes is QDA with diagonal covariances",
        {"parameters": "given", "covariance": "full", "query": "x1=1,x2=2", "view": "why", "part": "diagonal"},
        (
            "The means are equal, so LDA has no boundary at all. Move one mean to 3 0.",
            "Change a covariance to 16 12; 12 16. Now QDA and naive Bayes part.",
        ),
    ),
    Preset("count", "How many free parameters?", {"data": "crossed", "view": "why", "part": "count"}),
    Preset(
        "overfit",
        "Which model overfits sooner?",
        {"data": "spheres", "view": "experiments", "part": "overfit"},
    ),
    Preset(
        "identity",
        "Identity covariance and logistic regression are both linear",
        {"data": "parallel", "view": "why", "part": "identity"},
    ),
    Preset(
        "little_data",
        "Against logistic regression on very little data",
        {"data": "spheres", "view": "experiments", "part": "logistic"},
    ),
    Preset(
        "iris",
        "Fisher's irises",
        {"data": "iris", "features": "two"},
        (
            "Setosa is far tighter than the others, but LDA must give all three one shape.",
            "Let the model use all four features. Does the training error fall?",
        ),
    ),
    Preset(
        "cancer",
        "Breast cancer: 30 features and few rows",
        {"data": "cancer", "view": "experiments", "part": "overfit"},
    ),
)
