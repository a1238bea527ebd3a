"""The worked solution of the page's current problem."""

from workedml.core import text
from workedml.core.inputs import Inputs
from workedml.core.steps import Grid, Solution
from workedml.topics.pac.result import result
from workedml.topics.pac.result.bound import Bound, Monomials, with_negations
from workedml.topics.pac.result.capacity import Labellings, VcBound
from workedml.topics.pac.result.elimination import Eliminating
from workedml.topics.pac.solution import bound, capacity, elimination


def solve(inputs: Inputs) -> Solution:
    shown = result(inputs)
    if isinstance(shown, Labellings):
        return capacity.shatter(shown)
    if isinstance(shown, VcBound):
        return capacity.sample_size(shown)
    if isinstance(shown, Bound):
        size = f"A class $H$ of hypotheses has the size $|H| = {text.decimal(shown.hypotheses)}$."
        the_class = _the_class(shown.monomials) if shown.monomials else size
        return Solution(f"{the_class} {bound.question(shown)}", bound.steps(shown, shown.promise))
    worked = solve_elimination(inputs)
    if shown.bound is None:
        return worked
    statement = f"{worked.statement}\n\n{bound.question(shown.bound)}"
    return Solution(statement, (*worked.steps, *bound.steps(shown.bound, shown.promise)), worked.given)


def solve_elimination(inputs: Inputs) -> Solution:
    shown = result(inputs)
    assert isinstance(shown, Eliminating)
    the_class = _the_class(Monomials(len(shown.run.model.columns), with_negations(inputs)))
    given = Grid.of_examples(shown.run.examples, coded=True)
    return Solution(f"{the_class} {elimination.task(shown)}", tuple(elimination.steps(shown)), (given,))


def _the_class(monomials: Monomials) -> str:
    literals = "an attribute or its negation" if monomials.negations else "an attribute; negations are not allowed"
    once = " that use no attribute twice" if monomials.negations else ""
    return (
        f"The number of true-or-false attributes is $n = {monomials.attributes}$. A literal is {literals}. "
        "A monomial (conjunction) is the *and* of any number of literals; with none it is always true. "
        f"The class $H$ holds all monomials{once}."
    )
