import io
import math
from functools import cache

import numpy as np
import pandas as pd
from scipy import stats

from tests.claims import NUMBER, Claim, number, rounds_to
from tests.models.test_mle_regression import corner_fits

CASES = 280


def cases(rng):
    if rng.random() < 0.1:
        link = {"table": "\n".join(["x", *rng.choice(["h", "t"], 4)]), "success": "h"}
        if rng.random() < 0.5:
            return link | {"fit": "prior", "prior": "jeffreys", "a": 0.5, "b": 0.5}
        return link | {"fit": "listed", "candidates": f"p,prior\n1/4,1/2\n3/4,{rng.choice([0.5, 2])}"}
    if rng.random() < 0.03:
        return {"table": "x\nh\nt\nu", "fit": "prior", "a": 0.5, "b": 1, "seen": rng.integers(1, 4)}
    n = rng.choice([1, 2, 4, 7])
    if rng.random() < 0.4:
        n += 1
        table = pd.DataFrame(
            {"x": rng.integers(0, 4, n), "variance": rng.integers(1, 4, n), "y": rng.integers(0, 5, n)}
        )
        gap = "NA,1,1\n" if rng.random() < 0.5 else ""
        link = {"table": table.to_csv(index=False).replace("y\n", f"y\n{gap}"), "fit": "regression"}
        link |= {"errors": rng.choice(["gaussian", "laplace", "known"]), "bias": rng.choice(["free", "origin"])}
        return link | {"using": rng.choice(["", "x", "z"])}
    values = [["h", "t"], ["h", "t", "u"], [0, 2, 3], [31, 40], [0.5, 1.5, 4.0]][rng.integers(5)]
    link = {"table": "\n".join(["x", *map(str, rng.choice(values, n))]), "success": rng.choice(["", "h"])}
    if rng.random() < 0.5:
        return link | {"divisor": rng.choice(["n", "n-1"]), "p": 0.5, "rate": 2, "mean": 1, "sd": 3}
    prior = {"a": rng.choice([0.5, 1, 3]), "b": rng.choice([0.5, 2]), "prior_mean": 1, "prior_sd": 2, "known_sd": 3}
    return link | prior | {"fit": "prior", "seen": rng.choice([1, 3, 100])}


@cache
def table(inputs):
    return pd.read_csv(io.StringIO(inputs.table.to_csv())).dropna()


def observations(inputs):
    return table(inputs)["x"].to_numpy()[: int(inputs.params.get("seen", 100))]


def family(inputs):
    return inputs.result.column.family


def successes(inputs, x):
    return x == inputs.result.column.success


def log_likelihood(inputs, best):
    x = observations(inputs)
    if family(inputs) == "poisson":
        return stats.poisson.logpmf(x, x.mean() if best else 2).sum()
    if family(inputs) == "gaussian":
        return stats.norm.logpdf(x, *((x.mean(), x.std()) if best else (1, 3))).sum()
    hit = successes(inputs, x)
    among_the_rest = np.log([(x[~hit] == value).mean() for value in x[~hit]]).sum()
    return stats.bernoulli.logpmf(hit, hit.mean() if best else 0.5).sum() + among_the_rest


def below(inputs, gap, top):
    best = log_likelihood(inputs, True)
    return rounds_to(best, top) and rounds_to(best - log_likelihood(inputs, False), gap)


def variance(inputs, shown, divisor):
    return rounds_to(observations(inputs).var(ddof=divisor != "n"), shown)


def belief(inputs, x):
    a, b = float(inputs.params["a"]), float(inputs.params["b"])
    if family(inputs) == "poisson":
        return stats.gamma(a + x.sum(), scale=1 / (b + len(x)))
    if family(inputs) == "gaussian":
        precision = 1 / 4 + len(x) / 9
        return stats.norm((1 / 4 + x.sum() / 9) / precision, precision**-0.5)
    hit = successes(inputs, x)
    return stats.beta(a + hit.sum(), (2 * a if family(inputs) == "categorical" else b) + (~hit).sum())


def updates(inputs, before, after, sd):
    x = observations(inputs)
    prior, posterior = belief(inputs, x[:0]), belief(inputs, x)
    return rounds_to(prior.mean(), before) and rounds_to(posterior.mean(), after) and rounds_to(posterior.std(), sd)


def average(inputs, x):
    return (x if family(inputs) in ("poisson", "gaussian") else successes(inputs, x)).mean()


def mle_after(inputs, first, n, shown):
    x = observations(inputs)
    return (int(first or n), int(n)) == (len(x), len(table(inputs))) and rounds_to(average(inputs, x), shown)


def infinite_at(inputs, edge):
    posterior, near = belief(inputs, observations(inputs)), lambda gap: abs(int(edge) - gap)
    return posterior.pdf(near(1e-12)) > 100 * posterior.pdf(near(1e-6)) and inputs.result.headline.value == int(edge)


def no_mode(inputs):
    return float(inputs.params["a"]) < 1 and len(set(observations(inputs))) < table(inputs)["x"].nunique()


def design(inputs):
    x = table(inputs)[["x"]].to_numpy(dtype=float)
    return np.c_[x, np.ones(len(x))] if inputs.params["bias"] == "free" else x


