"""Generative against discriminative: what to expect, and why."""

from workedml.core.inputs import Inputs
from workedml.core.steps import Step
from workedml.core.topic import Derivation
from workedml.topics.compare.experiments import ABOUT_ECHOES, MANY_ROWS, echo_source, gaussian_limits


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


def _check_gaussian(inputs: Inputs) -> tuple[Step, ...]:
    limits = gaussian_limits(inputs)
    return (
        Step(
            "This source is made up: two independent Gaussian features, with means (−1, −1) and (1, 1) in two equally "
            "likely classes. Class 0's standard deviations are 1, and class 1's are the ratio that you set. Each "
            f"learner is trained on {MANY_ROWS:,} rows, of which a few are drawn. On as many new rows,",
            r"\text{they disagree on a share}",
            value=limits.disagreement,
        ),
        Step("Gaussian naive Bayes has", r"\text{test error}", value=limits.errors[0]),
        Step("Logistic regression has", r"\text{test error}", value=limits.errors[1]),
        Step("At a ratio of 1, only sampling noise parts them."),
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
                "So dependence can leave a gap that more data cannot close for naive Bayes. It hurts logistic "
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
                "Logistic regression may pick any linear boundary. For every labelling of $d + 1$ rows in general "
                "position, there is a boundary that fits it. Until $n$ is well past $d$, "
                "a good fit to them proves little."
            ),
            Step(
                "A learning curve shows the test error against $n$. That of naive Bayes levels off sooner, and that of "
                "logistic regression usually ends lower."
            ),
        ),
    ),
    Derivation(
        "gaussian",
        "Does Gaussian naive Bayes end up as logistic regression?",
        r"Given the class $k$, which is 0 or 1, the features $x_j$ are independent and Gaussian, with means $\mu_{jk}$ "
        r"and variances $\sigma_{jk}^2$. **Claim:** independence is not enough. "
        r"For the two learners to tend to the same "
        "classifier, the variances must also be shared across the classes.",
        (
            Step(
                "With endless data, Gaussian naive Bayes finds the true log-odds of class 1. "
                "It is a constant plus, for "
                "each feature,",
                r"\frac{(x_j - \mu_{j0})^2}{2 \sigma_{j0}^2} - \frac{(x_j - \mu_{j1})^2}{2 \sigma_{j1}^2}",
            ),
            Step(
                "Multiply out. The coefficient of $x_j^2$ is",
                r"\frac{1}{2 \sigma_{j0}^2} - \frac{1}{2 \sigma_{j1}^2}",
            ),
            Step(
                r"If both classes have the variance $\sigma_j^2$, that is 0. The log-odds is then linear, as logistic "
                "regression assumes, and both learners tend to the weights",
                r"w_j = \frac{\mu_{j1} - \mu_{j0}}{\sigma_j^2}",
            ),
            Step(
                "If the variances differ, the log-odds is quadratic. Naive Bayes tends to it, and so to the best "
                "classifier. Logistic regression on the same features can only draw a flat boundary."
            ),
        ),
        _check_gaussian,
    ),
)
