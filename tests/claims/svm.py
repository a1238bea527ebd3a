import numpy as np
from scipy.optimize import linprog
from sklearn.svm import SVC

from tests.claims import NUMBER, Claim, number, random_table, rounds_to
from workedml.models import svm

CASES = 200
NEAR = 1e-6


def cases(rng):
    link = {"table": random_table(rng), "c": rng.choice([0.05, 1, 10]), "bias": rng.choice(["free", "free", "origin"])}
    if rng.random() < 0.05:
        return {"table": "a,b,y\n1,2,+\n1,3,-\n5,4,-\n5,2,+"}
    if rng.random() < 0.2:
        task = {"task": rng.choice(["line", "descent"]), "rate": rng.choice([0.1, 10]), "schedule": "constant"}
        return link | task | {"bias": "free", "updates": 60}
    if rng.random() < 0.2:
        return link | {"table": random_table(rng, features=2)} | given(rng)
    kernel = rng.choice(["linear", "linear", "linear", "poly", "rbf"])
    units = rng.choice(["given", "given", "given", "standard"])
    return link | {"kernel": kernel, "units": units, "margin": rng.choice(["soft", "soft", "hard"])}


def given(rng):
    two_rows = {"table": "x,y\n0,a\n2,b\n5,b", "margin": "hard", "bias": "free", "task": "multipliers"}
    return [
        two_rows | {"alphas": "row 1=1/2,row 2=1/2"},
        two_rows | {"alphas": "row 1=0.4,row 2=0.4"},
        {"task": "weights", "weights": "x1=1,x2=-0.5"},
        {"task": "kernel", "kernel": "rbf"},
        {"task": "map", "map": "x1^2, sqrt(2) x1 x2, x2^2", "margin": rng.choice(["soft", "hard"])},
    ][rng.integers(5)]


def given_slack(inputs, short, n, wrong):
    examples = inputs.examples()
    z = (2 * examples.codes - 1) * (examples.X @ [1, -0.5])
    return [(z < 1).sum(), len(z), (z <= 0).sum()] == [int(short), int(n), int(wrong)]


def are_the_fitted_ones(inputs):
    return np.allclose(inputs.result.model.alphas, inputs.changed({"task": "fit"}).result.model.alphas)


def squared_kernel(inputs):
    return inputs.changed({"task": "fit", "kernel": "poly", "poly": "plain"}).result


def is_the_square(inputs):
    X, features = inputs.examples().X.to_numpy(), inputs.result.model.X
    return np.allclose(features @ features.T, (X @ X.T) ** 2)


def margins(inputs):
    """From the multipliers alone."""
    model = inputs.result.model
    return model.y * (model.kernel(model.X, model.X) @ (model.alphas * model.y) + model.bias)


def without_the_rest(inputs):
    """How far the scores move when only the support vectors are kept."""
    model = inputs.result.model
    X, y = model.X[model.alphas > 0], model.y[model.alphas > 0]
    if len(set(y)) == 1:  # through the origin, mirroring a row and its label changes nothing
        assert not model.intercept
        return 0 if len(y) == 1 else moved(inputs, np.r_[-X[:1], X[1:]], np.r_[-y[:1], y[1:]])
    return moved(inputs, X, y)


def moved(inputs, X, y):
    model = inputs.result.model
    again = svm.fit(X, y, **inputs.result.options | {"standardise": False})
    return np.abs(again.decision_function(model.X) - model.y * margins(inputs)).max()


def holds(inputs, support, n):
    alphas = inputs.result.model.alphas
    return (np.count_nonzero(alphas), len(alphas)) == (int(support), int(n)) and without_the_rest(inputs) < NEAR


def others_place_b(inputs):
    model = inputs.result.model
    return set(model.alphas) == {0, model.C} and without_the_rest(inputs) > NEAR


def slack(inputs, short, wrong, on_it):
    z = margins(inputs)
    counted = [(z < 1 - NEAR).sum(), (z < -NEAR).sum(), (abs(z) <= NEAR).sum()]
    return counted == [int(short), 0 if wrong == "none" else int(wrong), int(on_it or 0)]


def inseparable(inputs):
    examples, options = inputs.result.examples, inputs.result.options
    X = examples.X - examples.X.mean() * options["standardise"]
    signed = np.c_[X, np.full(len(X), options["intercept"])] * (2 * examples.codes[:, None] - 1)
    return not linprog(np.zeros(signed.shape[1]), -signed, -np.ones(len(X)), bounds=(None, None)).success


