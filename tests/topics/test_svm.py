"""The SVM's practice keys against exact fractions, and what its pages promise."""

import contextlib
import re
from fractions import Fraction

import pytest

from tests.helpers import as_csv, awkward_table, inputs_of, open_page, shown, warnings
from tests.seeds import SEEDS
from tests.students.svm import by_trying_every_support_set, dot
from workedml import InputError, solve
from workedml.export.document import to_markdown
from workedml.practice.problems import draw_problem
from workedml.topics.svm import TOPIC

KINDS = {kind.name: kind for kind in TOPIC.kinds}


def drawn(kind, seed):
    problem = draw_problem(TOPIC, KINDS[kind], seed)
    examples = problem.inputs.examples()
    X, queries = ([[int(v) for v in row] for row in part.to_numpy()] for part in (examples.X, examples.queries))
    given = {name: Fraction(problem.inputs.params.get(name, 0)) for name in ("w1", "w2", "b", "c", "rate")}
    key = {step.key: step.value for step in problem.solution.questions}
    return X, [int(label) for label in examples.y], queries, given, key


@pytest.mark.parametrize(("kind", "bias"), [("svm_origin", False), ("svm_bias", True)])
def test_dual_keys(kind, bias):
    for seed in SEEDS:
        X, y, (query,), _, key = drawn(kind, seed)
        S, alphas, w, b = by_trying_every_support_set(X, y, bias)
        assert key.pop("support") == "rows " + ", ".join(str(i + 1) for i in S)
        expected = {f"alpha{k}": alpha for k, alpha in enumerate(alphas)} | ({"b": b} if bias else {})
        expected |= {"q12": y[0] * y[1] * dot(X[0], X[1]), "w1": w[0], "w2": w[1], "score": dot(w, query) + b}
        assert key == pytest.approx(
            {name: float(v) for name, v in expected.items()} | {"margin": dot(w, w) ** -0.5}, rel=1e-13, abs=0
        )


def test_hinge_keys():
    for seed in SEEDS:
        X, y, _, given, key = drawn("svm_hinge", seed)
        w = given["w1"], given["w2"]
        z = [label * (dot(w, x) + given["b"]) for x, label in zip(X, y, strict=True)]
        total = sum(max(0, 1 - margin) for margin in z)
        expected = {f"z{i}": margin for i, margin in enumerate(z, 1)}
        expected |= {"inside": sum(0 < m < 1 for m in z), "error": sum(m <= 0 for m in z) / 4, "hinge": total / 4}
        assert key == pytest.approx(expected | {"objective": total + dot(w, w) / (2 * given["c"])})


def test_descent_keys():
    for seed in SEEDS:
        X, y, _, given, key = drawn("svm_descent", seed)
        w, b, rate, expected = [given["w1"], given["w2"]], given["b"], given["rate"], {}
        for t, (x, label) in enumerate(zip(X, y, strict=True)):
            z = label * (dot(w, x) + b)
            w = [wj * (1 - rate / (2 * given["c"])) + rate * label * xj * (z < 1) for wj, xj in zip(w, x, strict=True)]
            b += rate * label * (z < 1)
            expected |= {f"z{t}": z, f"w0_{t}": w[0], f"w1_{t}": w[1], f"b{t}": b}
        assert key == pytest.approx({name: float(value) for name, value in expected.items()})


def model_of(**params):
    return inputs_of("svm", **params).result.model


def test_the_prompts_are_true():
    usual, cheap = model_of(), model_of(c="0.05")
    assert cheap.margin > usual.margin and len(cheap.support) > len(usual.support)
    assert model_of(margin="hard", noise="0.2").converged
    assert model_of(example="hard").alphas[5] == 0
    assert len(model_of(example="rbf", gamma="50").support) > 0.75 * 300
    assert model_of(example="rbf", c="100").slacks.sum() < model_of(example="rbf").slacks.sum()
    assert model_of(example="cancer", features="all", margin="hard").converged


@pytest.mark.parametrize("view", ["explore", "solution"])
def test_a_missing_hard_margin_is_explained(view):
    app = open_page("svm", margin="hard", view=view)
    assert "not separable" in shown(app) and warnings(app) == []


