"""What the hinge loss is like, and how to descend it."""

from workedml.core.steps import Step
from workedml.core.topic import Derivation
from workedml.topics.svm.derivations import checks
from workedml.topics.svm.derivations.margin import LINE

_HINGE = LINE + r"Its hinge loss is $\ell_i = \max(0,\ 1 - z_i)$. "

ABOUT_THE_HINGE = (
    Derivation(
        "convex",
        "Is the hinge loss convex?",
        _HINGE + "**Claim:** it is convex in $w$: no chord of its graph passes below the graph.",
        (
            Step(
                r"$\ell_i$ is the larger of 0 and $g(w) = 1 - z_i$. Take weights $u$ and $v$, and the point "
                r"$m = (1 - t) u + t v$ between them, with $0 \le t \le 1$. Since $g$ is affine,",
                r"g(m) = (1 - t)\, g(u) + t\, g(v)",
            ),
            Step(r"$g$ is never above $\ell_i$, so", r"g(m) \le (1 - t)\, \ell_i(u) + t\, \ell_i(v)"),
            Step(
                r"The right side is also at least 0. Being above both pieces, it is above their maximum.",
                r"\ell_i(m) \le (1 - t)\, \ell_i(u) + t\, \ell_i(v)",
            ),
            Step(
                "Averaging over the rows keeps the inequality. "
                "So the mean loss has no local minimum that is not a global one."
            ),
        ),
        checks.convex,
    ),
    Derivation(
        "range",
        "How much can a correct row lose?",
        _HINGE + "**Claim:** on a correctly classified row the loss lies in $[0, 1)$.",
        (
            Step("A row is correct when its score has the sign of its label.", "z_i > 0"),
            Step(
                r"Then $1 - z_i < 1$, and the maximum with 0 keeps the loss from going negative.", r"0 \le \ell_i < 1"
            ),
            Step(
                r"The loss is 0 only from $z_i = 1$ on. A row with $0 < z_i < 1$ is a **margin mistake**: right, but "
                "inside the margin. Charging for it is what pushes the boundary away from the rows."
            ),
        ),
        checks.range,
    ),
    Derivation(
        "bound",
        "Does a small hinge loss mean few errors?",
        _HINGE + r"Call row $i$ a mistake if $z_i \le 0$. "
        "**Claim:** on any $n$ rows, the error rate is at most the mean hinge loss.",
        (
            Step(r"A mistake has $z_i \le 0$, so it loses at least 1.", r"\ell_i = 1 - z_i \ge 1"),
            Step("Any other row loses at least 0. So the losses add up to at least the number of mistakes."),
            Step("Divide by $n$.", r"\text{error rate} \le \frac1n \sum_i \ell_i"),
        ),
        checks.bound,
    ),
    Derivation(
        "subgradient",
        "How do you descend a loss with a corner?",
        _HINGE
        + r"A subgradient at $w$ is the slope of any plane that touches the graph there and is nowhere above it. "
        r"**Claim:** $g_i = -y_i x_i$ where $z_i < 1$, and $g_i = 0$ elsewhere, is a subgradient of $\ell_i$.",
        (
            Step(r"Where $z_i < 1$, the loss is the piece $1 - z_i$, whose gradient is", r"g_i = -y_i x_i"),
            Step(r"Where $z_i \ge 1$, it is the piece 0, whose gradient is", "g_i = 0"),
            Step(
                "Each piece is a plane that is nowhere above the maximum of the two. "
                "At the corner both touch, so either will do."
            ),
            Step(
                r"Subgradients add. For $J = \sum_i \ell_i + \lambda \lVert w \rVert^2$, "
                r"with a regularisation strength $\lambda > 0$:",
                r"g = \sum_i g_i + 2 \lambda w",
            ),
            Step(
                r"Stochastic descent picks one of the $n$ rows at random, and takes a step of size $\eta$. "
                "On average it goes along $-g$. If $J$ is a mean, so that $\\lambda / n$ is its penalty, "
                "the step is the same.",
                r"w \leftarrow w - \eta \left(g_i + \tfrac{2\lambda}{n} w\right)",
            ),
        ),
        checks.subgradient,
    ),
    Derivation(
        "losses",
        "Are the SVMs and logistic regression one method?",
        LINE + r"**Claim:** each of them minimises $J = \sum_i \ell(z_i) + \lambda \lVert w \rVert^2$, for its own "
        r"loss $\ell$ and some regularisation strength $\lambda > 0$.",
        (
            Step(
                r"**Hard margin.** An infinite loss forbids $z < 1$. Among the lines that are left, any $\lambda > 0$ "
                "picks the shortest $w$.",
                r"\ell(z) = \begin{cases} 0 & z \ge 1 \\ \infty & z < 1 \end{cases}",
            ),
            Step(
                r"**Soft margin.** It minimises $\tfrac12 \lVert w \rVert^2 + C \sum_i \xi_i$, where each slack has "
                r"$\xi_i \ge 1 - z_i$ and $\xi_i \ge 0$. Each unit of slack costs $C > 0$, so the "
                "best slack is the least that both allow. That is the hinge loss.",
                r"\xi_i = \max(0,\ 1 - z_i)",
            ),
            Step(
                "Put that in and divide by $C$, which does not move the minimum. A small $C$ is strong regularisation.",
                r"\lambda = \frac{1}{2C}",
            ),
            Step(
                r"**Logistic regression** gives a row's own label the probability $1 / (1 + e^{-z})$. Minus its log is",
                r"\ell(z) = \ln(1 + e^{-z})",
            ),
            Step(
                "Another loss makes another learner. The exponential (AdaBoost's) chases badly wrong rows. The squared "
                "loss also punishes rows for being very right. The perceptron's asks for no margin, so $w = 0$ "
                "minimises $J$. The zero-one loss is flat, and gives no slope to follow."
            ),
        ),
        checks.losses,
    ),
)
