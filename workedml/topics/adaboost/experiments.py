"""AdaBoost with rows held back for testing."""

from workedml.core import text
from workedml.core.derived import derived
from workedml.core.inputs import Inputs
from workedml.errors import InputError
from workedml.models.arrays import Floats
from workedml.topics.adaboost.result.stumps import Boosting, Run, boosted, run, with_a_round
from workedml.topics.adaboost.settings import PROBLEM


def held_out(inputs: Inputs) -> Boosting:
    if inputs[PROBLEM] != "stumps":
        raise InputError("This experiment needs rows to train and to test on. Pick a table under “Start from”.")
    train, _ = inputs.train_and_test()
    return with_a_round(boosted(inputs, train))


@derived
def test_errors(inputs: Inputs) -> Floats:
    """After each round."""
    train, test = inputs.train_and_test()
    return run(inputs, train).model.staged_errors(test.X, test.y)


def weight_on_flipped(whole_run: Run) -> list[float]:
    """In each round."""
    return [float(step.weights[whole_run.flipped].sum()) for step in whole_run.model.rounds]


def about_flipped(boosting: Boosting) -> str:
    if not len(boosting.run.flipped):
        return "No label is flipped. Raise **Labels flipped** to see where the weight goes."
    shares = weight_on_flipped(boosting.run)
    at_first, now = shares[0], shares[boosting.t - 1]
    moved = "have gained weight" if now > at_first + 1e-9 else "have not gained weight"
    return (
        f"They are {text.percent(at_first)} of the rows, and {moved} so far. A stump that follows the true "
        "pattern gets a flipped row wrong, and every mistake gains weight. The test labels are not flipped."
    )