def test_an_unfinished_fit_is_admitted():
    link = {"example": "cancer", "features": "all", "units": "given", "kernel": "poly", "degree": "4", "c": "1e6"}
    assert "stopped short" in shown(open_page("svm", **link))


@pytest.mark.parametrize("part", ["line", "descent", "other", "c", "kernels"])
def test_experiments_draw(part):
    app = open_page("svm", view="experiments", part=part)
    assert app.get("vega_lite_chart") and warnings(app) == []


@pytest.mark.parametrize("seed", range(30))
def test_steps_on_awkward_tables_are_finite_or_refused_clearly(seed):
    link = {"table": as_csv(*awkward_table(seed)), "kernel": ["linear", "poly", "rbf"][seed % 3]}
    inputs = inputs_of("svm", **link, margin=["soft", "hard"][seed % 2], updates="10")
    tasks = [
        lambda inputs, task=task: TOPIC.solve(inputs.changed({"task": task})).steps
        for task in ("fit", "line", "descent")
    ]
    for work in [*tasks, *(derivation.check for derivation in TOPIC.derivations)]:
        with contextlib.suppress(InputError):
            assert not any("nan" in step.equation() for step in work(inputs))


def written(**settings):
    return "\n".join(step.equation() for step in solve("svm", **settings).steps)


def test_hard_margin_on_three_points():
    said = written(table="x1,x2,y\n3,3,+\n4,3,+\n1,1,-", margin="hard")
    assert r"\alpha = \left(\frac{1}{4},\ 0,\ \frac{1}{4}\right)" in said
    assert r"w = \left(\frac{1}{2},\ \frac{1}{2}\right)" in said
    assert "1 - 3 = -2" in said


def test_quadratic_kernel_on_five_points_of_a_line():
    said = written(table="x,y\n1,+\n2,+\n4,-\n5,-\n6,+\n3,?", kernel="poly", c="100")
    assert r"\alpha = \left(0,\ 2.5,\ 0,\ \frac{22}{3},\ \frac{29}{6}\right)" in said
    assert "f(x) = -1" in said  # 2/3 x² - 16/3 x + 9 at 3


@pytest.mark.parametrize(
    ("link", "says"),
    [
        ({"table": "a,b,y\n1,2,+\n1,3,-\n5,4,-\n5,2,+"}, "2 of the 4 rows set w, but all of those have α = C"),
        ({"table": "x,y\n1,+\n-3,-", "bias": "origin", "margin": "hard"}, "1 of the 2 rows holds the boundary"),
        ({"units": "standard"}, "the rest only help to set the scale of the features"),
    ],
)
def test_what_the_other_rows_do(link, says):
    assert says in inputs_of("svm", **link).result.headline.sentence


@pytest.mark.parametrize("task", ["fit", "line", "descent"])
def test_rows_keep_the_tables_numbers(task):
    table = "u,v,y\nNA,1,a\n9,9,c\n2,2,?\n3,3,b\n4,3,b\n1,1,a"
    solution = solve("svm", table=table, task=task, order="listed", c="10")
    said = to_markdown(solution.document)
    assert set(re.findall(r"(?:[Rr]ows? |(?:alpha|y|z)_\{|\n\| )(\d+)", said)) == {"4", "5", "6"}
    assert "Left out for lack of a number" in solution.statement and "uses `a` and `b`" in solution.statement


def test_the_copies_of_a_counted_row_have_names_of_their_own():
    street = inputs_of("svm", table="x,n,y\n0,2,a\n3,1,b", counts="n").result
    assert street.names == ["1.1", "1.2", "2.1"]


@pytest.mark.parametrize("task", ["line", "descent"])
def test_work_on_a_line_says_what_it_leaves_out(task):
    app = open_page("svm", data="cancer", units="standard", kernel="rbf", task=task)
    assert "of the 30 features" in shown(app) and "a straight line, with a soft margin" in shown(app)
    assert app.metric[0].label.startswith(("Your objective J", "Objective J after 300"))
