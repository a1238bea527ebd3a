"""LaTeX for a density, for where two of them cross, and for the probability of an interval."""

import math
from itertools import pairwise

from workedml.core import text
from workedml.core.text import cell, decimal, factor, number, squared
from workedml.models.decision import Decision
from workedml.models.densities import Density, Exponential, Normal, Triangular, Uniform
from workedml.topics.shared.generative.verdict import polynomial

CROSSING = r"The decision changes where $p_1(x) = \eta\, p_0(x)$."


def described(density: Density) -> str:
    """Markdown for a table."""
    family = "Gaussian" if isinstance(density, Normal) else type(density).__name__.lower()
    return ", ".join([family, *(f"{what} {cell(value)}" for what, value in vars(density).items())])


def formula(density: Density) -> str:
    if isinstance(density, Normal):
        v = number(density.variance)
        exponent = rf"-\frac{{(x - {factor(density.mean)})^2}}{{2 \cdot {v}}}"
        return rf"\frac{{1}}{{\sqrt{{2\pi \cdot {v}}}}} \exp\left({exponent}\right)"
    if isinstance(density, Exponential):
        pieces = [(rf"{number(density.rate)}\, e^{{-{number(density.rate)} x}}", r"x \ge 0")]
    else:
        corners = sorted(set(density.corners))
        pieces = [
            (_line(density, (low + high) / 2), rf"{number(low)} \le x \le {number(high)}")
            for low, high in pairwise(corners)
        ]
    rows = [*(f"{value} & {where}" for value, where in pieces), r"0 & \text{elsewhere}"]
    return r"\begin{cases} " + r" \\ ".join(rows) + r" \end{cases}"


def _coefficients(density: Density, at: float) -> tuple[float, float]:
    """The slope and the intercept of a uniform or triangular density round `at`."""
    intercept, slope = [*density.piece(at, 0)[0].coef, 0][:2]
    return float(slope), float(intercept)


def _line(density: Density, at: float) -> str:
    slope, intercept = _coefficients(density, at)
    return polynomial([(slope, "x"), (intercept, "")])


def solved(rule: Decision, i: int, symbol: str) -> tuple[str, str, str]:
    """How threshold `i` is found: a sentence, a formula and its numbers."""
    first, second = rule.densities
    t = rule.thresholds[i]
    eta = number(rule.ratio)
    if t in (*first.corners, *second.corners):
        return "The decision changes at a point where one density's formula changes.", symbol, ""
    if isinstance(first, Normal) and isinstance(second, Normal) and first.variance == second.variance:
        return _one_variance(first, second, rule.ratio, symbol)
    if isinstance(first, Exponential) and isinstance(second, Exponential):
        a, b = number(first.rate), number(second.rate)
        return (
            rf"{CROSSING} Write $\lambda_k$ for the rates, take logs, and solve for $x$.",
            rf"{symbol} = \frac{{\ln \eta + \ln \lambda_0 - \ln \lambda_1}}{{\lambda_0 - \lambda_1}}",
            rf"\frac{{\ln {eta} + \ln {a} - \ln {b}}}{{{a} - {b}}}",
        )
    if isinstance(first, Uniform | Triangular) and isinstance(second, Uniform | Triangular):
        (a_0, b_0), (a_1, b_1) = _coefficients(first, t), _coefficients(second, t)
        return (
            f"{CROSSING} Both are straight there, $p_k(x) = a_k x + b_k$, so solve for $x$.",
            rf"{symbol} = \frac{{\eta\, b_0 - b_1}}{{a_1 - \eta\, a_0}}",
            rf"\frac{{{text.product(rule.ratio, b_0)} - {factor(b_1)}}}"
            rf"{{{number(a_1)} - {text.product(rule.ratio, a_0)}}}",
        )
    if isinstance(first, Triangular) or isinstance(second, Triangular):
        return f"{CROSSING} A line against an exponential function is solved numerically.", symbol, ""
    return _in_logs(first, second, rule.ratio, t, symbol)


def _one_variance(first: Normal, second: Normal, ratio: float, symbol: str) -> tuple[str, str, str]:
    low, high = first.mean, second.mean
    return (
        rf"{CROSSING} Write $\mu_k$ for the means and $\sigma^2$ for the variance, and take logs. The terms in $x^2$ "
        "cancel, which leaves",
        rf"{symbol} = \frac{{\mu_0 + \mu_1}}{{2}} + \frac{{\sigma^2 \ln \eta}}{{\mu_1 - \mu_0}}",
        rf"\frac{{{number(low)} + {factor(high)}}}{{2}} + "
        rf"\frac{{{number(first.variance)} \cdot \ln {number(ratio)}}}{{{number(high)} - {factor(low)}}}",
    )


def _in_logs(first: Density, second: Density, ratio: float, t: float, symbol: str) -> tuple[str, str, str]:
    """For densities whose logs are polynomials, of degree at most 2."""
    (height_0, exponent_0), (height_1, exponent_1) = first.piece(t, 0), second.piece(t, 0)
    lead = exponent_1 - exponent_0 + math.log(height_1.coef[0] / height_0.coef[0] / ratio)
    c, b, a = (float(value) for value in [*lead.coef, 0, 0][:3])
    sentence = f"{CROSSING} Take logs: ${polynomial([(a, 'x^2'), (b, 'x'), (c, '')])} = 0$."
    if a == 0:
        return sentence, symbol, rf"\frac{{{number(-c)}}}{{{number(b)}}}"
    sign = "+" if 2 * a * t + b > 0 else "-"
    root = rf"\sqrt{{{squared(b)} - 4 \cdot {text.product(a, c)}}}"
    numbers = rf"\frac{{{number(-b)} {sign} {root}}}{{2 \cdot {factor(a)}}}"
    return f"{sentence} The quadratic formula gives", symbol, numbers


def mass(density: Density, intervals: list[tuple[float, float]]) -> tuple[str, str, str]:
    """The probability of these intervals: in symbols, in numbers, and a sentence on the symbols."""
    symbolic = []
    numbers = []
    for low, high in intervals:
        ends = [end for end in (high, low) if 0 < density.cdf(end) < 1]
        if density.mass(low, high) == 0 or not ends:
            numbers.append(number(density.mass(low, high)))
            symbolic.append(numbers[-1])
            continue
        upper = (_cdf(density, high), number(density.cdf(high))) if high in ends else ("1", "1")
        lower = (f" - {_cdf(density, low)}", f" - {number(density.cdf(low))}") if low in ends else ("", "")
        symbolic.append(upper[0] + lower[0])
        numbers.append(upper[1] + lower[1])
    written = text.total(symbolic)
    legend = ""
    if r"\Phi" in written:
        legend = r"$\Phi$ is the standard normal distribution function."
    elif "F" in written:
        legend = "$F(x)$ is the area under its density up to $x$."
    return written if legend else "", text.total(numbers), legend


def _cdf(density: Density, x: float) -> str:
    if isinstance(density, Normal):
        return rf"\Phi\left(\frac{{{decimal(x)} - {factor(density.mean)}}}{{{number(density.sd)}}}\right)"
    return f"F({decimal(x)})"