def hinges_with_bias(inputs, bias):
    model = inputs.result.model
    return np.maximum(1 - margins(inputs) - model.y * (bias - model.bias), 0).sum()


def any_bias(inputs, low, high):
    low, high = (eval(end.replace("−", "-")) for end in (low, high))
    inside = [hinges_with_bias(inputs, b) for b in (low, inputs.result.model.bias, high)]
    outside = [hinges_with_bias(inputs, b) for b in (low - 1e-3, high + 1e-3)]
    return np.ptp(inside) < 1e-4 < min(outside) - min(inside)


def place(inputs, row):
    return inputs.result.examples.rows.index.get_loc(int(row) - 1)


def kkt_holds(inputs):
    model, z = inputs.result.model, margins(inputs)
    return (z[model.alphas < model.C] > 1 - NEAR).all() and (z[model.alphas > 0] < 1 + NEAR).all()


def least_objective(inputs, shown):
    line, C = inputs.result.line, float(inputs.params["c"])
    oracle = SVC(C=C, kernel="linear", tol=1e-8).fit(line.X, line.y)
    hinges = np.maximum(1 - line.y * oracle.decision_function(line.X), 0)
    return rounds_to(hinges.sum() + (oracle.coef_**2).sum() / (2 * C), shown)


def own_losses(inputs, hinge, error):
    examples = inputs.result.best.street.examples
    z = (2 * examples.codes - 1) * (examples.X @ [2, 0.2][: examples.X.shape[1]])
    return rounds_to(np.maximum(1 - z, 0).mean(), hinge) and rounds_to((z <= 0).mean(), error)


CLAIMS = (
    Claim(r"(\d+) of the (\d+) rows holds? the boundary in place", holds),
    Claim("the rest could go and it would not move", lambda inputs: inputs.params.get("units") != "standard"),
    Claim("all of those have α = C, so other rows help to place b", others_place_b),
    Claim("Every row is a support vector", lambda inputs: inputs.result.model.alphas.all()),
    Claim(r"(\d+) rows? needs? slack(?:,| and) (\w+) \w+ on the wrong side(?: and (\d+) \w+ on the boundary)?", slack),
    Claim("No row needs slack", lambda inputs: margins(inputs).min() > 1 - NEAR),
    Claim("so w = 0", lambda inputs: np.ptp(margins(inputs) * inputs.result.model.y) < 1e-9),
    Claim("no line or plane", inseparable),
    Claim("not separable with this kernel, or only by a margin too thin"),
    Claim("^Use a soft margin"),
    Claim(r"Any \$b\$ from ([−\d./]+) to ([−\d./]+) is optimal", any_bias),
    Claim(r"The bounds meet at ([−\d./]*\d)", lambda inputs, b: any_bias(inputs, b, b)),
    Claim(r"Row (\d+) is on the margin", lambda inputs, row: abs(margins(inputs)[place(inputs, row)] - 1) < NEAR),
    Claim(
        r"Row (\d+) has the most allowed",
        lambda inputs, row: inputs.result.model.alphas[place(inputs, row)] == number(inputs.params.get("c", "1")),
    ),
    Claim("They hold on all", kkt_holds),
    Claim("J is the summed hinge loss plus"),
    Claim(rf"(?:Its least value|The exact optimum) is ({NUMBER})", least_objective),
    Claim(rf"Your line's mean hinge loss is ({NUMBER}) and its error rate ({NUMBER})", own_losses),
    Claim("the weights blow up", lambda inputs: np.abs(inputs.result.line.weights).max() > 1e20),
    Claim("Lower η or raise C"),
    Claim("Each update looks at one row"),
    Claim(r"The given multipliers name (\d+) support", lambda inputs, n: inputs.params["alphas"].count("=") == int(n)),
    Claim("They meet the KKT conditions", are_the_fitted_ones),
    Claim("They miss the KKT conditions", lambda inputs: not are_the_fitted_ones(inputs)),
    Claim(rf"where the score is ±1, are ({NUMBER}) apart", lambda inputs, width: rounds_to(2 / 1.25**0.5, width)),
    Claim(r"Rows with slack: (\d+) of (\d+); on the wrong side or the boundary: (\d+)", given_slack),
    Claim("Each entry is the inner product of two points"),
    Claim("the inner products are those of a polynomial kernel", is_the_square),
    Claim("The mapped rows are not separable", lambda inputs: np.isnan(squared_kernel(inputs).headline.value)),
    Claim("With a constant step", lambda inputs: inputs.params["schedule"] == "constant"),
)
