"""Shattering, and the bound from a VC dimension, as steps."""

import math
from collections.abc import Iterator

from workedml.core import text
from workedml.core.steps import Focus, Grid, Question, Slip, Solution, Step
from workedml.core.text import decimal
from workedml.models import shattering
from workedml.topics.pac.result.capacity import Labellings, VcBound

DEFINITIONS = {
    "thresholds": r"thresholds on the number line: positive where $x \ge t$, for any $t$",
    "interval": "intervals on the number line: positive inside one interval",
    "two_intervals": "unions of two intervals on the number line: positive inside either",
    "lines": "linear classifiers in the plane: positive on either side of any line",
    "rectangles": "axis-aligned rectangles in the plane: positive inside one rectangle",
}
# The growth function's formula in n, and where it comes from.
GROWTH = {
    "thresholds": ("{n} + 1", "The threshold falls in one of the $n + 1$ gaps that the points leave."),
    "interval": (r"1 + \binom{{{n} + 1}}{{2}}", "An interval is empty, or ends in two of the $n + 1$ gaps."),
    "two_intervals": (
        r"1 + \binom{{{n} + 1}}{{2}} + \binom{{{n} + 1}}{{4}}",
        "The positive runs end in none, two or four of the $n + 1$ gaps.",
    ),
    "lines": (
        "{n}^2 - {n} + 2",
        "For lines, Cover's theorem counts them; any points with no three in line give so many.",
    ),
}
WHY_THAT_DIMENSION = {
    "thresholds": "One point can be. Of two, the left cannot be positive while the right is negative.",
    "interval": "Two points can be. Of three, the middle one cannot be negative between two positives.",
    "two_intervals": "Four points can be. Of five, $+ - + - +$ would take three intervals.",
    "lines": "A triangle can be. Of four points, one lies in the convex hull of the others, or two diagonals cross; "
    "no line gives those opposite labels.",
    "rectangles": "A diamond can be. Of five points, a rectangle round the leftmost, rightmost, lowest and highest "
    "holds the fifth too.",
}
SAUER = r"\sum_{i=0}^{d} \binom{n}{i}"


def shatter(shown: Labellings) -> Solution:
    statement = (
        f"The class $H$ holds all {DEFINITIONS[shown.regions]}. A *labelling* (dichotomy) gives each of these "
        f"$n = {len(shown.points)}$ points a sign. $H$ *shatters* the points if it can make every labelling. "
        "Does it? The *VC dimension* $d$ of $H$ is the size of the largest set that it shatters."
    )
    header = ["point", *(f"$x_{j + 1}$" for j in range(len(shown.points[0])))]
    rows = [[str(number), *map(text.cell, point)] for number, point in zip(shown.numbers, shown.points, strict=True)]
    return Solution(statement, (*_on_these_points(shown), *_on_any_points(shown)), (Grid.of(header, rows),))


def _on_these_points(shown: Labellings) -> Iterator[Step]:
    n, made = len(shown.points), shown.found.made
    yield Step(
        "Each point is positive or negative, whatever the others are.",
        "2^n",
        f"2^{{{n}}}",
        heading="On these points",
        key="all",
        rule=lambda answers: 2**n,
        focus=Focus(rows=shown.numbers, figure="points"),
        question=Question("The number of labellings", hint="The choices for the points multiply.", whole=True),
    )
    by_positives = [sum(sum(labelling) == k for labelling in made) for k in range(n + 1)]
    rows = [[str(k), str(math.comb(n, k)), str(count)] for k, count in enumerate(by_positives)]
    yield Step(
        "Look for a hypothesis that makes each labelling, going by the number of positive points.",
        r"\text{labellings made}",
        text.total(map(str, by_positives), most=n + 1),
        grid=Grid.of(["positive points", "labellings", "made"], rows),
        key="made",
        rule=lambda answers: len(made),
        focus=Focus(parts=("made",), figure="labellings"),
        question=Question("How many of them $H$ can make", hint="All positive and all negative count too.", whole=True),
    )
    yield Step(
        shown.verdict,
        key="shattered",
        rule=lambda answers: "yes" if answers["made"] >= answers["all"] else "no",
        focus=Focus(parts=("made" if shown.found.shattered else "missed",)),
        question=Question("Are the points shattered?", hint="One missing labelling is enough.", options=("yes", "no")),
    )


