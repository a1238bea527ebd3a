"""The Python that gives the page's key number."""

import math

from workedml.core import snippets
from workedml.core.inputs import Inputs
from workedml.topics.logistic.result import Descent, FromCoefficients, FromScore, result
from workedml.topics.logistic.settings import SCORE


def code(inputs: Inputs) -> str:
    fit = result(inputs)
    if isinstance(fit, FromCoefficients):
        return _coefficients(fit)
    if isinstance(fit, FromScore):
        return _score(fit, inputs[SCORE])
    call = f"logistic.fit(X, y, {snippets.arguments(**fit.options)})"
    if isinstance(fit, Descent):
        ending = f"descent = {call}\nmodel = descent.after({fit.t})  # steps\nprint(model)\nprint(model.loss)\n"
    else:
        ending = f"model = {call}\nprint(model)\nprint(model.least_loss)  # nan if there is no minimum\n"
    return f"from workedml.models import logistic\n{snippets.load_examples(inputs)}\n{ending}"


def _coefficients(found: FromCoefficients) -> str:
    *weights, bias = found.model.theta.tolist()
    arguments = snippets.arguments(weights=weights, bias=bias, row=found.model.x[:-1].tolist())
    return (
        f"from workedml.models.logistic import given\n\nmodel = given.at_row({arguments})\n"
        f"print(model.value_for({found.varied}, {found.wanted!r}))  # a feature's place from 0, a probability\n"
        "print(model.probability)\n"
    )


def _score(found: FromScore, typed: str) -> str:
    points = {name: found.points[name].tolist() for name in found.formula.features}
    labels = [None if math.isnan(label) else int(label) for label in found.model.labels]
    if found.model.labelled:
        key_number = "model.log_likelihood"
    else:
        key_number = "model.predictions.sum()" if labels else "float('nan')"
    return (
        "from workedml.data.formula import read_formula\nfrom workedml.models.logistic import given\n\n"
        f"score = read_formula({typed!r})\nmodel = given.scored(score({points!r}), {labels!r})\n"
        f"print(model)\nprint({key_number})\n"
    )
