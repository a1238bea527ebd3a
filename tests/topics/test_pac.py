import itertools
import math

import numpy as np
import pandas as pd
import pytest

from tests.helpers import AWKWARD_NAMES, as_csv, inputs_of, open_page, predictions_of, shown, warnings
from tests.seeds import SEEDS
from workedml import InputError
from workedml.core.inputs import Inputs
from workedml.core.sources import OWN
from workedml.data.reader import parse_csv
from workedml.practice.problems import draw_problem
from workedml.topics.pac import TOPIC
from workedml.topics.pac.charts import figures

CLASSES = {"monomials": 2, "negations": 3}
ELIMINATION, *BOUNDS = TOPIC.kinds[:4]  # the later kinds are worked in tests/students


@pytest.mark.parametrize("hypotheses", CLASSES)
def test_elimination_keys_agree_with_set_intersection(hypotheses):
    for seed in SEEDS:
        problem = draw_problem(TOPIC, ELIMINATION, seed, {"class": hypotheses}, ties=False)
        rows = [
            (
                {
                    f"{'' if bit == '1' else '¬'}x{j}"
                    for j, bit in enumerate(bits, 1)
                    if bit == "1" or hypotheses == "negations"
                },
                y,
            )
            for *bits, y in problem.inputs.table.cells.to_numpy().tolist()
        ]
        stages = list(itertools.accumulate((true for true, y in rows if y == "1"), set.intersection))
        *left, monomial, wrong = (step.value for step in problem.steps)
        assert left == list(map(len, stages))
        assert len(set(left)) == 3 and len({frozenset(true) for true, _ in rows}) == 7
        assert set(monomial.split(" ∧ ")) == stages[-1]
        assert wrong == sum(stages[-1] <= true for true, y in rows if y == "0")


@pytest.mark.parametrize("hypotheses", CLASSES)
@pytest.mark.parametrize("kind", BOUNDS, ids=lambda kind: kind.name)
def test_bound_keys_agree_with_an_independent_calculation(kind, hypotheses):
    for seed in SEEDS:
        problem = draw_problem(TOPIC, kind, seed, {"class": hypotheses}, ties=False)
        n, m, epsilon, delta = (float(problem.inputs.params[name]) for name in ("attributes", "m", "epsilon", "delta"))
        size = CLASSES[hypotheses] ** n
        failure = size * math.exp(-epsilon * m)
        least = next(k for k in itertools.count() if size * math.exp(-epsilon * k) <= delta)
        ends = {
            "pac_examples": [math.log(size / delta), least],
            "pac_error": [math.log(size / delta), math.log(size / delta) / m],
            "pac_confidence": [failure, 1 - failure],
        }
        assert [step.value for step in problem.steps] == pytest.approx([size, math.log(size), *ends[kind.name]])


@pytest.mark.parametrize(("m", "expected"), [("60", "none"), ("100", "95.46%"), ("1000000", "99.999999%")])
def test_confidence_is_rounded_down_and_never_certain(m, expected):
    assert inputs_of("pac", example="finite", m=m).result.headline.shown == expected


@pytest.mark.parametrize("find", ["examples", "error", "confidence"])
@pytest.mark.parametrize(
    "link", [{"attributes": "600", "m": "1"}, {"attributes": "1", "m": "1000000000"}, {"example": "votes"}]
)
def test_every_view_copes_with_extreme_bounds(find, link):
    parts = [("why", "bound"), ("why", "counting"), ("why", "elimination"), ("experiments", "slack"), ("explore", "")]
    for view, part in parts:
        app = open_page("pac", find=find, view=view, part=part, **link, **{"class": "negations"})
        assert warnings(app) == [] and app.get("vega_lite_chart")


def test_awkward_column_names_are_printed_as_typed():
    table = ",".join([*AWKWARD_NAMES[:4], "y"]) + "\n1,0,0,1,1\n1,1,0,1,1\n0,1,1,1,0"
    assert "bill.len ∧ $5-$9" in shown(open_page("pac", example="elimination", table=table))


def test_a_table_without_bits_says_so():
    assert "need bits" in warnings(open_page("pac", example="elimination", table="a,y\n0.5,0\n2,1"))[0]


@pytest.mark.parametrize("seed", range(20))
def test_any_table_of_bits_is_solved(seed):
    rng = np.random.default_rng(seed)
    m, n = rng.choice([2, 5, 40]), rng.choice([1, 3, 50])
    bits = pd.DataFrame((rng.random((m, n)) < 0.95).astype(int)).add_prefix("x")
    table = as_csv(bits, [0, 1, *rng.integers(0, 2, m - 2)])
    params = {"example": "elimination", "data": OWN, "class": list(CLASSES)[seed % 2]}
    worked = TOPIC.solve(Inputs(TOPIC, params, own=parse_csv(table)))  # some are too large for a link
    monomial = next(step for step in worked.questions if step.key == "monomial")
    assert monomial.value in monomial.asked.options and len(monomial.asked.options) > 1
    assert math.isfinite(worked.questions[-1].value)


@pytest.mark.parametrize(("part", "said"), [("trials", "fits 151 random"), ("slack", "asks for 151")])
def test_experiments_keep_the_size_of_a_finite_class(part, said):
    link = {"problem": "finite", "hypotheses": "973", "epsilon": "0.07", "delta": "0.025"}
    assert inputs_of("pac", **link).result.headline.value == 151
    page = shown(open_page("pac", view="experiments", part=part, **link))
    assert said in page and "monomials on 9 attributes stand in" in page


def test_the_size_of_a_class_is_taken_as_meant_or_refused():
    for typed in ("2^10", "2¹⁰", "1,024"):
        assert inputs_of("pac", problem="finite", hypotheses=typed).result.hypotheses == 1024
    with pytest.raises(InputError, match="whole number"):
        TOPIC.parameters["hypotheses"].parse("2.5")


def test_rows_keep_their_numbers_and_predictions_follow_the_rows_read():
    table = "a,b,y\nNA,1,1\n1,1,1\n1,0,?\n1,0,1\n1,0,0"
    inputs = inputs_of("pac", table=table)
    assert [step.key for step in TOPIC.solve(inputs).questions[:2]] == ["left2", "left4"]
    assert "negative row 5." in inputs.result.headline.sentence
    assert list(figures(inputs)[0].data["labels"]["row"]) == [2, 4, 5]
    for read, said in (("1", "0"), ("2", "1")):
        stopped = inputs.changed({"row": read})
        assert TOPIC.solve(stopped).steps[-1].grid.rows[0][1] == f"`{said}`"
        assert predictions_of(stopped)["predicted y"][2] == said
