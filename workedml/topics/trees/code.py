"""The Python that gives the page's key number."""

from workedml.core import snippets
from workedml.core.inputs import Inputs
from workedml.models import trees
from workedml.topics.trees.result.counts import counted
from workedml.topics.trees.result.given import applied
from workedml.topics.trees.result.regression import NEEDS, regressed
from workedml.topics.trees.result.study import studied
from workedml.topics.trees.settings import PROBLEM


def code(inputs: Inputs) -> str:
    writers = {"classification": _classification, "regression": _regression, "counts": _counts, "given": _given}
    return writers[inputs[PROBLEM]](inputs)


def _arguments(options: dict[str, object]) -> str:
    return snippets.arguments(**{name: value for name, value in options.items() if value not in ((), {})})


def _classification(inputs: Inputs) -> str:
    study = studied(inputs)
    growth, place = study.growth, study.here.place
    if study.tried:
        question = trees.as_question(growth.tree.features, study.tried.split)
        gain = f"print(tree.gain_at({place}, {question!r}))  # the gain on trial; nodes count from 0 here"
    else:
        gain = f"print(tree.nodes[{place}].gain)  # no split is possible"
    return (
        "from workedml.models import trees\n"
        + snippets.load_examples(inputs)
        + f"\ntree = trees.fit(X, y, counts=examples.counts, {_arguments(growth.options)})\n"
        + (f"tree = tree.pruned({growth.price!r})\n" if growth.price else "")
        + "print(tree)\n"
        "for node in tree.nodes:\n"
        "    print(node.counts, node.split and trees.as_question(tree.features, node.split), node.gain)\n"
        f"{gain}\n"
    )


def _regression(inputs: Inputs) -> str:
    return (
        "from workedml.models.trees import regression\n"
        + snippets.load_examples(inputs, NEEDS)
        + f"\ntree = regression.fit(X, y, counts=examples.counts, {_arguments(regressed(inputs).options)})\n"
        "for node in tree.nodes:\n"
        "    print(node.size, node.mean, node.error, node.split)\n"
        "print(tree.squared_error)\n"
    )


def _counts(inputs: Inputs) -> str:
    tally = counted(inputs)
    node = (
        "import numpy as np\n"
        "from workedml.models.impurity import Impurity\n"
        "from workedml.models.trees import splits\n\n"
        f"impurity = {tally.impurity!r}\n"
        f"print(impurity(np.array({tally.node.tolist()})))\n"
    )
    if not tally.names:
        return node
    return node + (
        f"branches = np.array({tally.branches.T.tolist()}).T  # one column per branch\n"
        "print(impurity(branches))\n"
        "print(splits.gain(impurity, branches))\n"
    )


def _given(inputs: Inputs) -> str:
    use = applied(inputs)
    lines = ["import numpy as np", "import pandas as pd", "from workedml.models.trees import given", ""]
    lines.append(f"tree = given.build({use.outline!r})")
    if use.ends:
        lines += [f"predictions = tree.predict(pd.DataFrame({use.rows.to_dict('list')!r}))", "print(predictions)"]
    if not use.labels:
        return "\n".join([*lines, "print(len(tree.leaves))\n"])
    lines.append(f"labels = {use.labels!r}  # by row, from 0")
    loss = "label != predictions[i]"
    if use.numbers:
        lines.append(f"number = {use.numbers!r}")
        loss = "(number[label] - number[predictions[i]]) ** 2"
    return "\n".join([*lines, f"print(np.mean([{loss} for i, label in labels.items()]))\n"])
