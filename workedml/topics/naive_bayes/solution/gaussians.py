"""The steps that find one Gaussian feature's mean, variance and density in one class."""

import math
from collections.abc import Iterator
from functools import partial

from workedml.core import text
from workedml.core.steps import Focus, Question, Slip, Step
from workedml.core.text import factor, name, number, squared
from workedml.models.naive_bayes import Gaussian
from workedml.topics.naive_bayes.solution.rules import Rules
from workedml.topics.naive_bayes.solution.tables import moments_of
from workedml.topics.shared.generative.verdict import MOST_TERMS, numbers_of


def moment_steps(rules: Rules, j: int, k: int, ddof: int) -> Iterator[Step]:
    now = rules.now
    feature = now.model.features[j]
    assert isinstance(feature, Gaussian)
    fixed = now.fit.fixed.of(feature.name, now.model.classes[k])
    x = now.examples.rows[feature.name].to_numpy()[now.examples.codes == k]
    mean = float(feature.means[k])
    variance = float(feature.variances[k])
    n = len(x)
    few = n <= MOST_TERMS
    where = f"{name(feature.name)} in class {name(now.verdict.names[k])}"
    focus = Focus(rows=numbers_of(now.examples, k), columns=(feature.name,), figure=f"rows{j}")
    if "mean" in fixed:
        yield Step(f"The mean of {where} is fixed.", r"\mu", value=mean, focus=Focus(figure=f"rows{j}"))
    else:
        yield Step(
            f"Average {where}.",
            r"\mu",
            rf"\frac{{{text.total(map(number, x), MOST_TERMS) if few else text.decimal(x.sum())}}}{{{n}}}",
            key=f"mean{j}_{k}",
            rule=lambda answers: mean,
            focus=focus,
            question=Question(f"The mean of {where}", hint="Use only the rows of this class."),
        )
    if "variance" in fixed:
        yield Step("Its variance is fixed.", r"\sigma^2", value=variance)
        return
    if k in feature.floored:
        yield Step("Its variance is 0 or nearly so, and is raised to the floor.", r"\sigma^2", value=variance)
        return
    lost = 0 if "mean" in fixed else ddof
    divisor = max(n - lost, 1)
    other = max(n - 1 + lost, 1)  # under the other convention
    divided_by = "one less than the number of rows" if lost else "the number of rows"
    squares = text.total(map(squared, x[:MOST_TERMS] - mean), MOST_TERMS)
    yield Step(
        f"Add the squared distances from that mean, and divide by {divided_by}.",
        r"\sigma^2",
        rf"\frac{{{squares if few else text.decimal(variance * divisor)}}}{{{divisor}}}",
        key=f"variance{j}_{k}",
        rule=partial(rules.variance, j, k, n / divisor),
        focus=focus,
        question=Question(
            f"The variance of {where}",
            hint="Subtract the class's mean from each value, and square.",
            slips=(
                Slip("n for n − 1" if lost else "n − 1 for n", variance * divisor / other, f"Divide by {divisor}."),
                Slip("standard deviation for variance", math.sqrt(variance), "Take no square root."),
            ),
        ),
    )


def density_step(rules: Rules, j: int, k: int) -> Step:
    now = rules.now
    feature = now.model.features[j]
    label = now.verdict.names[k]
    assert isinstance(feature, Gaussian)
    x = float(now.row.value(feature.name) or 0)
    variance = float(feature.variances[k])
    v = number(variance)

    def with_deviation(deviation: float) -> float:
        return rules.density(j, k, {f"variance{j}_{k}": min(max(deviation, 1e-150), 1e150) ** 2})

    table = Focus() if now.fit.has_rows else Focus(rows=moments_of(feature), columns=(label,))
    return Step(
        f"Put {name(now.row.label(feature.name))} into the Gaussian density of class {name(label)}.",
        r"\frac{1}{\sqrt{2\pi\sigma^2}} \exp\left(-\frac{(x - \mu)^2}{2\sigma^2}\right)",
        rf"\frac{{1}}{{\sqrt{{2\pi \cdot {v}}}}} "
        rf"\exp\left(-\frac{{({number(x)} - {factor(feature.means[k])})^2}}{{2 \cdot {v}}}\right)",
        key=f"likelihood{j}_{k}",
        rule=partial(rules.density, j, k),
        focus=Focus(table.rows, table.columns, parts=(label,), figure=f"density{j}"),
        question=Question(
            f"The density of {name(now.row.label(feature.name))} in class {name(label)}",
            hint="The variance appears twice: under the root and in the exponent.",
            slips=(
                Slip(
                    "variance for standard deviation", with_deviation(variance), r"The variance is $\sigma^2$ already."
                ),
                Slip(
                    "standard deviation for variance", with_deviation(variance**0.25), r"The formula takes $\sigma^2$."
                ),
                Slip(
                    "normalising factor left out",
                    math.exp(now.explained.evidence[j, k]) * math.sqrt(2 * math.pi * variance),
                    r"Divide by $\sqrt{2\pi\sigma^2}$, which differs between classes.",
                ),
            ),
        ),
    )