def singular(inputs):
    return np.linalg.matrix_rank(design(inputs)) < design(inputs).shape[1]


def best_fits(inputs, method):
    """The ends of the range of best coefficients, by brute force."""
    rows = table(inputs)
    if method.lower() == "laplace":
        return corner_fits(design(inputs), rows["y"].to_numpy())[0]
    root = rows["variance"].to_numpy() ** -0.5 if method in ("weighted", "known") else np.ones(len(rows))
    return np.linalg.lstsq(design(inputs) * root[:, None], rows["y"] * root)[0][None]


def tied(inputs, method):
    return np.ptp(best_fits(inputs, method), axis=0).max() > 1e-9


def among_the_best(inputs, method, j, shown):
    if singular(inputs):
        return True
    values, room = best_fits(inputs, method)[:, j], 1e-3 * abs(number(shown)) + 1e-9
    return values.min() - room <= number(shown) <= values.max() + room


def rival(inputs, method, shown, several):
    return among_the_best(inputs, method, 0, shown) and bool(several) == (singular(inputs) or tied(inputs, method))


def exact(inputs):
    return np.linalg.matrix_rank(np.c_[design(inputs), table(inputs)["y"]]) == np.linalg.matrix_rank(design(inputs))


def passes_through(inputs, rows):
    on_fit = np.isclose(design(inputs) @ inputs.result.model.coefficients, table(inputs)["y"])
    return [int(row) for row in rows.replace(" and", ",").split(",")] == (table(inputs).index[on_fit] + 1).tolist()


def listed_priors(inputs):
    return np.array([0.5, float(inputs.params["candidates"].split(",")[-1])])


def listed_posteriors(inputs):
    joints = listed_priors(inputs) * stats.binom.pmf((observations(inputs) == "h").sum(), 4, [0.25, 0.75])
    return joints / joints.sum()


def weighed(inputs, largest, mean):
    posteriors = listed_posteriors(inputs)
    return rounds_to(posteriors.max(), largest) and rounds_to(posteriors @ [0.25, 0.75], mean)


CLAIMS = (
    Claim(rf"its posterior probability is ({NUMBER}), and the posterior mean is ({NUMBER})", weighed),
    Claim(r"\*\*tie\*\* between `p = 1/4` and `p = 3/4`", lambda inputs: np.allclose(listed_posteriors(inputs), 0.5)),
    Claim(rf"The priors add up to ({NUMBER})", lambda inputs, total: listed_priors(inputs).sum() == number(total) != 1),
    Claim(
        rf"Jeffreys' prior gives a posterior with mean ({NUMBER}) and standard deviation ({NUMBER})",
        lambda inputs, mean, sd: updates(inputs, "0.5", mean, sd),
    ),
    Claim(r"model of (\d+) observation", lambda inputs, n: len(table(inputs)) == int(n)),
    Claim(rf"with variance ({NUMBER}) \(divisor (n|n − 1)\)", variance),
    Claim(rf"guess has log-likelihood ({NUMBER})", lambda inputs, at: rounds_to(log_likelihood(inputs, False), at)),
    Claim(rf"which is ({NUMBER}) below the maximum of ({NUMBER})", below),
    Claim(r", the maximum\.", lambda inputs: math.isclose(log_likelihood(inputs, True), log_likelihood(inputs, False))),
    Claim("All values are equal", lambda inputs: table(inputs)["x"].nunique() == 1),
    Claim("The maximum is at the edge", lambda inputs: average(inputs, observations(inputs)) in (0, 1)),
    Claim("^A prior can avoid that"),
    Claim("Most of these whole numbers are above 30", lambda inputs: table(inputs)["x"].isin([31, 40]).all()),
    Claim("The column has no `h`", lambda inputs: "h" not in table(inputs)["x"].tolist()),
    Claim(rf"After (?:the first (\d+) of )?(\d+) observations? the MLE is ({NUMBER})", mle_after),
    Claim(rf"with mean ({NUMBER}), gives a posterior with mean ({NUMBER}) and standard deviation ({NUMBER})", updates),
    Claim(r"rises without limit towards (\d)", infinite_at),
    Claim("there is no single MAP estimate", no_mode),
    Claim(
        rf"With all \d+ observations the maximum-likelihood estimate is ({NUMBER})",
        lambda inputs, shown: rounds_to(average(inputs, table(inputs)["x"].to_numpy()), shown),
    ),
    Claim(rf"The bias is ({NUMBER})", lambda inputs, shown: among_the_best(inputs, inputs.params["errors"], 1, shown)),
    Claim(
        r"(Gaussian|Laplace|Known) \w+ makes? the fit", lambda inputs, noise: inputs.params["errors"] == noise.lower()
    ),
    Claim(rf"the (\w+) fit gives ({NUMBER})( \(one of several\))?", rival),
    Claim("A column is constant or a combination", singular),
    Claim("There is a tie: a whole range", lambda inputs: tied(inputs, inputs.params["errors"])),
    Claim("^This is one set of them"),
    Claim("The fit is exact", exact),
    Claim(r"passes exactly through rows? ([\d, and]+)\.", passes_through),
    Claim("so left out: `z`", lambda inputs: inputs.params["using"] == "z"),
)
