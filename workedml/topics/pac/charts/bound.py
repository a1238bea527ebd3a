"""The bound against the number of examples, and against the number of attributes."""

from workedml.charts.curves import Curve, curves
from workedml.charts.figure import Figure
from workedml.core import text
from workedml.models import pac
from workedml.topics.pac.experiments import sample_sizes
from workedml.topics.pac.result.bound import LABELS, Bound
from workedml.topics.pac.settings import EXAMPLES


def against_examples(found: Bound, hidden: bool) -> Figure:
    """Delta if that is the unknown, and otherwise epsilon."""
    sizes = sample_sizes(found, 200)
    if found.unknown == "confidence":
        title, level = "bound on the chance of failure, δ", found.delta
        values = [pac.failure_bound(found.hypotheses, m, found.epsilon) for m in sizes]
    else:
        title, level = "bound on the error, ε", found.epsilon
        values = [pac.error_bound(found.hypotheses, m, found.delta) for m in sizes]
    levels = {"above 1: no promise": 1.0}
    if level < 0.9 and not hidden:
        levels[f"{'δ' if found.unknown == 'confidence' else 'ε'} = {text.short(level, 3)}"] = level
    return curves(
        [Curve("bound", sizes, values)],
        "examples m",
        title,
        "The bound against the number of examples.",
        levels=levels,
        cursor=None if hidden else (EXAMPLES.name, found.examples),
        y_range=(0, max(1.2, min(1.5 * level, 10))),
        height=400,
    )


def against_attributes(found: Bound, attributes: int) -> Figure:
    """The answer to the page's question for each class of monomials, up to twice as many attributes."""
    counts = list(range(1, min(max(2 * attributes, 10), pac.MOST_ATTRIBUTES) + 1))
    lines = [
        Curve(name, counts, [found.solved(pac.count_monomials(n, negations)).answer for n in counts])
        for name, negations in (("2ⁿ", False), ("3ⁿ", True))
    ]
    return curves(lines, "attributes n", LABELS[found.unknown].lower(), "The bound against the number of attributes.")
