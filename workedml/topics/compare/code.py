"""The Python that gives the page's key number."""

from workedml.core import common, snippets
from workedml.core.inputs import TEST_POINTS, Inputs
from workedml.models.learners import Learner
from workedml.models.trials import training_rows
from workedml.topics.compare.result import Contest, result


def code(inputs: Inputs) -> str:
    contest, seed = result(inputs), inputs[common.SEED]
    listed = "".join(f"    {_spelt(outcome.learner)},\n" for outcome in contest.outcomes)
    return (
        "import numpy as np\n"
        "from workedml.models import learners\n"
        "from workedml.data.examples import stratified_sample\n"
        f"{snippets.load_examples(inputs)}\n{_held_out(inputs)}{_of_two_classes(contest)}"
        f"train = train.take(stratified_sample(train.codes, {len(contest.train.y)}, seed={seed}))\n"
        f"test = test.take(stratified_sample(test.codes, {len(contest.test.y)}, seed={seed}))\n\n"
        f"chosen = [\n{listed}]\n"
        "# For the mean error at each training size, call learning_curve.simulate(X, y, chosen).\n"
        "errors = {}\n"
        "for who in chosen:\n"
        "    model = learners.fit(who, train.X, train.y)\n"
        "    errors[who.name] = float((model.predict(test.X) != test.y).mean())\n"
        "print(errors)\n"
        "print(min(errors.values()))  # the lowest test error\n"
    )


def _held_out(inputs: Inputs) -> str:
    """Python that defines `train` and `test` as `Inputs.train_and_test` does."""
    source, seed = inputs.source, inputs[common.SEED]
    if source and source.sampled:
        drawn = snippets.arguments(n=TEST_POINTS, noise=inputs[common.NOISE], seed=seed + common.SEED.high + 1)
        return (
            f"train = examples\nfresh = samplers.sample({source.name!r}, {drawn})\n"
            "test = prepare(fresh, Needs(), train.target, tuple(X.columns))\n"
        )
    return (
        f"two_thirds = stratified_sample(examples.codes, {training_rows(len(inputs.examples().y))}, seed={seed})\n"
        "train = examples.take(two_thirds)\n"
        "test = examples.take(np.setdiff1d(np.arange(len(y)), two_thirds))\n"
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
