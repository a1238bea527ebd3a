"""The Python that gives the page's key number."""

from workedml.core import common, snippets
from workedml.core.inputs import Inputs
from workedml.data.examples import Needs
from workedml.models.mle.distributions import Categorical
from workedml.models.mle.priors import Beta, Normal
from workedml.models.mle.trials import Binomial, Geometric
from workedml.topics.mle.result import result, rows
from workedml.topics.mle.result.column import NEEDS, Column
from workedml.topics.mle.result.guessing import Guessing
from workedml.topics.mle.result.listed import Weighing
from workedml.topics.mle.result.regression import Regressing
from workedml.topics.mle.result.updating import Updating


def code(inputs: Inputs) -> str:
    match found := result(inputs):
        case Guessing():
            fitting = _fitting(found.column, found.ddof)
            return f"{_loading(inputs, NEEDS, ())}{fitting}print(fit)\nprint({_estimate(found.column)})\n"
        case Updating():
            imports = "from workedml.models.mle import priors\n"
            if found.arrivals.seed is not None:
                imports += "from workedml.models.streams import stream\n"
            return imports + _loading(inputs, NEEDS, ()) + _fitting(found.column, 0) + _update(found)
        case Weighing():
            imports = "from workedml.models.mle import listed\n"
            return imports + _loading(inputs, NEEDS, ()) + _fitting(found.column, 0) + _weighing(found)
        case Regressing():
            return _loading(inputs, rows.needs(inputs), rows.prepared_columns(inputs)) + _regression(found)


def _loading(inputs: Inputs, needs: Needs, features: tuple[str, ...]) -> str:
    seed = inputs[common.SEED]
    loading = snippets.prepare_examples(inputs, needs, target=inputs.target, features=features, seed=seed)
    return f"from workedml.models import mle\n{loading}\n"


def _fitting(column: Column, ddof: int) -> str:
    fit, family, options = column.fit, column.family, ""
    if family == "bernoulli":
        options = f", success={column.success!r}"
    elif family == "gaussian":
        options = f", ddof={ddof}"
    elif family == "interval":
        family, options = "uniform", ", from_zero=False"
    elif isinstance(fit, Binomial):
        options = f", trials={fit.trials}"
    elif isinstance(fit, Geometric):
        options = f", counting={'trials' if fit.least else 'failures'!r}"
    return f"fit = mle.fit_{family}(examples.y{options})\n"


def _estimate(column: Column) -> str:
    if isinstance(column.fit, Categorical):
        return f"fit.probabilities[{column.fit.success}]"
    return {"μ": "fit.mean", "λ": "fit.rate", "p": "fit.p", "θ": "fit.high"}[column.symbol]


def _update(update: Updating) -> str:
    fit, prior, seed = update.column.fit, update.prior, update.arrivals.seed
    seen = f":{update.seen}" if seed is None else f"stream({seed}).permutation(len(fit.x))[:{update.seen}]"
    if update.column.family == "categorical" and isinstance(fit, Categorical) and isinstance(prior, Beta):
        return (
            f"seen = fit.codes[{seen}]\n"
            f"counts = (seen[:, None] == range({prior.categories})).sum(axis=0)\n"
            f"print(priors.dirichlet_mode(counts, a={prior.a!r})[{fit.success}])  # the MAP estimate\n"
        )
    noise = f", noise={prior.noise!r}" if isinstance(prior, Normal) else ""
    made = f"jeffreys(fit{noise})" if update.by_jeffreys else repr(prior)
    return (
        f"seen = fit.x[{seen}]\n"
        f"posterior = priors.{made}.updated(len(seen), float(seen.sum()))\n"
        "print(posterior)\n"
        "print(posterior.mode)  # the MAP estimate\n"
    )


def _weighing(weighing: Weighing) -> str:
    found = weighing.found
    listing = snippets.arguments(values=found.values.tolist(), priors=found.priors.tolist())
    sd = f", sd={weighing.sd!r}" if weighing.sd else ""
    return f"posterior = listed.weigh(fit, {listing}{sd})\nprint(posterior)\nprint(posterior.map)\n"


def _regression(found: Regressing) -> str:
    data, model = found.data, found.model
    lines = [f"X = examples.X[{list(model.columns)!r}]", "y = examples.y.astype(float)"]
    if data.shift:
        lines.append(f"y[examples.numbers == {data.row}] += {data.shift!r}")
    options = snippets.arguments(noise=model.noise, intercept=model.intercept)
    if found.errors == "known" and data.noise:
        power = " ** 2" if data.noise.holds == "sd" else ""
        options += f", variances=examples.X[{data.noise.cells.name!r}]{power}"
    lines += [f"fit = mle.fit_regression(X, y, {options})", "print(fit)", "print(fit.coefficients[0])\n"]
    return "\n".join(lines)
