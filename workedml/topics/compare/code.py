"""The Python that gives the page's key number."""

from workedml.core import common, snippets
from workedml.core.inputs import Inputs
from workedml.models.learners import Learner
from workedml.topics.compare.result import Contest, result


def code(inputs: Inputs) -> str:
    contest, seed = result(inputs), inputs[common.SEED]
    listed = "".join(f"    {_spelt(outcome.learner)},\n" for outcome in contest.outcomes)
    return (
        "import numpy as np\n"
        "from workedml.models import learners\n"
        "from workedml.data.examples import stratified_sample\n"
        f"{snippets.load_examples(inputs)}\n{snippets.train_and_test(inputs)}{_of_two_classes(contest)}"
        f"train = train.take(stratified_sample(train.codes, {len(contest.train.y)}, seed={seed}))\n"
        f"test = test.take(stratified_sample(test.codes, {len(contest.test.y)}, seed={seed}))\n\n"
        f"chosen = [\n{listed}]\n"
        "# For the learning curves, call learning_curve.simulate(X, y, chosen).\n"
        "errors = {}\n"
        "for who in chosen:\n"
        "    model = learners.fit(who, train.X, train.y)\n"
        "    errors[who.name] = float((model.predict(test.X) != test.y).mean())\n"
        "print(errors)\n"
        "print(min(errors.values()))  # the lowest test error\n"
    )


def _of_two_classes(contest: Contest) -> str:
    if not contest.about_classes:
        return ""
    return (
        f"pair = {contest.examples.classes.tolist()!r}\n"
        "train, test = (part.take(np.flatnonzero(np.isin(part.y, pair))) for part in (train, test))\n"
    )


def _spelt(who: Learner) -> str:
    options = snippets.arguments(standardise=who.standardise, **who.options)
    return f"learners.learner({who.name!r}, {who.method!r}, {options})"
