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
from workedml.core.predictions import with_predictions
from workedml.core.settings import Choice, Number, Whole

ROOT = Path(__file__).parents[1]
# While working on some topics, walk only those: WORKEDML_TOPICS=svm,trees
TOPIC_NAMES = os.environ.get("WORKEDML_TOPICS", ",".join(catalogue.TOPICS)).split(",")
FIVE_X = np.array([[-1, 1, 1], [1, 1, 1], [-1, 1, -1], [-1, -1, 1], [1, 1, -1]])
FIVE_Y = np.array([-1, 1, 1, -1, 1])
FIVE_TEST = np.array([[1, -1, -1], [-1, -1, -1], [1, -1, 1]])
AWKWARD_NAMES = ["bill.len", "mass [g]", "a:b", "$5-$9", "a_b", "<b>", "=1+1", "体重", "50% & #1 {x}|`\\"]

# As users paste them: a gap that shifts the row numbers, three classes, bits, text, counts, and numbers alone.
OWN_TABLES = (
    "u,v,kind\nNA,1,a\n1,2,a\n2,1,a\n3,4,b\n2,5,a\n5,3,b\n6,6,b\n4,1,b\n5,2,a\n7,4,b\n3,3,?",
    "u,v,kind\n9,9,c\n1,2,a\n2,1,a\n8,7,c\n4,4,b\n2,3,a\n5,3,b\n9,6,c\n6,5,b\n1,1,b\n7,9,c\n3,1,a",
    "p,q,r,y\n1,1,0,1\n1,0,0,0\n1,1,1,1\n0,1,1,0\n0,0,1,0\n1,1,0,1\n1,0,1,0\n0,1,0,1",
    "sky,wind,count,play\nsun,low,5,yes\nsun,high,2,no\nrain,low,3,yes\nrain,high,4,no\nsun,low,1,no",
    "x,y\n1,12\n2,14\n3,15\n4,18\n5,21",
    "calls\n3\n5\n2\n4\n4\n7",
)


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


def predictions_of(inputs):
    return with_predictions(inputs.table, inputs.result.predictor)


def other_values(topic, kinds):
    """Each name and text that differs from the default: a number's two ends, and every other option."""
    for setting in (s for s in (*topic.settings, *topic.conventions) if isinstance(s, kinds)):
        if isinstance(setting, Number | Whole):
            yield from ((setting.name, setting.spell(end)) for end in (setting.low, setting.high))
        elif isinstance(setting, Choice):
            yield from ((setting.name, option) for option in setting.options if option != setting.default)
        else:
            yield setting.name, setting.spell(not setting.default)


def open_page(page, /, **params):
    """Run a page without a browser, as if by this link. Topics show six decimals, as the syllabus gives them."""
    params = {"digits": "yes", **params} if page in catalogue.TOPICS else params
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
