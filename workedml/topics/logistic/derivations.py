"""Why logistic regression works."""

import numpy as np

from workedml.core import text
from workedml.core.inputs import Inputs
from workedml.core.steps import Grid, Step
from workedml.core.text import cell, decimal, name
from workedml.core.topic import Derivation
from workedml.data.examples import Examples
from workedml.topics.logistic.experiments import stretched, two_classes, two_rules, unpenalised
from workedml.topics.logistic.result import NO_MINIMUM, best, safe_step_size

STRETCHES = (1, 2, 4, 8)

_MODEL = (
    r"Row $i$ has features $x_i$ and the score $s_i = w \cdot x_i + b$, with weights $w$ and bias $b$. "
    r"The sigmoid $\sigma(s) = 1/(1 + e^{-s})$ turns it into the probability of the positive class. "
)


def _which_classes(examples: Examples) -> str:
    return "For the classes " + text.listing(map(name, examples.class_names))


def _check_margin(inputs: Inputs) -> tuple[Step, ...]:
    examples = two_classes(inputs)
    model = best(inputs, examples)
    own = model.predict_proba(examples.X)[np.arange(len(examples.y)), examples.codes]
    weights = "the weights where the search stopped" if model.separated else "the best weights"
    return (
        Step(
            f"{_which_classes(examples)}, take {weights}. Their probabilities give",
            r"-\sum_i \ln P(y_i \mid x_i)",
            value=float(-np.log(np.maximum(own, np.finfo(float).tiny)).sum()),
        ),
        Step(
            "Their margins give", r"\sum_i \ln(1 + e^{-z_i})", value=float(model.objective.losses(model.scores).sum())
        ),
        Step("With the penalty, the page's mean loss is", "J/n", value=model.loss)
        if model.mean
        else Step("With the penalty,", "J", value=model.loss),
    )


def _check_gradient(inputs: Inputs) -> tuple[Step, ...]:
    examples = inputs.examples()
    model = best(inputs, examples)
    objective = model.objective
    h = 1e-5 / max(np.abs(objective.design[:, 0]).max(), 1e-5)
    nudge = np.zeros(objective.shape)
    nudge[-1, 0] = h
    softmax = len(examples.classes) > 2
    whose = f" for class {name(examples.class_names[-1])}" if softmax else ""
    curvature = r"With more than two classes, $\mu/2$ takes the place of $\mu/4$. " if softmax else ""
    loss = "the page's mean loss $J/n$" if model.mean else "$J$"
    return (
        Step(
            f"With all weights at 0, the formula gives this partial derivative{whose}.",
            r"\partial J / \partial w_1",
            value=float(objective.gradient(np.zeros(objective.shape))[-1, 0]),
        ),
        Step(
            f"Moving $w_1$ by $h = {decimal(h)}$ each way gives",
            r"\frac{J(h) - J(-h)}{2h}",
            value=(objective.value(nudge) - objective.value(-nudge)) / (2 * h),
        ),
        Step(f"{curvature}A safe step size on {loss} is", "n/L" if model.mean else "1/L", value=safe_step_size(inputs)),
    )


def _check_separation(inputs: Inputs) -> tuple[Step, ...]:
    model = unpenalised(inputs)
    losses = stretched(model, np.array(STRETCHES))
    rows = [[str(c), cell(loss)] for c, loss in zip(STRETCHES, losses, strict=True)]
    grid = Grid.of(["weights times", "$J/n$" if model.mean else "$J$"], rows)
    verdict = NO_MINIMUM.get(model.status, "No such weights exist for these rows, so there is a finite minimum.")
    return (Step(f"Here the penalty is 0. {verdict}", grid=grid),)


