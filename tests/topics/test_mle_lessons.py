import math

import numpy as np
import pytest
from scipy import stats

from tests.helpers import as_csv, awkward_table, inputs_of, open_page, shown, warnings
from tests.models.test_mle_regression import corner_fits, exact_least_squares
from tests.seeds import SEEDS
from workedml import InputError
from workedml.practice.problems import draw_problem
from workedml.topics.mle import TOPIC
from workedml.topics.mle.charts import figures, observations
from workedml.topics.mle.result import column, regression


def poisson_key(table, params):
    x = table.iloc[:, 0].to_numpy(dtype=int)
    height = stats.poisson.logpmf(x, x.mean()).sum()
    return [x.sum(), x.mean(), math.log(math.prod(map(math.factorial, x))), height]


def coin_key(table, params):
    n, k = len(table), (table["toss"] == "heads").sum()
    a, b = int(params["a"]) + k, int(params["b"]) + n - k
    return [k, k / n, a, b, (a - 1) / (a + b - 2), stats.beta.mean(a, b)]


def categorical_key(table, params):
    shares = table["colour"].value_counts(normalize=True).sort_index()
    return [*shares, np.log(table["colour"].map(shares)).sum()]


def gaussian_key(table, params):
    x = table["length"].to_numpy()
    variance = x.var(ddof=params["divisor"] == "n-1")
    return [x.sum(), x.mean(), len(x) * x.var(), variance, variance**0.5, stats.norm.logpdf(x, x.mean(), x.std()).sum()]


def least_squares_key(table, params):
    x1, x2, y = table.to_numpy().T
    c = exact_least_squares(np.c_[x1, x2], y, np.ones(4))
    r = y - np.c_[x1, x2] @ c
    height = stats.norm.logpdf(r, 0, (r @ r / 4) ** 0.5).sum()
    return [x1 @ x1, x1 @ x2, x2 @ x2, x1 @ y, x2 @ y, *c, r @ r, r @ r / 4, height]


def weighted_key(table, params):
    x, noise, y = table.to_numpy().T
    v = noise**2 if params["spread"] == "sd" else noise
    (c,) = exact_least_squares(x[:, None], y, v)
    return [x / v @ x, x / v @ y, c, ((y - c * x) ** 2 / v).sum(), stats.norm.logpdf(y, c * x, v**0.5).sum()]


def laplace_key(table, params):
    x, y = table.to_numpy().T
    best, loss = corner_fits(x[:, None], y)
    assert np.ptp(best) < 1e-9
    return [best[0, 0], loss, loss / 5, stats.laplace.logpdf(y, best[0, 0] * x, loss / 5).sum()]


@pytest.mark.parametrize("kind", TOPIC.kinds[:7], ids=lambda kind: kind.name)
def test_keys_agree_with_an_independent_calculation(kind):
    oracle = globals()[kind.name.removeprefix("mle_") + "_key"]
    for seed in SEEDS:
        conventions = {c.name: list(c.options)[seed % 2] for c in kind.conventions}
        problem = draw_problem(TOPIC, kind, seed, conventions)
        key = [step.value for step in problem.solution.questions]
        assert key == pytest.approx(oracle(problem.inputs.table.frame, problem.inputs.params))


@pytest.mark.parametrize("target", ["body mass (g)", "bill length (mm)"])
def test_grouped_terms_keep_the_whole_sum(target):
    fitted = inputs_of("mle", example="penguins", target=target).result.column
    terms = observations.terms(fitted)
    assert len(terms) <= observations.MOST_TERMS and terms["count"].sum() == 342
    squares = terms["squares"] + terms["count"] * (terms["statistic"] - 40) ** 2
    assert squares.sum() == pytest.approx(((fitted.fit.x - 40) ** 2).sum())


