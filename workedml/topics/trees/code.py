"""The Python that gives the page's key number."""

from workedml.core import snippets
from workedml.core.inputs import Inputs
from workedml.models import trees
from workedml.topics.trees.result import result


def code(inputs: Inputs) -> str:
    study = result(inputs)
    growth, place = study.growth, study.here.place
    options = {name: value for name, value in growth.options.items() if value not in ((), {})}
    if study.tried:
        question = trees.as_question(growth.tree.features, study.tried.split)
        gain = f"print(tree.gain_at({place}, {question!r}))  # the gain on trial; nodes count from 0 here"
    else:
        gain = f"print(tree.nodes[{place}].gain)  # no split is possible"
    return (
        "from workedml.models import trees\n"
        + snippets.load_examples(inputs)
        + f"\ntree = trees.fit(X, y, counts=examples.counts, {snippets.arguments(**options)})\n"
        + (f"tree = tree.pruned({growth.price!r})\n" if growth.price else "")
        + "print(tree)\n"
        "for node in tree.nodes:\n"
        "    print(node.counts, node.split and trees.as_question(tree.features, node.split), node.gain)\n"
        f"{gain}\n"
    )
