"""The worked solution and the code for the page's current problem."""

from workedml.core import snippets, text
from workedml.core.inputs import Inputs
from workedml.core.steps import Grid, Solution, Step
from workedml.topics.pac import elimination
from workedml.topics.pac.bound import Bound, bound, question, steps
from workedml.topics.pac.settings import PROBLEM


def _the_class(found: Bound) -> str:
    if found.attributes is None:
        return f"A class of hypotheses has the size $|H| = {text.decimal(found.hypotheses)}$. "
    literals = "an attribute or its negation" if found.negations else "an attribute; negations are not allowed"
    return (
        f"The number of true-or-false attributes is $n = {found.attributes}$. A literal is {literals}. "
        "A monomial is the *and* of any number of literals; with none it is always true. "
        "The class $H$ holds all monomials" + (" that use no attribute twice. " if found.negations else ". ")
    )


def solve_elimination(inputs: Inputs) -> Solution:
    examples, model = elimination.fitted(inputs)
    statement = _the_class(bound(inputs)) + elimination.task(examples)
    return Solution(statement, tuple(elimination.steps(examples, model)), (Grid.of_examples(examples, coded=True),))


def solve(inputs: Inputs) -> Solution:
    found = bound(inputs)
    if inputs[PROBLEM] != "table":
        return Solution(_the_class(found) + question(found), steps(found))
    worked, (_, model) = solve_elimination(inputs), elimination.fitted(inputs)
    *work, promise = steps(found)
    if len(model.wrong):
        promise = Step(f"{promise.sentence} But no monomial fits this table, so there is nothing to apply it to.")
    return Solution(f"{worked.statement}\n\n{question(found)}", (*worked.steps, *work, promise), worked.given)


def code(inputs: Inputs) -> str:
    found, lines = bound(inputs), ["from workedml.models import pac"]
    if inputs[PROBLEM] == "table":
        lines += [
            snippets.load_examples(inputs),
            f"model = pac.fit(X, y, negations={found.negations})",
            "print([(model.columns[each.column], each.wants) for each in model.monomial], model.wrong)",
        ]
    counted = f"pac.count_monomials({found.attributes}, negations={found.negations})"
    calls = {
        "examples": f"sample_size(hypotheses, epsilon={found.epsilon!r}, delta={found.delta!r})",
        "error": f"error_bound(hypotheses, examples={found.examples}, delta={found.delta!r})",
        "confidence": f"failure_bound(hypotheses, examples={found.examples}, epsilon={found.epsilon!r})",
    }
    size = repr(found.hypotheses) if found.attributes is None else counted
    return "\n".join([*lines, "", f"hypotheses = {size}", f"print(pac.{calls[found.unknown]})", ""])
