"""Why the perceptron and the sigmoid unit work."""

import numpy as np

from workedml.core import text
from workedml.core.inputs import Inputs
from workedml.core.steps import Grid, Step
from workedml.core.text import cell
from workedml.core.topic import Derivation
from workedml.models.perceptron import SigmoidUnit, unit_loss
from workedml.models.perceptron.bound import clearance
from workedml.topics.perceptron.experiments import in_several_orders, widest
from workedml.topics.perceptron.result import bound, perceptron_run, sigmoid_run
from workedml.topics.perceptron.settings import PASSES, RULE
from workedml.topics.perceptron.solution.outcome import bound_steps

_SYMBOLS = (
    r"Each row $x$ has a label $y = \pm 1$; a bias is the weight of an extra input that is always 1. "
    r"On a mistake, where $y\, w \cdot x \le 0$, the perceptron adds $\eta y x$ to its weights $w$, where "
    r"$\eta$ is the step size. "
)


def _check_bound(inputs: Inputs) -> tuple[Step, ...]:
    return bound_steps(perceptron_run(inputs), bound(inputs))


def _check_any_line(inputs: Inputs) -> tuple[Step, ...]:
    margin = widest(inputs).margin
    models = in_several_orders(inputs)
    distances = [clearance(model) for model in models if model.converged]
    if distances:
        sentence = (
            f"The perceptron stops in {len(distances)} of {len(models)} row orders. Its nearest row is then from "
            f"{text.short(min(distances), 3)} to {text.short(max(distances), 3)} away from the line."
        )
    else:
        sentence = f"In none of {len(models)} row orders does the perceptron stop in time."
        if inputs[PASSES] < PASSES.high and any(model.stopped == "passes" for model in models):
            sentence += " Allow it more passes."
    return (
        Step(sentence),
        Step("From the SVM's line, the distance to the nearest row is", r"\text{margin}", value=margin),
    )


def _check_inseparable(inputs: Inputs) -> tuple[Step, ...]:
    run = perceptron_run(inputs)
    limit = bound(inputs)
    wrong = run.model.staged_wrong
    return (
        Step(
            limit if isinstance(limit, str) else "These classes can be separated. The XOR gate, under **Data**, cannot."
        ),
        Step(
            f"{run.ending} The last weights get {text.plural(wrong[-1], 'row')} wrong. "
            f"The best along the way, after update {wrong.argmin():,}, get {wrong.min():,} wrong."
        ),
    )


def _check_rules(inputs: Inputs) -> tuple[Step, ...]:
    rows = []
    for rule, title in RULE.options.items():
        run = sigmoid_run(inputs, rule)
        model, training = run.model, run.model.training
        assert isinstance(model, SigmoidUnit)
        first = model.updates[0]
        nudge = 1e-5 * max(abs(first.score), 1)
        margins = training.y[training.row_of(first)] * np.array([first.score + nudge, first.score - nudge])
        above, below = unit_loss(margins, model.rule)
        rows.append([title, cell(first.factor / training.rate), cell(round((below - above) / (2 * nudge), 9))])
    sentence = (
        f"For row {run.row_number(first)} under the start weights, the formula agrees with a small nudge "
        r"$\Delta s$ of the score, which changes the loss by $\Delta E$."
    )
    return (Step(sentence, grid=Grid.of(["rule", r"$\delta$", r"$-\Delta E / \Delta s$"], rows)),)


DERIVATIONS = (
    Derivation(
        "bound",
        "Why does the perceptron stop?",
        _SYMBOLS + r"Suppose that every row has norm $\|x\| \le R$, and that a unit vector $u$ separates the classes "
        r"with geometric margin $\gamma > 0$: $y\, u \cdot x \ge \gamma$ on every row. "
        r"**Claim (Novikoff's convergence theorem):** from $w = 0$ there are at most $(R/\gamma)^2$ updates.",
        (
            Step(
                r"Each update moves $w$ along $u$ by at least $\eta\gamma$.",
                r"u \cdot (w + \eta y x) \ge u \cdot w + \eta\gamma",
            ),
            Step(
                r"The squared norm grows by at most $\eta^2 R^2$, since on a mistake the cross term "
                r"$2\eta y\, w \cdot x$ is not positive.",
                r"\|w + \eta y x\|^2 \le \|w\|^2 + \eta^2 R^2",
            ),
            Step(
                "Add these up over $k$ updates. The middle step is the Cauchy–Schwarz inequality.",
                r"k \eta \gamma \le u \cdot w \le \|w\| \le \sqrt{k}\, \eta R",
            ),
            Step(
                r"Divide by $\sqrt{k}\, \eta\gamma$ and square. Neither the step size nor the number of rows appears.",
                r"k \le (R / \gamma)^2",
            ),
        ),
        _check_bound,
    ),
    Derivation(
        "any_line",
        "Which separating line does it find?",
        _SYMBOLS + "**Claim:** it stops at any separating line, while the hard-margin SVM picks the widest.",
        (
            Step(
                "Only mistakes move the weights. Once every row is on its own side, however narrowly, nothing changes."
            ),
            Step("Which line comes first depends on the start and on the order of the rows."),
            Step(
                "The SVM asks for more: the greatest distance from the line to the nearest row. That is its "
                "**geometric margin**. Only one line achieves it, whatever the order."
            ),
            Step("A new row near an old one is then less likely to land on the wrong side."),
        ),
        _check_any_line,
    ),
    Derivation(
        "inseparable",
        "What if no line separates the classes?",
        _SYMBOLS + "**Claim:** if no weights get every row right, it never stops, and more passes need not help.",
        (
            Step("Whatever the weights, some row is a mistake. So every pass (epoch) makes an update."),
            Step("An update looks at one row only. It can spoil many others, so the error jumps up and down."),
            Step(
                "The **pocket** algorithm keeps the best weights seen so far. Logistic regression and the soft-margin "
                "SVM instead minimise a loss over all rows, and so settle on one line."
            ),
        ),
        _check_inseparable,
    ),
    Derivation(
        "rules",
        "Where do the sigmoid unit's two rules come from?",
        r"A row $x$ has a target $y$ of 0 or 1. With weights $w$ its score is $s = w \cdot x$, and the output is "
        r"$h = 1/(1 + e^{-s})$. **Claim:** each rule is stochastic gradient descent: a step of size $\eta$ "
        "against the gradient of one row's loss $E$.",
        (
            Step(
                r"The gradient of $s$ in $w$ is $x$. So by the chain rule a downhill step adds $\eta \delta x$, where",
                r"\delta = -\frac{dE}{dh} \cdot \frac{dh}{ds}",
            ),
            Step("Differentiate the sigmoid.", r"\frac{dh}{ds} = \frac{e^{-s}}{(1 + e^{-s})^2} = h\,(1 - h)"),
            Step(
                r"**Squared error** is $E = \tfrac12 (y - h)^2$, so $-dE/dh = y - h$.",
                r"\delta = (y - h)\, h\, (1 - h)",
            ),
            Step(
                r"**Log-loss** (cross-entropy) is $E = -y \ln h - (1 - y) \ln(1 - h)$. The denominator of $dE/dh$ "
                "cancels the sigmoid's derivative.",
                r"\delta = \frac{y - h}{h\,(1 - h)} \cdot h\,(1 - h) = y - h",
            ),
            Step(
                "On a badly wrong row $h(1 - h)$ is nearly 0, so squared error hardly learns from it. Log-loss "
                "learns most there: it is logistic regression, one row at a time."
            ),
        ),
        _check_rules,
    ),
)
