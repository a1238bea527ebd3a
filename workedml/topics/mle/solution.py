"""The rows, the worked solution and the code for whichever kind of fit is chosen."""

import pandas as pd

from workedml.core import common, snippets
from workedml.core.inputs import Inputs
from workedml.core.steps import Solution
from workedml.data.examples import Examples, Needs
from workedml.errors import InputError
from workedml.models.arrays import Floats
from workedml.topics.mle import column, column_steps, prior_steps, regression, regression_steps, updating
from workedml.topics.mle.settings import ERRORS, FIT, SPREAD


def examples(inputs: Inputs) -> Examples:
    return regression.observed(inputs) if inputs[FIT] == "regression" else column.observed(inputs)


def predict(inputs: Inputs, rows: pd.DataFrame) -> Floats:
    if inputs[FIT] != "regression":
        raise InputError("A model of one column says the same for every row. Fit a regression to predict.")
    return regression.fitted(inputs).predict(rows)


def solve(inputs: Inputs) -> Solution:
    solvers = {"column": column_steps.solve, "prior": prior_steps.solve, "regression": regression_steps.solve}
    return solvers[inputs[FIT]](inputs)


def code(inputs: Inputs) -> str:
    if inputs[FIT] == "regression":
        return _loading(inputs, regression.needs(inputs), regression.prepared_columns(inputs)) + _regression(inputs)
    fitted = column.fitted(inputs)
    options, shown = {
        "poisson": ("", "fit.rate"),
        "exponential": ("", "fit.rate"),
        "bernoulli": (f", success={fitted.success!r}", "fit.estimate"),
        "categorical": ("", "fit.categories, fit.probabilities"),
        "gaussian": (f", ddof={inputs.ddof}", "fit.mean, fit.variance"),
    }[fitted.family]
    fitting = f"fit = mle.fit_{fitted.family}(examples.y{options})\nprint({shown}, fit.log_likelihood)\n"
    if inputs[FIT] == "column":
        return _loading(inputs, column.NEEDS, ()) + fitting
    update = updating.updated(inputs)
    return (
        "from workedml.models import mle_priors\n"
        + _loading(inputs, column.NEEDS, ())
        + fitting
        + f"\nprior = mle_priors.{update.prior!r}\n"
        f"posterior = prior.updated(n={update.seen}, total={update.total!r})  # the observations seen so far\n"
        "print(posterior.mode, posterior.mean)\n"
    )


def _loading(inputs: Inputs, needs: Needs, features: tuple[str, ...]) -> str:
    loading = snippets.prepare_examples(
        inputs, needs, target=inputs.target, features=features, seed=inputs[common.SEED]
    )
    return f"from workedml.models import mle\n{loading}"


def _regression(inputs: Inputs) -> str:
    data, model = regression.data(inputs), regression.fitted(inputs)
    lines = [f"X, y = examples.X[{list(model.columns)!r}], examples.y.astype(float)"]
    if data.shift:
        lines.append(f"y[{data.row}] += {data.shift!r}")
    options = snippets.arguments(noise=model.noise, intercept=model.intercept)
    if inputs[ERRORS] == "known":
        options += f", variances=examples.X[{regression.spread_column(inputs)!r}]" + " ** 2" * (inputs[SPREAD] == "sd")
    lines += [f"fit = mle.fit_regression(X, y, {options})", "print(fit.weights, fit.bias, fit.log_likelihood)\n"]
    return "\n".join(lines)
