"""Generative against discriminative: what to expect, and why."""

from workedml.core.inputs import Inputs
from workedml.core.steps import Step
from workedml.core.topic import Derivation
from workedml.topics.compare.experiments import ABOUT_ECHOES, echo_source


def _check_limits(inputs: Inputs) -> tuple[Step, ...]:
    source = echo_source(inputs)
    return (
        Step(f"{ABOUT_ECHOES} No classifier can beat", r"\text{Bayes error}", value=source.bayes_error),
        Step(
            "With endless data naive Bayes gives every feature one vote. At correlation 0 the two numbers meet.",
            r"\text{its limit}",
            value=source.naive_bayes_limit,
        ),
    )


DERIVATIONS = (
    Derivation(
        "limits",
        "With endless data, do naive Bayes and logistic regression agree?",
        "A row $x$ has $d$ binary features $x_j$ and a class $y$. Both learners end with weights $w$ and a bias "
        "$b$. **Claim:** they tend to the same classifier if the features are independent given the class. "
        "Otherwise they need not.",
        (
            Step(
                "Both use a posterior of the same form, so both draw a linear boundary.",
                r"P(y = 1 \mid x) = \frac{1}{1 + e^{-(w \cdot x + b)}}",
            ),
            Step(
                "Naive Bayes sets each $w_j$ from feature $j$ alone. Logistic regression sets them all together, "
                "to make the observed classes most probable."
            ),
            Step("If independence holds, the true posterior has this form, and both estimates tend to it."),
            Step(
                "If it fails, naive Bayes counts the same evidence several times: ten copies of a feature get ten "
                "times its weight. Logistic regression shares one weight among the copies."
            ),
            Step(
                "So dependence leaves a gap that more data cannot close for naive Bayes. It hurts logistic "
                "regression only where it removes information or bends the best boundary."
            ),
        ),
        _check_limits,
    ),
    Derivation(
        "rates",
        "Why does naive Bayes win early?",
        r"There are $n$ training rows with $d$ binary features. **Claim** (Ng and Jordan, 2001): naive Bayes "
        r"nears its own limit with $n$ of order $\log d$, while logistic regression may need $n$ of order $d$.",
        (
            Step(
                r"Naive Bayes estimates $2d$ frequencies, each from about $n/2$ rows if the classes are balanced. "
                r"By Hoeffding's inequality, one is off by more than $\varepsilon$ with probability at most",
                r"2 e^{-n \varepsilon^2}",
            ),
            Step(
                r"The chance that any is off is at most the sum of these. Ask for that to be below $\delta$.",
                r"4d\, e^{-n \varepsilon^2} \le \delta \iff n \ge \frac{\ln(4d/\delta)}{\varepsilon^2}",
            ),
            Step(
                "So doubling $d$ adds only a fixed number of rows. If each feature says something about the "
                "class, few rows lie near the boundary, and small errors in the frequencies change few predictions."
            ),
            Step(
                "Logistic regression may pick any linear boundary, and some boundary fits every labelling of "
                "$d + 1$ rows in general position. Until $n$ is well past $d$, a good fit to them proves little."
            ),
            Step("Naive Bayes therefore gets to its limit sooner, and logistic regression's limit is usually lower."),
        ),
    ),
)
