"""Why the SVM and the hinge loss work."""

import numpy as np

from workedml.core import text
from workedml.core.inputs import Inputs
from workedml.core.steps import Step
from workedml.core.text import number
from workedml.core.topic import Derivation
from workedml.topics.svm import result as fits
from workedml.topics.svm.boundary import bias_step
from workedml.topics.svm.optimality import proof
from workedml.topics.svm.settings import CHORD_FROM, CHORD_TO

_LINE = r"Row $x_i$ has label $y_i = \pm 1$, score $f(x_i) = w \cdot x_i + b$ and margin $z_i = y_i f(x_i)$. "
_HINGE = _LINE + r"Its hinge loss is $\ell_i = \max(0,\ 1 - z_i)$. "
NUDGE = 1e-6


def _check_width(inputs: Inputs) -> tuple[Step, ...]:
    _, model = fits.fitted(inputs)
    return (
        Step("The fitted weights have", r"\lVert w \rVert^2", value=model.squared_norm),
        Step("so each edge of the street is this far from the boundary:", r"1 / \lVert w \rVert", value=model.margin),
    )


def _check_dual(inputs: Inputs) -> tuple[Step, ...]:
    _, model = fits.fitted(inputs)
    balance = round(float(model.alphas @ model.y / (model.alphas.sum() or 1)), 12) * float(model.alphas.sum())
    with_bias = (Step("The two classes' multipliers balance.", r"\sum_i \alpha_i y_i", value=balance), bias_step(model))
    _, *objectives = proof(model)
    return (*with_bias * model.intercept, *objectives)


def _check_convex(inputs: Inputs) -> tuple[Step, ...]:
    line, ends = fits.own_line(inputs), (inputs[CHORD_FROM], inputs[CHORD_TO])
    first, second, middle = (line.with_first_weight(w).mean_hinge for w in (*ends, sum(ends) / 2))
    return (
        Step(
            "Halfway along, the chord's height is",
            "",
            rf"\tfrac12 ({number(first)} + {number(second)})",
            (first + second) / 2,
        ),
        Step(f"There, at $w_1 = {number(sum(ends) / 2)}$, the curve is no higher:", r"\text{mean loss}", value=middle),
    )


def _check_range(inputs: Inputs) -> tuple[Step, ...]:
    line = fits.own_line(inputs)
    right, inside = line.hinges[line.margins > 0], len(line.margin_mistakes)
    if not len(right):
        return (Step("Your line gets no row right. Move it."),)
    return (
        Step(
            f"Your line is right on {text.plural(len(right), 'row')}, with {text.plural(inside, 'margin mistake')} "
            "among them. The largest loss of a right row is",
            r"\max \ell_i",
            value=float(right.max()),
        ),
    )


def _check_bound(inputs: Inputs) -> tuple[Step, ...]:
    line = fits.own_line(inputs)
    return (
        Step("Your line's error rate is", "", rf"\frac{{{len(line.mistakes)}}}{{{len(line.y)}}}", line.error_rate),
        Step("Its mean hinge loss is at least that:", r"\frac1n \sum_i \ell_i", value=line.mean_hinge),
    )


def _check_subgradient(inputs: Inputs) -> tuple[Step, ...]:
    line = fits.own_line(inputs)
    left, right = (line.with_first_weight(line.weights[0] + h).objective for h in (-NUDGE, NUDGE))
    slopes = [text.short(rise / NUDGE, 5) for rise in (line.objective - left, right - line.objective)]
    pulling = text.plural(int(np.count_nonzero(line.hinges)), "row")
    return (
        Step(
            f"Your line has $z < 1$ on {pulling}. The entry of $g$ that belongs to $w_1$ is",
            r"\partial J / \partial w_1",
            value=float(line.subgradient[0]),
        ),
        Step(f"Nudging $w_1$ by a millionth measures a slope of {slopes[0]} on the left and {slopes[1]} on the right."),
    )


