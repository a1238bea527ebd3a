"""A kind and a seed give a problem: inputs for the topic's own solver, drawn until they suit hand work."""

from collections.abc import Mapping
from dataclasses import dataclass

from workedml.core import links
from workedml.core.dice import Dice
from workedml.core.inputs import Inputs
from workedml.core.steps import Solution, Step
from workedml.core.topic import Kind, Topic
from workedml.errors import InputError
from workedml.export.document import statement_markdown
from workedml.practice.checker import passes

MOST_DRAWS = 500
# Other kinds are drawn again until no named slip would pass as right. These keep the numbers that links hold.
FIRST_KINDS = frozenset(
    """
    bayes_test bayes_two_tests bayes_hypotheses bayes_counts mle_poisson mle_coin mle_categorical mle_gaussian
    mle_least_squares mle_weighted mle_laplace naive_bayes_counts naive_bayes_linear naive_bayes_mixed
    naive_bayes_given discriminant_fit discriminant_lda discriminant_qda discriminant_count logistic_step
    logistic_softmax tree_counts tree_thresholds tree_signs tree_given svm_hinge svm_origin svm_bias svm_descent
    adaboost_round adaboost_two_rounds perceptron_updates perceptron_run sigmoid_unit pac_elimination pac_examples
    pac_error pac_confidence
    """.split()  # noqa: SIM905
)


@dataclass(frozen=True, eq=False)
class Problem:
    kind: Kind
    inputs: Inputs
    solution: Solution

    @property
    def statement(self) -> str:
        return statement_markdown(self.solution)

    @property
    def steps(self) -> tuple[Step, ...]:
        return self.solution.steps


def draw_problem(
    topic: Topic, kind: Kind, seed: object, conventions: Mapping[str, str] | None = None, ties: bool = True
) -> Problem:
    """The first draw that the kind accepts. `conventions` are by setting name; others keep their default."""
    dice = Dice(f"{kind.name}/{seed}")
    chosen = {c.name: c.parse((conventions or {}).get(c.name, c.default)) for c in kind.conventions}
    for _ in range(MOST_DRAWS):
        inputs = inputs_for(topic, {**kind.invent(dice), **chosen})
        try:
            solution = kind.solve(inputs)
            if not ties and any(len(step.ties) > 1 for step in solution.steps):
                continue
            if kind.name not in FIRST_KINDS and any(map(_hides_a_slip, solution.questions)):
                continue
            _try_other_branches(kind, inputs, solution, 0)
        except InputError:  # Degenerate, or a table that the model refuses, such as one with a single class
            continue
        return Problem(kind, inputs, solution)
    raise RuntimeError(f"No problem of the kind {kind.name} was found in {MOST_DRAWS} draws.")


def _hides_a_slip(step: Step) -> bool:
    return any(slip.value in step.ties or passes(slip.value, step.value, step.asked.whole) for slip in step.asked.slips)


def _try_other_branches(kind: Kind, inputs: Inputs, solution: Solution, start: int) -> None:
    """A student may break each tie either way, so the kind must accept every branch."""
    for place, step in enumerate(solution.steps[start:], start):
        for answer, params in step.ties.items():
            if answer != step.value:
                branch = inputs.changed(params)
                _try_other_branches(kind, branch, kind.solve(branch), place + 1)


def inputs_for(topic: Topic, params: Mapping[str, str]) -> Inputs:
    """Exactly these parameters. The opening preset is undone, so that changing it never changes a problem."""
    settings = (topic.parameters[name] for name in topic.presets[0].params if name != "data")
    inputs, problems = links.read(topic, {**{s.name: s.spell(s.default) for s in settings}, **params})
    if problems:
        raise RuntimeError(problems[0])
    return inputs
