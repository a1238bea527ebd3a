"""The bound against the number of examples, and against the number of attributes."""

import math

from workedml.charts.bars import bars
from workedml.charts.curves import Curve, curves
from workedml.charts.figure import Figure
from workedml.charts.lighting import with_field
from workedml.core import text
from workedml.models import pac, shattering
from workedml.topics.pac.experiments import sample_sizes
from workedml.topics.pac.result.bound import LABELS, Bound
from workedml.topics.pac.result.capacity import VcBound
from workedml.topics.pac.settings import DIMENSION, EXAMPLES


def against_examples(found: Bound, hidden: bool) -> Figure:
    """Delta if that is the unknown, and otherwise epsilon."""
    sizes = sample_sizes(found, 200)
    if found.unknown == "confidence":
        title, level = "bound on the chance of failure, δ", found.delta
        values = [pac.failure_bound(found.hypotheses, m, found.epsilon, found.inequality) for m in sizes]
    else:
        title, level = "bound on the error, ε", found.epsilon
        values = [pac.error_bound(found.hypotheses, m, found.delta, found.inequality) for m in sizes]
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


def against_dimension(found: VcBound) -> Figure:
    dimensions = sorted({round(1 + k * (max(2 * found.dimension, 10) - 1) / 50) for k in range(51)})
    sizes = [shattering.vc_sample_size(d, found.epsilon, found.delta) for d in dimensions]
    return curves(
        [Curve("bound", dimensions, sizes)],
        "VC dimension d",
        "examples that are enough",
        "The sample size against the VC dimension.",
        levels={f"m = {found.examples:,}": found.examples},
        cursor=(DIMENSION.name, found.dimension),
        height=400,
    )


def terms(found: Bound | VcBound) -> Figure:
    """The two terms that the examples must make up for."""
    if isinstance(found, VcBound):
        names = ["8 d log₂(13/ε)", "4 log₂(2/δ)"]
        confidence, size = shattering.vc_terms(found.dimension, found.epsilon, found.delta)
        lengths = [size, confidence]
    elif found.unknown == "confidence":
        names = ["ln |H|", "m ε" if found.inequality == "consistent" else "2 m ε²"]
        lengths = [math.log(found.hypotheses), found.examples * pac.decay(found.epsilon, found.inequality)]
    else:
        names = ["ln |H|", f"ln({pac.sides(found.inequality)}/δ)"]
        lengths = [math.log(found.hypotheses), pac.log_cost(1, found.delta, found.inequality)]
    if isinstance(found, VcBound) or found.unknown != "confidence":
        names, lengths = [*names, "their sum"], [*lengths, sum(lengths)]
    figure = bars(names, lengths, "value", "The terms of the bound.")
    return with_field(figure, "bars", "part", ["size", "confidence", "sum"][: len(names)])
