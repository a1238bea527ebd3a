from tests.helpers import inputs_of
from workedml.topics.pac.experiments import failed_runs

# How many dots of a dashed rule are drawn.
DOTS = """rules => rules.reduce((sum, rule) => {
  const pitch = rule.getAttribute('stroke-dasharray').split(',').map(Number).reduce((a, b) => a + b);
  return sum + Math.ceil(rule.getAttribute('x2') / pitch);
}, 0)"""


def test_each_run_is_one_dot(tab):
    tab.open("pac")
    inputs = inputs_of("pac")
    failed = sum(failures for _, failures in failed_runs(inputs).values())
    squares, dots = (tab.charts.first.locator(f"line[stroke-linecap={cap}]") for cap in ("square", "round"))
    assert squares.evaluate_all(DOTS) == failed > 0
    assert dots.evaluate_all(DOTS) == 3000 - failed


def test_literals_are_struck_out_row_by_row(tab):
    tab.open("pac", example="elimination", row=5)
    standing = tab.charts.first.locator("text[font-weight='700']").filter(has_text="x")
    assert standing.all_text_contents() == ["x1", "x2", "x6", "x8"]
    tab.nudge("pac__row")
    assert standing.all_text_contents() == ["x2", "x6", "x8"]
    assert tab.faults() == []
