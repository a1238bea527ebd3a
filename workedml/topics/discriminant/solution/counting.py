"""How many free parameters each model has."""

from workedml.core.inputs import Inputs
from workedml.core.steps import Question, Slip, Step
from workedml.models.discriminant import covariance_parameters, free_parameters
from workedml.topics.discriminant.settings import CLASS_COUNT, FEATURE_COUNT, TITLES


def counts(inputs: Inputs) -> tuple[Step, ...]:
    d, K = inputs[FEATURE_COUNT], inputs[CLASS_COUNT]
    symmetric = covariance_parameters("shared", d, K)
    entries = Step(
        f"With $d = {d}$, a symmetric $d$ by $d$ matrix has this many free entries.",
        r"\frac{d(d + 1)}{2}",
        rf"\frac{{{d} \cdot {d + 1}}}{{2}}",
        key="entries",
        rule=lambda answers: symmetric,
        question=Question(
            "The free entries of one covariance matrix",
            hint="The entries below the diagonal repeat those above it.",
            whole=True,
            slips=(
                Slip("symmetry ignored", d * d, "The matrix is symmetric, so count each pair once."),
                Slip("diagonal left out", symmetric - d, "The variances count too."),
            ),
        ),
    )

    def total(kind: str, formula: str, numbers: str, matrices: int) -> Step:
        value = free_parameters(kind, d, K)
        return Step(
            f"{TITLES[kind]}, with $K = {K}$ classes:",
            f"Kd + {formula} + K - 1",
            f"{K * d} + {numbers} + {K - 1}",
            key=kind,
            rule=lambda answers: value + matrices * (answers["entries"] - symmetric),
            question=Question(
                f"The free parameters of {TITLES[kind]}",
                hint="Count the means, the covariances and the priors.",
                whole=True,
                slips=(
                    Slip("all priors counted", value + 1, "The priors add up to 1, so the last is not free."),
                    Slip("priors left out", value - K + 1, "The priors are parameters too."),
                ),
            ),
        )

    return (
        entries,
        total("diagonal", "Kd", str(K * d), 0),
        total("shared", r"\frac{d(d + 1)}{2}", str(symmetric), 1),
        total("full", r"K\frac{d(d + 1)}{2}", rf"{K} \cdot {symmetric}", K),
    )