@pytest.mark.parametrize(
    ("cells", "family"),
    [
        ("0 1 1", "bernoulli"),
        ("+ - +", "bernoulli"),
        ("a b c", "categorical"),
        ("0 3 1", "poisson"),
        ("6 4 2 31 5", "poisson"),
        ("3 400", "poisson"),
        ("162 175 168", "gaussian"),
        ("0.5 2", "gaussian"),
    ],
)
def test_the_distribution_suits_the_column(cells, family):
    assert inputs_of("mle", table="\n".join(["x", *cells.split()])).result.column.family == family


@pytest.mark.parametrize(
    ("params", "words"),
    [
        ({"table": "x\n2.5\n2.5"}, "All values are equal"),
        ({"table": "x\n0\n0", "family": "poisson"}, "at the edge"),
        ({"table": "x,y\n1,2\n2,4\n3,6", "fit": "regression"}, "The fit is exact"),
        ({"table": "a,b,y\n1,2,2\n2,4,5\n3,6,5", "fit": "regression"}, "combination of others"),
        ({"table": "y\n1\n2\n5\n9", "fit": "regression", "errors": "laplace"}, "There is a tie"),
    ],
)
def test_degenerate_data_gets_a_note(params, words):
    for view in ("explore", "solution"):
        app = open_page("mle", view=view, **params)
        assert words in shown(app) and warnings(app) == []


@pytest.mark.parametrize(
    ("params", "words"),
    [
        ({"table": "x\n2\n-1", "family": "poisson"}, "whole number"),
        ({"table": "x\n2\n1.5", "family": "poisson"}, "whole number"),
        ({"table": "x\n2\n0", "family": "exponential"}, "above 0"),
        ({"table": "x\n2e9\n1e9", "family": "exponential"}, "another unit"),
        ({"table": "x,variance,y\n1,0,2\n2,1,3", "fit": "regression", "errors": "known"}, "above 0"),
        ({"table": "x,sd,y\n1,-1,2\n2,1,3", "fit": "regression", "errors": "known", "spread": "sd"}, "above 0"),
    ],
)
def test_impossible_data_gets_a_message(params, words):
    assert words in warnings(open_page("mle", **params))[0]


@pytest.mark.parametrize("part", [derivation.name for derivation in TOPIC.derivations])
def test_every_derivation_is_checked_whatever_the_table(part):
    for data in ("colours", "line"):
        app = open_page("mle", view="why", part=part, data=data)
        assert warnings(app) == [] and app.get("vega_lite_chart") and "On your numbers" in shown(app)


@pytest.mark.parametrize(
    "state",
    [{"family": family, "fit": fit} for family in column.SYMBOLS for fit in ("column", "prior", "listed")]
    + [{"fit": "regression", "errors": errors} for errors in regression.METHODS],
    ids=str,
)
def test_awkward_tables_in_every_state(state):
    for seed in range(20):
        X, y = awkward_table(seed)
        inputs = inputs_of("mle", table=as_csv(X, y), target=X.columns[0], spreads=X.columns[-1], **state)
        try:
            steps, drawn = TOPIC.solve(inputs).steps, figures(inputs)
        except InputError:
            continue
        numbers = [*(step.value for step in steps), *(value for figure in drawn for value in figure.values.values())]
        assert all(math.isfinite(value) for value in numbers if isinstance(value, float)), seed


def test_the_prompts_about_outliers_are_true():
    def weights(example, **params):
        return {k: fit.weights for k, fit in inputs_of("mle", example=example, **params).result.rivals.items()}

    near, far = weights("outlier"), weights("outlier", shift="-36")
    assert far["laplace"] == pytest.approx(near["laplace"]) and far["gaussian"] < near["gaussian"] - 1
    near, far = weights("stack_loss"), weights("stack_loss", shift="-30")
    assert (near["gaussian"] / near["laplace"] > 2).tolist() == [False, True, True]
    assert far["laplace"] == pytest.approx(near["laplace"]) and far["gaussian"] != pytest.approx(near["gaussian"])
