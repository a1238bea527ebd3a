import numpy as np
from scipy import stats

from tests.claims import Claim, number, random_table
from workedml.topics.discriminant.result import result

KINDS = ("shared", "full", "diagonal", "identity")
CASES = 100
DENSITIES = {
    "Gaussian,mean=1 sd=2": stats.norm(1, 2),
    "uniform,low=0 high=2": stats.uniform(0, 2),
    "uniform,low=1 high=3": stats.uniform(1, 2),
    "triangular,low=0 peak=1 high=4": stats.triang(0.25, 0, 4),
    "exponential,rate=2": stats.expon(scale=0.5),
}
X = np.linspace(-20, 20, 4001) + 0.003


def cases(rng):
    if rng.random() < 0.25:
        rows = (f"{label},0.5,{rng.choice(list(DENSITIES))}" for label in "ab")
        sheet = "\n".join(["class,prior,distribution,parameters", *rows])
        return {"parameters": "costs", "densities": sheet, "cost1": rng.choice([1, 1, 3])}
    link = {"covariance": rng.choice(KINDS)}
    if rng.random() < 0.3:
        link = {"covariance": rng.choice(["shared", link["covariance"]])}
        second = rng.choice(["", "2 1; 1 2", "1 0; 0 3"])
        sheet = f"class,prior,mean,covariance\na,1/4,0 0,2 1; 1 2\nb,3/4,{rng.integers(2)} 0,{second}"
        return link | {"parameters": "given", "given": sheet, "query": f"x1={rng.integers(4)},x2=1"}
    return link | {"table": random_table(rng, classes=rng.choice([2, 3])), "shrinkage": rng.choice([0, 0, 0.5, 1])}


def typed_covariances(inputs):
    cells = [line.split(",")[3] or "2 1; 1 2" for line in inputs.params["given"].splitlines()[1:]]
    return np.array([cell.replace(";", "").split() for cell in cells], dtype=float).reshape(-1, 2, 2)


def gaussians(inputs):
    """Priors, means and covariances under the page's assumption, by the textbook's formulas."""
    s = float(inputs.params.get("shrinkage", 0))
    if "given" in inputs.params:
        priors, own = np.array([0.25, 0.75]), typed_covariances(inputs)
        means = np.array([line.split(",")[2].split() for line in inputs.params["given"].splitlines()[1:]], dtype=float)
    else:
        groups = [rows.drop(columns="y").to_numpy() for _, rows in inputs.table.frame.dropna().groupby("y")]
        priors = np.array([len(rows) for rows in groups]) / sum(map(len, groups))
        means = np.array([rows.mean(axis=0) for rows in groups])
        own = np.array(
            [np.atleast_2d(np.cov(rows.T, ddof=0)) if len(rows) > 1 else 0 * rows.T @ rows for rows in groups]
        )
    pooled, eye = np.tensordot(priors, own, 1), np.eye(means.shape[1])
    assumed = {"shared": 0 * own + pooled, "full": own, "diagonal": own * eye, "identity": 0 * own + eye}
    kind = inputs.params["covariance"]
    return priors, means, assumed[kind] if kind == "identity" else (1 - s) * assumed[kind] + s * pooled * eye


def alike(inputs):
    covariances = gaussians(inputs)[2]
    return np.allclose(covariances, covariances[0])


def has_rank(inputs, label, rank, d):
    covariance = gaussians(inputs)[2]["abc".index(label or "a")]
    return (np.linalg.matrix_rank(covariance, tol=1e-9), len(covariance)) == (int(rank), int(d))


def gets_wrong(inputs, n, wrong):
    priors, means, covariances = gaussians(inputs)
    table = inputs.table.frame.dropna()
    if np.linalg.eigvalsh(covariances).min() < 1e-9:  # no density to compare with; the model's own tests cover these
        return len(table) == int(n) and (result(inputs).model.predict(table) != table.y).sum() == int(wrong)
    offsets = table.drop(columns="y").to_numpy()[:, None] - means
    distances = np.einsum("nki,kij,nkj->nk", offsets, np.linalg.inv(covariances), offsets)
    scores = np.log(priors) - (distances + np.linalg.slogdet(covariances)[1]) / 2
    said = np.array(list("abc"))[scores.round(9).argmax(axis=1)]
    return (len(table), (said != table.y).sum()) == (int(n), int(wrong))


def is_flat(inputs):
    return alike(inputs) and np.allclose(*gaussians(inputs)[1][:2])


def weighted(inputs):
    first, second = (DENSITIES[line.split(",", 2)[2]].pdf(X) for line in inputs.params["densities"].splitlines()[1:])
    return first, float(inputs.params["cost1"]) * second


def is_best(inputs, second_decided):
    first, second = weighted(inputs)
    return np.where(second_decided, second >= first, first >= second).all()


def inside(interval):
    left, right = (side.strip(" <") for side in interval.split("x"))
    if right.startswith(">"):
        return number(right[2:]) < X
    return (number(left or "-99") < X) & (number(right) > X)


def decides_within(inputs, where):
    return is_best(inputs, np.any([inside(part) for part in where.replace(" or ", ", ").split(", ")], axis=0))


CLAIMS = (
    Claim(r"Decide `b` where ([^`]+), and `a` elsewhere", decides_within),
    Claim(r"Decide `(\w)` for every", lambda inputs, label: is_best(inputs, label == "b")),
    Claim("either decision is as good", lambda inputs: np.equal(*weighted(inputs)).any()),
    Claim("Every class has the identity covariance", lambda inputs: inputs.params["covariance"] == "identity"),
    Claim("All classes have one covariance", alike),
    Claim("Each class has its own covariance, so", lambda inputs: not alike(inputs)),
    Claim("its own variances but no correlations", lambda inputs: not alike(inputs)),
    Claim(r"The row is `\((\d), (\d)\)`", lambda inputs, a, b: inputs.params["query"] == f"x1={a},x2={b}"),
    Claim("The given covariances differ", lambda inputs: not np.array_equal(*typed_covariances(inputs))),
    Claim(r"covariance(?: of class `(\w)`)? is singular\*\*: its rank is (\d), not (\d)", has_rank),
    Claim(r"each of the (\d+) labelled rows in the same way\. The model gets (\d+) wrong", gets_wrong),
    Claim(r"(?s)and \$-\$ for class `a`\. The log-odds.*The log-odds do not depend on", is_flat),
)