def _check_categorical(inputs: Inputs) -> tuple[Step, ...]:
    examples = two_classes(inputs)
    rules = two_rules(inputs)
    says = [scores > 0 for scores in (rules.generative, rules.direct)]
    wrong = [text.percent((said != (examples.codes == 1)).mean()) for said in says]
    return (
        Step(
            f"{_which_classes(examples)}, with any column of over three numbers cut into thirds, "
            "the linear form differs from naive Bayes' own log-odds by at most",
            r"\text{difference}",
            value=round(rules.gap, 10),
        ),
        Step(
            f"The two rules agree on {(says[0] == says[1]).sum():,} of {len(examples.y):,} rows. "
            f"Naive Bayes gets {wrong[0]} of the training rows wrong, and logistic regression {wrong[1]}."
        ),
    )


DERIVATIONS = (
    Derivation(
        "margin",
        "Why is the likelihood a sum of margin losses?",
        _MODEL
        + r"The labels are $y_i = \pm 1$, the margin is $z_i = y_i s_i$, and $\lambda$ is the strength of the penalty. "
        r"**Claim:** the penalised negative log-likelihood $J$ charges each row $\ln(1 + e^{-z_i})$. "
        "This is the logistic loss, also called log-loss or cross-entropy.",
        (
            Step(
                "The negative class has the rest. Multiply top and bottom by $e^{s}$.",
                r"1 - \sigma(s) = \frac{e^{-s}}{1 + e^{-s}} = \frac{1}{1 + e^{s}} = \sigma(-s)",
            ),
            Step("So one formula serves both labels.", r"P(y_i \mid x_i) = \sigma(y_i s_i) = \sigma(z_i)"),
            Step(
                "The rows are independent, so the likelihood is a product, and its log is a sum.",
                r"-\ln \prod_i \sigma(z_i) = \sum_i \ln(1 + e^{-z_i})",
            ),
            Step(
                r"Add the penalty (L2 regularisation). Up to a constant it is minus the log of a Gaussian prior "
                r"with mean 0 and variance $1/\lambda$ on each weight.",
                r"J = \sum_i \ln(1 + e^{-z_i}) + \frac{\lambda}{2} \|w\|^2",
            ),
        ),
        _check_margin,
    ),
    Derivation(
        "gradient",
        "What is the gradient, and how large may a step be?",
        _MODEL + r"Write $p_i = \sigma(s_i)$, take labels $y_i$ of 0 or 1, and let $J$ be the summed loss with penalty "
        r"$\lambda$. **Claim:** $J$ is convex, and every small enough step against its gradient $g$ lowers it.",
        (
            Step(
                r"Put $p_i$ into row $i$'s cross-entropy $\ell_i = -y_i \ln p_i - (1 - y_i) \ln(1 - p_i)$ "
                "and simplify.",
                r"\ell_i = \ln(1 + e^{s_i}) - y_i s_i",
            ),
            Step(
                "Differentiate in the score. The derivative is the probability minus the label.", r"\ell_i' = p_i - y_i"
            ),
            Step(
                "The score changes by $x_{ij}$ per unit of $w_j$. For $b$, use 1 in its place and no penalty.",
                r"g_j = \sum_i (p_i - y_i)\, x_{ij} + \lambda w_j",
            ),
            Step(
                r"Differentiate again, using $\sigma' = \sigma (1 - \sigma)$.",
                r"0 < \ell_i'' = p_i (1 - p_i) \le \tfrac14",
            ),
            Step(
                "The **Hessian** $H$ is the matrix of second derivatives of $J$. From here on each $x_i$ includes "
                "the constant 1 of the bias, and $D$ is the identity matrix with a 0 in the place of the bias.",
                r"H = \sum_i p_i (1 - p_i)\, x_i x_i^\top + \lambda D",
            ),
            Step(
                "The curvature along a unit vector $v$ is never negative. So $H$ is positive semi-definite and $J$ "
                "is convex: any local minimum is global.",
                r"v^\top H v = \sum_i p_i (1 - p_i) (v \cdot x_i)^2 + \lambda\, v^\top D v \ge 0",
            ),
            Step(
                r"Let $\mu$ be the largest eigenvalue of $\sum_i x_i x_i^\top$. Then $\sum_i (v \cdot x_i)^2 \le \mu$, "
                "so at all weights the curvature is at most a constant $L$.",
                r"v^\top H v \le \mu / 4 + \lambda = L",
            ),
            Step(
                r"By Taylor's theorem, a step of size $\eta < 2/L$ lowers $J$ unless $g$ is 0.",
                r"J_{\text{new}} \le J - \eta \left(1 - \tfrac12 \eta L\right) \|g\|^2",
            ),
        ),
        _check_gradient,
    ),
    Derivation(
        "separation",
        "Why is there no estimate when the classes are separated?",
        _MODEL + r"With labels $y_i = \pm 1$, its margin is $z_i = y_i s_i$. **Claim:** if some $(w, b)$ makes no "
        "margin negative and at least one positive, the unpenalised loss $J$ has no minimum.",
        (
            Step(
                r"Take any weights, with margins $m_i$, and add $c > 0$ times $(w, b)$. Margins are linear, so",
                r"J(c) = \sum_i \ln\left(1 + e^{-(m_i + c z_i)}\right)",
            ),
            Step("As $c$ grows, each term with $z_i > 0$ falls and the others stay. So any weights can be bettered."),
            Step(
                "If every $z_i > 0$, the classes are **separated** and $J$ tends to 0. If some rows stay on the "
                "boundary, they are **quasi-separated** and $J$ tends to what those rows cost."
            ),
            Step(
                r"A penalty $\frac{\lambda}{2} \|w\|^2$ with $\lambda > 0$ grows without limit, while the rows' "
                "losses cannot fall below 0. The bias is not penalised, but if both classes are present, a very "
                "large bias of either sign makes one class's loss grow without limit. Then there is a minimum."
            ),
        ),
        _check_separation,
    ),
    Derivation(
        "categorical",
        "How do naive Bayes and logistic regression differ on categorical features?",
        r"There are two classes $y = \pm 1$ and $d$ features $x_j$ of $V$ values each; the voting records have "
        r"$d = 16$ and $V = 3$. The one-hot code $u_{jv}$ is 1 if $x_j = v$, else 0, and $\sigma(s) = 1/(1 + e^{-s})$. "
        "**Claim:** both models have the same form of posterior and rule. Only their estimates differ.",
        (
            Step(
                r"Naive Bayes has priors $\pi_y$ and $\theta_{jvy} = P(x_j = v \mid y)$, and assumes conditional "
                "independence of the features given the class.",
                r"P(y \mid x) \propto \pi_y \prod_{j,v} \theta_{jvy}^{\,u_{jv}}",
            ),
            Step(
                "Divide one class by the other and take logs. The log-odds $s$ are linear in $u$.",
                r"s = \ln\frac{\pi_+}{\pi_-} + \sum_{j,v} u_{jv} \ln\frac{\theta_{jv+}}{\theta_{jv-}}",
            ),
            Step(
                "Logistic regression assumes this form outright, with a free bias $b$ and weights $w_{jv}$. "
                "Both predict $+1$ where $s > 0$.",
                r"P(+1 \mid x) = \sigma(s), \quad s = b + \sum_{j,v} w_{jv} u_{jv}",
            ),
            Step(
                r"Naive Bayes fits $P(x, y)$ by counting. Of $n$ rows, $n_y$ are in class $y$, and $n_{jvy}$ of those "
                "have $x_j = v$. With Laplace (add-one) smoothing,",
                r"\hat\pi_y = \frac{n_y}{n}, \quad \hat\theta_{jvy} = \frac{n_{jvy} + 1}{n_y + V}",
            ),
            Step(
                r"Logistic regression fits $P(y \mid x)$, with penalty $\lambda$. There is no closed form, so it "
                r"repeats this update with step size $\eta$, summing over the rows $i$. For $b$, put $u = 1$ and "
                r"$\lambda = 0$.",
                r"w_{jv} \gets w_{jv} + \eta \Big(\sum_i y_i\, \sigma(-y_i s_i)\, u_{ijv} - \lambda w_{jv}\Big)",
            ),
            Step(
                "Naive Bayes sets each feature's weights alone, so it counts related features twice. Logistic "
                "regression sets all weights together, which corrects that but needs more rows."
            ),
        ),
        _check_categorical,
    ),
)
