"""Why the likelihood ratio test has the least expected cost."""

from workedml.core import text
from workedml.core.inputs import Inputs
from workedml.core.steps import Grid, Step
from workedml.core.topic import Derivation
from workedml.models.decision import decide
from workedml.topics.discriminant.result import decided
from workedml.topics.discriminant.settings import ORIGIN


def _check(inputs: Inputs) -> tuple[Step, ...]:
    now = decided(inputs)
    plain = decide(now.classes.densities, now.classes.priors)
    rows = [
        [title, text.cell(float(rule.priors @ rule.misses)), text.cell(now.rule.expected_cost(rule.misses))]
        for title, rule in (("with these costs", now.rule), ("as if the costs were equal", plain))
    ]
    aside = f"This check uses the densities under **Parameters: {ORIGIN.options['costs']}**, not the present model."
    return (
        *([] if inputs[ORIGIN] == "costs" else [Step(aside)]),
        Step(now.reading, grid=Grid.of(["rule", "probability of error", "expected cost"], rows)),
    )


COSTS = Derivation(
    "costs",
    "How do costs move the threshold?",
    r"Classes 0 and 1 have priors $\pi_k$ and densities $p_k$. Missing class $k$ costs $c_k > 0$, and a right decision "
    r"costs nothing. **Claim:** the expected cost is least if 1 is decided where "
    r"$c_1 \pi_1 p_1(x) > c_0 \pi_0 p_0(x)$.",
    (
        Step(
            "Let a rule decide 1 on the set $A$, and 0 elsewhere. Its **risk** is its expected cost.",
            r"R = \int_{A} c_0 \pi_0 p_0(x)\, dx + \int_{\text{not } A} c_1 \pi_1 p_1(x)\, dx",
        ),
        Step(
            "Each $x$ adds one of the two terms, and the rule may choose which. The smaller one at every $x$ gives the "
            "least risk, the **Bayes risk**.",
            r"R = \int \min\left(c_0 \pi_0 p_0(x),\ c_1 \pi_1 p_1(x)\right) dx",
        ),
        Step(
            "That rule is a **likelihood ratio test**. Decide 1 where",
            r"\frac{p_1(x)}{p_0(x)} > \frac{c_0 \pi_0}{c_1 \pi_1}",
        ),
        Step(
            "By Bayes rule it is also a threshold on the posterior. With equal costs that threshold is ½, which is the "
            "MAP rule, and with both costs 1 the Bayes risk is the Bayes error.",
            r"P(1 \mid x) > \frac{c_0}{c_0 + c_1}",
        ),
    ),
    _check,
)
