"""The worked solution: the SVM through its dual, or hand work on a given line."""

import math
from collections.abc import Iterator
from typing import Any

from workedml.core import text
from workedml.core.inputs import Inputs
from workedml.core.steps import Grid, Question, Solution, Step
from workedml.topics.svm.result import result
from workedml.topics.svm.result.line import Descending, OwnLine
from workedml.topics.svm.result.street import NoStreet, Street
from workedml.topics.svm.solution.boundary import boundary, predictions
from workedml.topics.svm.solution.descent import updates
from workedml.topics.svm.solution.dual import dual, multipliers
from workedml.topics.svm.solution.line import losses
from workedml.topics.svm.solution.optimality import kkt_check, objectives
from workedml.topics.svm.solution.wording import about_the_data, plus_bias


def solve(inputs: Inputs) -> Solution:
    found = result(inputs)
    if isinstance(found, OwnLine):
        return losses(found)
    if isinstance(found, Descending):
        return updates(found)
    steps = (_refusal(found),) if isinstance(found, NoStreet) else tuple(_steps(found))
    return Solution(_statement(found), steps, (Grid.of_examples(found.examples, coded=True),))


def _steps(street: Street) -> Iterator[Step]:
    yield from dual(street)
    yield from multipliers(street)
    yield from boundary(street)
    yield kkt_check(street)
    yield from objectives(street.model)
    yield from predictions(street.examples, street.model)


def _refusal(found: NoStreet) -> Step:
    ask, hint = "Is there a hard margin?", "It needs a boundary with every row on its own side."
    question = Question(ask, hint=hint, options=("yes", "no"))
    return Step(f"{ask} {text.message(found.reason)}", value="no", key="separable", question=question)


def _statement(found: Street | NoStreet) -> str:
    asked, hard = found.options, math.isinf(found.options["C"])
    where = "with a bias" if asked["intercept"] else "through the origin"
    goal = (
        r"The SVM minimises $\tfrac12 \lVert w \rVert^2$ subject to $y_i f(x_i) \ge 1$ for every row $i$."
        if hard
        else r"The SVM minimises $\tfrac12 \lVert w \rVert^2 + C \sum_i \xi_i$ subject to $y_i f(x_i) \ge 1 - \xi_i$ "
        rf"and $\xi_i \ge 0$, with $C = {text.decimal(asked['C'])}$, for every row $i$. "
        r"The slack $\xi_i$ is how far row $i$ may fall short."
    )
    sentences = [
        f"Find the {'hard' if hard else 'soft'}-margin SVM {where} on these {len(found.examples.y):,} labelled rows "
        "$(x_i, y_i)$.",
        *about_the_data(found.examples, asked["standardise"]),
        f"A row $x$ has the score {_score(asked)}.",
        goal,
        r"In the dual, $\alpha_i$ is the multiplier of row $i$'s margin constraint, and the rows with $\alpha_i > 0$ "
        "are the support vectors.",
    ]
    return " ".join(sentences)


def _score(asked: dict[str, Any]) -> str:
    bias = plus_bias(asked["intercept"])
    if asked["kernel"] == "linear":
        return rf"$f(x) = w \cdot x{bias}$"
    if asked["kernel"] == "rbf":
        kernel = rf"\exp(-{text.decimal(asked['gamma'])}\, \lVert x - x' \rVert^2)"
    else:
        kernel = rf"(x \cdot x'{' + 1' if asked['offset'] else ''})^{asked['degree']}"
    return rf"$f(x) = w \cdot \phi(x){bias}$, where $\phi(x) \cdot \phi(x') = K(x, x') = {kernel}$"
