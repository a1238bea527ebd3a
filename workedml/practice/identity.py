"""When two problems are the same one. A convention changes how a problem is worked, not which problem it is."""

import hashlib
import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from workedml.core.inputs import Inputs
from workedml.core.steps import Answer, Solution
from workedml.errors import InputError
from workedml.practice.checker import passes
from workedml.practice.problems import Problem


def problem_id(problem: Problem) -> str:
    """A hash of a drawn problem's kind and given numbers. Saved progress holds these."""
    inputs = problem.inputs
    conventions = {convention.name for convention in problem.kind.conventions}
    settings = (inputs.topic.parameters[name] for name in inputs.params if name not in conventions)
    given = {s.name: inputs.spelt(s) for s in settings if inputs.spelt(s) != s.spell(s.default)}
    table = inputs.own.to_csv() if inputs.own is not None else ""
    return hashlib.sha256(json.dumps([problem.kind.name, given, table], sort_keys=True).encode()).hexdigest()[:16]


@dataclass(frozen=True)
class Posed:
    """What a topic page asked, to be recognised when its inputs have changed."""

    conventions: Mapping[str, str]
    given: tuple[str, ...]
    answers: Mapping[str, Answer | None]

    @classmethod
    def of(cls, inputs: Inputs, solution: Solution) -> "Posed":
        return cls(
            {convention.name: inputs[convention] for convention in inputs.topic.conventions},
            tuple(grid.markdown() for grid in solution.given),
            {step.key: step.value for step in solution.questions},
        )

    def is_posed_by(self, inputs: Inputs, solve: Callable[[Inputs], Solution]) -> bool:
        """Whether, in the same conventions, `inputs` give this table and these answers.

        They may ask more or fewer questions, as with one more round.
        """
        alike = inputs.changed(
            {c.name: v for c in inputs.topic.conventions if (v := self.conventions[c.name]) != inputs[c]}
        )
        try:
            other = Posed.of(alike, solve(alike))
        except InputError:
            return False
        shared = self.answers.keys() & other.answers.keys()
        same_answers = all(passes(other.answers[key], self.answers[key], whole=True) for key in shared)
        return other.given == self.given and bool(shared) and same_answers
