"""Which labellings of some points a class of hypotheses can make, and what its VC dimension promises.

The class shatters n points if it can make all 2^n labellings. Its VC dimension d is the most points that it shatters.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations, combinations_with_replacement, pairwise, product

from workedml.errors import InputError
from workedml.models.summary import summary

MOST_POINTS = 8
Point = tuple[Fraction, Fraction]  # exact, since whether three points are in line decides the count
Labelling = tuple[bool, ...]  # which points are positive


@dataclass(frozen=True)
class Box:
    """Positive inside, edges included."""

    left: Fraction | float
    right: Fraction | float
    bottom: Fraction | float = -math.inf
    top: Fraction | float = math.inf

    def __call__(self, point: Point) -> bool:
        return self.left <= point[0] <= self.right and self.bottom <= point[1] <= self.top


@dataclass(frozen=True)
class HalfPlane:
    """Positive where w.x > cut."""

    w: Point
    cut: Fraction

    def __call__(self, point: Point) -> bool:
        return self.w[0] * point[0] + self.w[1] * point[1] > self.cut


Hypothesis = tuple[Box | HalfPlane, ...]  # positive in any of these regions


def thresholds(points: Sequence[Point]) -> Iterator[Hypothesis]:
    return ((Box(x, math.inf),) for x, _ in points)


def intervals(points: Sequence[Point]) -> Iterator[Hypothesis]:
    return ((Box(*span),) for span in _spans([x for x, _ in points]))


def two_intervals(points: Sequence[Point]) -> Iterator[Hypothesis]:
    yield from intervals(points)
    yield from (first + second for first, second in combinations(intervals(points), 2))


def rectangles(points: Sequence[Point]) -> Iterator[Hypothesis]:
    across, up = _spans([x for x, _ in points]), _spans([y for _, y in points])
    return ((Box(*width, *height),) for width, height in product(across, up))


def lines(points: Sequence[Point]) -> Iterator[Hypothesis]:
    """The points' order along w = (1, s) changes only where two of them tie, so one s between each two ties will do."""
    yield (Box(-math.inf, math.inf),)
    ties = sorted({(q[0] - p[0]) / (p[1] - q[1]) for p, q in combinations(points, 2) if p[1] != q[1]}) or [Fraction(0)]
    for s in (*_midpoints(ties), ties[0] - 1 - abs(ties[0]), ties[-1] + 1 + abs(ties[-1])):
        for cut in _midpoints(sorted({x + s * y for x, y in points})):
            yield (HalfPlane((Fraction(1), s), cut),)
            yield (HalfPlane((Fraction(-1), -s), -cut),)


def _spans(values: Sequence[Fraction]) -> list[tuple[Fraction, Fraction]]:
    return list(combinations_with_replacement(sorted(set(values)), 2))


def _midpoints(values: Sequence[Fraction]) -> list[Fraction]:
    return [(low + high) / 2 for low, high in pairwise(values)]


@dataclass(frozen=True)
class HypothesisClass:
    hypotheses: Callable[[Sequence[Point]], Iterator[Hypothesis]]  # enough to make every labelling with a positive
    features: int
    vc_dimension: int
    growth: Callable[[int], int] | None  # the most labellings of any n points, where it has a formula


CLASSES = {
    "thresholds": HypothesisClass(thresholds, 1, 1, lambda n: n + 1),
    "interval": HypothesisClass(intervals, 1, 2, lambda n: 1 + math.comb(n + 1, 2)),
    "two_intervals": HypothesisClass(two_intervals, 1, 4, lambda n: 1 + math.comb(n + 1, 2) + math.comb(n + 1, 4)),
    "lines": HypothesisClass(lines, 2, 3, lambda n: n * n - n + 2),
    "rectangles": HypothesisClass(rectangles, 2, 4, None),
}


@dataclass(frozen=True, eq=False)
class Shattering:
    points: tuple[Point, ...]
    made: dict[Labelling, Hypothesis]  # with one hypothesis that makes each

    @property
    def labellings(self) -> list[Labelling]:
        """All 2^n, by their number of positives."""
        return sorted(product((True, False), repeat=len(self.points)), key=sum)

    @property
    def shattered(self) -> bool:
        return all(labelling in self.made for labelling in self.labellings)

    def __repr__(self) -> str:
        return summary(f"{len(self.made)} of {2 ** len(self.points)} labellings", shattered=self.shattered)


def shatter(points: Sequence[Sequence[float]], hypotheses: str = "lines") -> Shattering:
    """`points` have one or two coordinates. A class on the number line reads only the first."""
    if hypotheses not in CLASSES:
        raise InputError(f"There is no class “{hypotheses}”. Use one of {', '.join(CLASSES)}.")
    if not 1 <= len(points) <= MOST_POINTS:
        raise InputError(f"There are {len(points):,} points. Give from 1 to {MOST_POINTS}.")
    chosen = CLASSES[hypotheses]
    exact = tuple(_exact(point[: chosen.features]) for point in points)
    made: dict[Labelling, Hypothesis] = {(False,) * len(exact): ()}
    for regions in chosen.hypotheses(exact):
        made.setdefault(tuple(any(region(point) for region in regions) for point in exact), regions)
    return Shattering(exact, made)


def _exact(point: Sequence[float]) -> Point:
    """As typed: 0.1 is a tenth, and 1/3 a third."""
    if not (len(point) and all(abs(value) <= 1e100 for value in point)):
        raise InputError("A coordinate is missing, or beyond ±1e100. Correct it.")
    x, y = (*map(_fraction, point), Fraction(0))[:2]
    return x, y


def _fraction(value: float) -> Fraction:
    simple = Fraction(value).limit_denominator(10_000)
    return simple if float(simple) == value else Fraction(repr(float(value)))


def sauer_bound(n: int, dimension: int) -> int:
    """The most labellings of n points that a class of this VC dimension can make."""
    return sum(math.comb(n, i) for i in range(min(dimension, n) + 1))


def vc_terms(dimension: float, epsilon: float, delta: float) -> tuple[float, float]:
    """The two terms of Blumer, Ehrenfeucht, Haussler and Warmuth's bound: for the confidence, and for the class."""
    if not (dimension >= 0 and 0 < epsilon <= 1 and 0 < delta < 1):
        raise InputError("The VC dimension must be 0 or more, and ε and δ between 0 and 1.")
    return 4 * math.log2(2 / delta), 8 * dimension * math.log2(13 / epsilon)


def vc_sample_size(dimension: int, epsilon: float, delta: float) -> int:
    """Examples that are enough for a consistent learner."""
    return math.ceil(sum(vc_terms(dimension, epsilon, delta)) / epsilon)
