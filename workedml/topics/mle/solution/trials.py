"""The binomial and geometric estimates, as steps."""

from collections.abc import Iterator

from workedml.core import text
from workedml.core.steps import Answers, Question, Slip, Step, other_bases
from workedml.core.text import decimal, number
from workedml.models.mle.trials import Binomial, Geometric, log_sequence
from workedml.topics.mle.result.column import Column
from workedml.topics.mle.solution.shared import FIT, PEAK, TERMS, log_slips, on_the_data, total_step


def outcome_symbols(fit: Binomial | Geometric) -> tuple[str, str]:
    """The successes and the failures, from the sum S of n observations."""
    if isinstance(fit, Binomial):
        return "S", "nm - S"
    return "n", "S - n" if fit.least else "S"


def estimate_step(sentence: str, fit: Binomial | Geometric, n: int, total: float) -> Step:
    successes, failures = map(float, fit.outcomes(n, total))
    if isinstance(fit, Binomial):
        formula = r"\frac{S}{nm}"
        slips = [Slip("mean count for probability", total / n, "Divide by all $nm$ trials.")] if fit.trials > 1 else []
    else:
        formula = r"\frac{n}{S}" if fit.least else r"\frac{n}{n + S}"
        slips = [Slip("mean for probability", total / n, "That is the mean of the observations.")]
        if other := total + n * fit.least:
            slips.append(Slip("trials and failures mixed up", n / other, "Look at what the observations count."))
    return Step(
        sentence,
        rf"\hat p = {formula}",
        rf"\frac{{{successes:.0f}}}{{{successes + failures:.0f}}}",
        key="estimate",
        rule=lambda answers: float(fit.estimate_from(n, answers["total"])),
        focus=FIT,
        question=Question(
            r"The maximum-likelihood estimate $\hat p$",
            hint="Over all the observations together, what share of the trials succeeded?",
            slips=tuple(slips),
        ),
    )


def trial_steps(column: Column, fit: Binomial | Geometric) -> Iterator[Step]:
    n = column.n
    binomial = isinstance(fit, Binomial)
    wins, losses = outcome_symbols(fit)
    bracketed = f"({losses})" if " " in losses else losses
    constant = " + C" if binomial else ""

    def log_likelihood(answers: Answers) -> float:
        sequence = log_sequence(*fit.outcomes(n, answers["total"]), answers["estimate"])
        return float(sequence + answers.get("constant", 0))

    yield total_step(column, fit.x, fit.total)
    yield Step(
        f"In all, ${wins}$ trials succeeded and ${losses}$ failed. Each success adds $\\ln p$, and each failure "
        r"$\ln(1 - p)$." + (" The binomial coefficients add a constant $C$." if binomial else ""),
        rf"\ell(p) = {wins} \ln p + {bracketed} \ln(1 - p){constant}",
        focus=TERMS,
    )
    slope = rf"The derivative ${wins}/p - {bracketed}/(1 - p)$ is positive below the share of successes"
    yield estimate_step(f"{slope}, and negative above it.", fit, n, fit.total)
    if isinstance(fit, Binomial):
        yield _constant(column, fit)
    terms = zip(map(float, fit.outcomes(n, fit.total)), (fit.p, 1 - fit.p), strict=True)
    numbers = [rf"{count:.0f} \ln\left({number(p)}\right)" for count, p in terms if count]
    left_out = Slip("coefficients left out", fit.log_likelihood - fit.constant, "$C$ is part of the value.")
    yield Step(
        r"Put $\hat p$ in." + (r" Here $0 \ln 0$ counts as 0." if fit.p in (0, 1) else ""),
        r"\ell(\hat p)",
        text.total([*numbers, decimal(fit.constant)] if binomial else numbers),
        key="log_likelihood",
        rule=log_likelihood,
        focus=PEAK,
        question=Question(
            r"The log-likelihood $\ell(\hat p)$",
            hint="Add the log of each observation's probability.",
            slips=(*([left_out] if binomial else []), *log_slips(fit.log_likelihood)),
        ),
    )


def _constant(column: Column, fit: Binomial) -> Step:
    def term(x: float) -> str:
        return rf"\ln\left(\frac{{{fit.trials}!}}{{{x:.0f}!\, {fit.trials - x:.0f}!}}\right)"

    return Step(
        "$C$ does not depend on $p$, so it does not move the maximum.",
        r"C = \sum_i \ln\binom{m}{x_i}",
        text.sum_of(term, fit.x, most=5),
        key="constant",
        rule=lambda answers: fit.constant,
        focus=on_the_data(column),
        question=Question(
            r"The constant $C = \sum_i \ln\binom{m}{x_i}$",
            hint="Each coefficient counts the ways to place $x_i$ successes among $m$ trials.",
            slips=other_bases(fit.constant),
        ),
    )