def _on_any_points(shown: Labellings) -> Iterator[Step]:
    n, hypotheses = len(shown.points), shown.hypotheses
    yield Step(
        f"How many points can be shattered, if we may place them? {WHY_THAT_DIMENSION[shown.regions]}",
        "d",
        heading="On any points",
        key="dimension",
        rule=lambda answers: hypotheses.vc_dimension,
        focus=Focus(parts=("all",), figure="growth"),
        question=Question(
            "The VC dimension $d$ of $H$",
            hint="Some set of $d$ points must be shattered, and no set of $d + 1$.",
            whole=True,
        ),
    )
    if hypotheses.growth:
        formula, why = GROWTH[shown.regions]
        yield Step(
            rf"The *growth function* $\Pi_H(n)$ is the most labellings that $H$ makes of any $n$ points. {why}",
            rf"\Pi_H(n) = {formula.format(n='n')}",
            formula.format(n=n),
            hypotheses.growth(n),
            focus=Focus(parts=("growth",)),
        )
    terms = (rf"\binom{{{n}}}{{{i}}}" for i in range(min(hypotheses.vc_dimension, n) + 1))
    yield Step(
        "By Sauer's lemma, a class of VC dimension $d$ makes at most so many labellings of any $n$ points. "
        "Past $n = d$ that is a polynomial in $n$, and falls ever further behind $2^n$.",
        SAUER,
        text.total(terms),
        key="sauer",
        rule=lambda answers: shattering.sauer_bound(n, int(answers["dimension"])),
        focus=Focus(parts=("sauer",)),
        question=Question(
            f"Sauer's bound ${SAUER}$ on the labellings of any $n$ points",
            hint="The sum starts at $i = 0$.",
            whole=True,
        ),
    )


def sample_size(shown: VcBound) -> Solution:
    d, epsilon, delta = shown.dimension, decimal(shown.epsilon), decimal(shown.delta)
    confidence, capacity = r"4 \log_2 \tfrac{2}{\delta}", r"8\, d \log_2 \tfrac{13}{\varepsilon}"
    statement = (
        rf"A class $H$ has the VC dimension $d = {d}$. With probability at least $1 - \delta$, every hypothesis in $H$ "
        r"that is consistent with $m$ random examples has a true (generalisation) error of at most $\varepsilon$, "
        rf"provided that $m\,\varepsilon \ge {confidence} + {capacity}$. Find the sample complexity: the least $m$ "
        rf"that this bound allows for $\varepsilon = {epsilon}$ and $\delta = {delta}$."
    )
    terms = shattering.vc_terms(d, shown.epsilon, shown.delta)

    def term(sentence: str, formula: str, numbers: str, key: str, value: float) -> Step:
        slips = (Slip("natural log for base 2", value * math.log(2), "This bound uses base 2."),)
        question = Question(f"${formula}$", hint=r"$\log_2 x = \ln x / \ln 2$.", slips=slips)
        return Step(
            sentence,
            formula,
            numbers,
            key=key,
            rule=lambda _: value,
            focus=Focus(parts=(key,), figure="terms"),
            question=question,
        )

    steps = (
        term(
            r"The first term is for the failure probability $\delta$.",
            confidence,
            rf"4 \log_2 {decimal(2 / shown.delta)}",
            "confidence",
            terms[0],
        ),
        term(
            r"The second is for the class. $d$ plays the part of $\ln|H|$ in a finite one.",
            capacity,
            rf"8 \cdot {d} \log_2 {decimal(13 / shown.epsilon)}",
            "size",
            terms[1],
        ),
        Step(
            r"Add them, divide by $\varepsilon$, and round up.",
            "m",
            rf"\left\lceil \frac{{{decimal(terms[0])} + {decimal(terms[1])}}}{{{epsilon}}} \right\rceil",
            key="examples",
            rule=lambda answers: math.ceil((answers["confidence"] + answers["size"]) / shown.epsilon),
            focus=Focus(figure="bound"),
            question=Question("The number of examples $m$", hint="It must be a whole number.", whole=True),
        ),
        Step(shown.headline.sentence),
    )
    return Solution(statement, steps)
