"""What many tests share."""

import importlib
import os
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import pandas as pd
from streamlit.testing.v1 import AppTest

from workedml import catalogue
from workedml.core import links

ROOT = Path(__file__).parents[1]
# While working on some topics, walk only those: WORKEDML_TOPICS=svm,trees
TOPIC_NAMES = os.environ.get("WORKEDML_TOPICS", ",".join(catalogue.TOPICS)).split(",")
FIVE_X = np.array([[-1, 1, 1], [1, 1, 1], [-1, 1, -1], [-1, -1, 1], [1, 1, -1]])
FIVE_Y = np.array([-1, 1, 1, -1, 1])
FIVE_TEST = np.array([[1, -1, -1], [-1, -1, -1], [1, -1, 1]])
AWKWARD_NAMES = ["bill.len", "mass [g]", "a:b", "$5-$9", "a_b", "<b>", "=1+1", "体重", "50% & #1 {x}|`\\"]


@dataclass(frozen=True)
class Row:
    """A syllabus exercise: the preset that opens it, what the page then shows, and a change that alters it."""

    example: str
    shows: tuple[str, ...]  # in Markdown, LaTeX source or the headline
    changed_by: dict[str, str] = field(default_factory=dict)  # after which the first of `shows` is gone
    params: dict[str, str] = field(default_factory=dict)


def syllabus(topic):
    return importlib.import_module(f"tests.syllabus.{topic}").ROWS


def inputs_of(topic, **params):
    inputs, problems = links.read(catalogue.topic(topic), params)
    assert problems == []
    return inputs


def open_page(page, /, **params):
    """Run a page without a browser, as if by this link."""
    app = AppTest.from_file(ROOT / "app.py", default_timeout=300)
    if page:
        app.switch_page(f"pages/{page}.py")
    app.query_params.update(params)
    app.run()
    assert [[*error.stack_trace, error.value] for error in app.exception] == []
    return app


def shown(app):
    """All the text on a page."""
    parts = [element.value for kind in ("markdown", "caption", "info", "warning") for element in app.get(kind)]
    return "\n".join([*parts, *(f"{metric.label} {metric.value}" for metric in app.metric)])


def warnings(app):
    return [element.value for element in app.warning]


def awkward_table(seed):
    """A small random table with the flaws of real ones. Returns features and labels."""
    rng = np.random.default_rng(seed)
    n, d = rng.choice([2, 3, 5, 8, 20, 40]), rng.integers(1, 6)
    makers = [
        lambda: rng.normal(size=n),
        lambda: rng.integers(0, 3, n).astype(float),
        lambda: rng.integers(0, 2, n).astype(float),
        lambda: np.full(n, 7.0),
        lambda: rng.normal(size=n) * 10.0 ** rng.integers(-12, 13),
        lambda: 1e9 + rng.integers(0, 4, n),
        lambda: 1 + rng.integers(0, 3, n) * np.finfo(float).eps,
        lambda: rng.choice(AWKWARD_NAMES, n),
    ]
    columns = [makers[rng.integers(len(makers))]() for _ in range(d)]
    if d > 1 and rng.random() < 0.25:
        columns[-1] = columns[0]
    X = pd.DataFrame(dict(zip(map(str, rng.permutation(AWKWARD_NAMES)), columns, strict=False)))
    return X, rng.choice(rng.permutation(AWKWARD_NAMES)[: rng.choice([2, 2, 2, 3])], n)


def as_csv(X, y):
    return X.assign(label=y).to_csv(index=False)