def _check_losses(inputs: Inputs) -> tuple[Step, ...]:
    _, model = fits.fitted(fits.flat(inputs))
    line = fits.best_line(inputs)
    return (
        Step("Your $C$ means", r"\lambda = \frac{1}{2C}", value=line.penalty),
        Step("At the soft-margin solution, hinge loss plus penalty is", "J", value=line.objective),
        Step(
            "The dual, found without any hinge, has the optimum $D$. Over $C$ it is the same:",
            "D / C",
            value=model.dual / model.C,
        ),
    )


DERIVATIONS = (
    Derivation(
        "dual",
        "Where does the dual come from?",
        _LINE + r"The SVM minimises $\tfrac12 \lVert w \rVert^2$ subject to every $z_i \ge 1$. "
        "**Claim:** $w$ is a weighted sum of the rows on the margin, and finding that sum needs only inner products.",
        (
            Step(
                r"Give each constraint a multiplier $\alpha_i \ge 0$, the price of breaking it. That makes the "
                "Lagrangian",
                r"L = \tfrac12 \lVert w \rVert^2 + \sum_i \alpha_i (1 - z_i)",
            ),
            Step("$L$ is least where its gradient in $w$ is 0.", r"w = \sum_i \alpha_i y_i x_i"),
            Step(
                "Its slope in $b$ must be 0 too. Through the origin there is no $b$, and no such constraint.",
                r"\sum_i \alpha_i y_i = 0",
            ),
            Step(
                r"Put both back into $L$. What is left is the dual, to be maximised over $\alpha$.",
                r"D = \sum_i \alpha_i - \tfrac12 \sum_{i,j} \alpha_i \alpha_j y_i y_j\, x_i \cdot x_j",
            ),
            Step(
                r"At the optimum a constraint with room to spare has no price: $\alpha_i (1 - z_i) = 0$, one of the "
                r"Karush–Kuhn–Tucker (KKT) conditions. A row $s$ with $\alpha_s > 0$ thus has $z_s = 1$, so",
                r"b = y_s - w \cdot x_s",
            ),
            Step(
                r"A soft margin lets a row fall short at the price $C$ per unit, so no $\alpha_i$ goes above $C$; then "
                r"take $b$ from a row with $0 < \alpha_s < C$. A kernel puts $K(x_i, x_j)$ for each $x_i \cdot x_j$."
            ),
        ),
        _check_dual,
    ),
    Derivation(
        "width",
        "Why does a short w mean a wide street?",
        _LINE + r"The street is the band where $f$ is between $-1$ and $+1$. "
        r"**Claim:** each edge is $1 / \lVert w \rVert$ from the boundary $f = 0$.",
        (
            Step(
                "From a point $x$ on the boundary, walk a distance $r$ straight across it, in the direction of $w$.",
                r"f\!\left(x + r \frac{w}{\lVert w \rVert}\right) = f(x) + r \lVert w \rVert = r \lVert w \rVert",
            ),
            Step("The edge is where that reaches 1.", r"r = \frac{1}{\lVert w \rVert}"),
            Step(r"The widest street thus has the least $\tfrac12 \lVert w \rVert^2$."),
        ),
        _check_width,
    ),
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
            Step("Averaging over the rows keeps the inequality. So the mean loss has no false minimum."),
        ),
        _check_convex,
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
                "inside the street. Charging for it is what pushes the boundary away from the rows."
            ),
        ),
        _check_range,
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
        _check_bound,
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
                r"Subgradients add. For $J = \sum_i \ell_i + \lambda \lVert w \rVert^2$, with a penalty $\lambda > 0$:",
                r"g = \sum_i g_i + 2 \lambda w",
            ),
            Step(
                r"Stochastic descent picks one of the $n$ rows at random, and takes a step of size $\eta$. "
                "On average it goes along $-g$.",
                r"w \leftarrow w - \eta \left(g_i + \tfrac{2\lambda}{n} w\right)",
            ),
        ),
        _check_subgradient,
    ),
    Derivation(
        "losses",
        "Are the SVMs and logistic regression one method?",
        _LINE + r"**Claim:** each of them minimises $J = \sum_i \ell(z_i) + \lambda \lVert w \rVert^2$, for its own "
        r"loss $\ell$ and some penalty $\lambda > 0$.",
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
            Step("Put that in and divide by $C$, which does not move the minimum.", r"\lambda = \frac{1}{2C}"),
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
        _check_losses,
    ),
)
