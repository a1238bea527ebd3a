"""The Python calls beside scikit-learn, SciPy or pandas, in CPU time on one thread, with new data for each size."""

import io
import itertools
import time
import tracemalloc
import warnings

import numpy as np
import pandas as pd
from sklearn import discriminant_analysis, ensemble, linear_model, naive_bayes, svm, tree
from sklearn.datasets import make_classification, make_moons
from threadpoolctl import threadpool_limits

import models.naive_bayes
import models.svm
from benchmarks.common import row, spread, table, times_faster
from data import bundled, read_table
from models import adaboost, discriminant, learning_curve, logistic, mle, perceptron, trees, trials

USUAL = (300, 3_000, 30_000)


def interleaved(*calls, seconds=0.8):
    times = [[] for _ in calls]
    for call in calls:
        call()
    until = time.process_time() + seconds
    while len(times[0]) < 3 or (time.process_time() < until and len(times[0]) < 50):
        for call, taken in zip(calls, times, strict=True):
            started = time.process_time()
            call()
            taken.append(1000 * (time.process_time() - started))
    return times


def peak_megabytes(call):
    tracemalloc.start()
    call()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return f"{peak / 1e6:.1f}"


def compare(name, size, ours, theirs=None):
    mine, *other = interleaved(*filter(None, (ours, theirs)))
    beside = (spread(other[0]), times_faster(other[0], mine)) if other else ("", "")
    row(name, f"{size:,}", spread(mine), *beside, peak_megabytes(ours))


def boosting(n):
    X, y = make_moons(n, noise=0.3, random_state=n)
    theirs = ensemble.AdaBoostClassifier(n_estimators=200)
    compare("AdaBoost, 200 rounds", n, lambda: adaboost.fit(X, y, 200), lambda: theirs.fit(X, y))


def kernel_svm(n):
    X, y = make_moons(n, noise=0.3, random_state=n)
    across, up = np.linspace(-2, 3, 100), np.linspace(-1.5, 2, 100)
    grid = np.stack(np.meshgrid(across, up), axis=-1).reshape(-1, 2)

    def ours():
        return models.svm.fit(X, y, kernel="rbf", gamma=1.0).decision_function(grid)

    def theirs():
        return svm.SVC(gamma=1.0).fit(X, y).decision_function(grid)

    assert np.abs(ours().ravel() - theirs()).max() < 0.02
    compare("RBF SVM and its surface", n, ours, theirs)


def the_rest(n):
    X, y = make_classification(n, 8, n_informative=5, n_redundant=0, random_state=n)
    response = X @ np.arange(8) + np.random.default_rng(n).laplace(size=n)
    for name, fit, theirs in (
        ("naive Bayes", models.naive_bayes.fit, naive_bayes.GaussianNB()),
        ("LDA", discriminant.fit, discriminant_analysis.LinearDiscriminantAnalysis()),
        ("logistic regression", logistic.fit, linear_model.LogisticRegression(solver="newton-cholesky", tol=1e-8)),
        ("decision tree", trees.fit, tree.DecisionTreeClassifier(criterion="entropy")),
    ):
        compare(name, n, lambda fit=fit: fit(X, y).predict(X), lambda model=theirs: model.fit(X, y).predict(X))
    passes = linear_model.Perceptron(max_iter=10, tol=None, shuffle=False)
    compare(
        "perceptron, 10 passes",
        n,
        lambda: perceptron.fit(X, y, passes=10, most_updates=10 * n),
        lambda: passes.fit(X, y),
    )
    least_squares = linear_model.LinearRegression(fit_intercept=False)
    compare("least squares", n, lambda: mle.fit_regression(X, response), lambda: least_squares.fit(X, response))
    median = linear_model.QuantileRegressor(alpha=0, fit_intercept=False, solver="highs-ipm")
    theirs = (lambda: median.fit(X, response)) if n <= USUAL[1] else None
    compare("least absolute deviations", n, lambda: mle.fit_regression(X, response, "laplace"), theirs)
    file = pd.DataFrame(X.round(4)).add_prefix("x").assign(y=y).to_csv(index=False).encode()
    compare("reading a CSV file", n, lambda: read_table(file).frame, lambda: pd.read_csv(io.BytesIO(file)))


def race():
    """The generative-against-discriminative experiment at full size, once each."""
    votes = bundled.load("votes").frame
    X, y, sizes = votes.iloc[:, :-1], votes["party"], range(2, 201)
    (ours,) = interleaved(lambda: learning_curve.simulate(X, y, sizes=sizes))
    errors, started = np.zeros((2, len(sizes))), time.process_time()
    for trial in itertools.islice(trials.splits(X, y, 200, seed=0), 100):
        train, test = trial.train, trial.test
        learners = (
            (naive_bayes.CategoricalNB(min_categories=train.values), train.codes, np.maximum(test.codes, 0)),
            (linear_model.LogisticRegression(), train.matrix, test.matrix),
        )
        for (i, (model, rows, queries)), m in itertools.product(enumerate(learners), sizes):
            mixed = train.y[:m].min() < train.y[:m].max()
            predicted = model.fit(rows[:m], train.y[:m]).predict(queries) if mixed else train.y[0]
            errors[i, m - 2] += (predicted != test.y).mean() / 100
    theirs = [1000 * (time.process_time() - started)]
    gap = np.abs(learning_curve.simulate(X, y, sizes=sizes)["error"] - errors.ravel()).max()
    name = f"learning curves (mean errors differ by at most {gap:.4f})"
    row(name, "39,800 fits", spread(ours), spread(theirs), times_faster(theirs, ours), "")


def main():
    warnings.simplefilter("ignore")
    threadpool_limits(1)
    table("Python calls", "call", "size", "ms, median / p95", "theirs", "faster by", "peak MB")
    for measure, n in [*itertools.product((boosting, kernel_svm), USUAL[:2]), *((the_rest, n) for n in USUAL)]:
        measure(n)
    race()
