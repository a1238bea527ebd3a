"""The tree for the current inputs, the user's own splits, and the row that is followed down it."""

import math
import re
from dataclasses import replace
from typing import Any

import pandas as pd

from workedml.core import snippets, ties
from workedml.core.inputs import Inputs
from workedml.core.settings import MAX_TEXT
from workedml.data.examples import Examples, Needs
from workedml.data.table import as_numbers
from workedml.errors import InputError
from workedml.models import trees
from workedml.models.arrays import LARGEST
from workedml.models.trees import Path, Question, Tree
from workedml.topics.trees.settings import BRANCHES, DEPTH, GROUP, IMPURITY, LOG, OWN, PRICE, QUERY, SPLITS, TIES

MOST_WORK = 20_000_000  # far below the model's own limit, since a whole class shares one server
FIELDS = 3  # of one own split


def conventions(inputs: Inputs) -> dict[str, Any]:
    base = 2.0 if inputs[LOG] == "2" else math.e
    return {"impurity": inputs[IMPURITY], "base": base, "binary": inputs[BRANCHES] == "binary"}


def _options(inputs: Inputs) -> dict[str, Any]:
    limits = {"max_depth": inputs[DEPTH], "max_splits": inputs[SPLITS], "most_work": MOST_WORK}
    return conventions(inputs) | limits | {"ties": ties.picks(inputs, TIES)}


def grown(inputs: Inputs) -> tuple[Examples, Tree]:
    """Before pruning."""
    return inputs.examples(), inputs.remember(_stopped_after, _let_run(inputs), inputs[SPLITS])


def _let_run(inputs: Inputs) -> Tree:
    """One fit serves every number of splits."""
    return inputs.remember(_fit, inputs.examples(), inputs[OWN], **_options(inputs) | {"max_splits": SPLITS.high})


def _stopped_after(tree: Tree, splits: int) -> Tree:
    return tree.subtree(tree.first(splits), "splits")


def fitted(inputs: Inputs) -> tuple[Examples, Tree]:
    examples, tree = grown(inputs)
    return examples, inputs.remember(Tree.pruned, tree, inputs[PRICE]) if inputs[PRICE] else tree


def greedy_nodes(inputs: Inputs) -> list[int]:
    """The nodes that greedy growth splits, in order, if it is let run."""
    tree = _let_run(inputs)
    return [place for place in tree.inner if not tree.nodes[place].chosen]


def fully_grown(inputs: Inputs) -> tuple[Examples, Examples, Tree]:
    """Training rows, test rows, and the greedy tree of the training rows."""
    # Rows with counts are repeated first, so that one line's rows can fall on both sides.
    train, test = replace(inputs, topic=replace(inputs.topic, needs=Needs())).train_and_test()
    return (
        train,
        test,
        inputs.remember(_fit, train, (), max_depth=DEPTH.high, most_work=MOST_WORK, **conventions(inputs)),
    )


def _fit(examples: Examples, own: tuple[str, ...], **options: Any) -> Tree:
    return trees.fit(examples.X, examples.y, counts=examples.counts, chosen=own_splits(examples, own), **options)


def own_splits(examples: Examples, own: tuple[str, ...]) -> dict[Path, Question]:
    """The setting is a history, so that undoing is exact: a split overrules earlier ones at or below its node."""
    chosen: dict[Path, Question] = {}
    for where, column, answer in zip(*(own[field::FIELDS] for field in range(FIELDS)), strict=False):
        if re.fullmatch(r"root(\.\d{1,6})*", where):
            path = tuple(int(branch) - 1 for branch in where.split(".")[1:])
            chosen = {other: question for other, question in chosen.items() if other[: len(path)] != path}
            numeric = column in examples.X and pd.api.types.is_numeric_dtype(examples.X[column])
            chosen[path] = column, _threshold(answer) if numeric else GROUP.parse(answer)
    return chosen


def _threshold(text: str) -> float | tuple[str, ...]:
    try:
        return float(text) if math.isfinite(float(text)) else ()
    except ValueError:
        return ()


def with_own_split(inputs: Inputs, path: Path, question: Question) -> str | None:
    """The setting's text after one more split; None if it has no room."""
    column, answer = question
    where = ".".join(["root", *(str(branch + 1) for branch in path)])
    given = GROUP.spell(answer) if isinstance(answer, tuple) else repr(answer)
    spelt = OWN.spell((*inputs[OWN], where, column, given))
    return spelt if len(spelt) <= MAX_TEXT else None


def without_last_split(inputs: Inputs) -> str:
    return OWN.spell(inputs[OWN][:-FIELDS])


def unused_note(inputs: Inputs) -> str:
    examples, tree = grown(inputs)
    unused = len(own_splits(examples, inputs[OWN])) - sum(node.chosen for node in tree.nodes)
    return f"Of your own splits, {unused} cannot be made in this tree." if unused else ""


def queries(inputs: Inputs) -> pd.DataFrame:
    """The rows to predict. The one that the user typed comes first."""
    examples, typed = inputs.examples(), inputs[QUERY].strip()
    if not typed:
        return examples.unlabelled
    return inputs.remember(_with_typed_row, examples, typed)


def _with_typed_row(examples: Examples, typed: str) -> pd.DataFrame:
    row = _typed_row(examples, typed)
    return pd.concat([row, examples.unlabelled]) if len(examples.unlabelled) else row


def _typed_row(examples: Examples, typed: str) -> pd.DataFrame:
    if number := re.fullmatch(r"(?i)row\s*(\d{1,9})", typed):
        for rows in (examples.rows, examples.unlabelled):
            if int(number[1]) - 1 in rows.index:
                return rows.loc[[int(number[1]) - 1]]
        raise InputError(f"The tree's table has no usable row {number[1]}. Follow another row.")
    cells = [cell.strip() for cell in GROUP.parse(typed)]
    if len(cells) != len(examples.rows.columns):
        raise InputError(
            f"To follow a row, give one value for each of the {len(examples.rows.columns)} features, with commas "
            "between, or a row's number, as in: row 7."
        )
    row: dict[str, object] = {}
    for (name, column), cell, value in zip(examples.rows.items(), cells, as_numbers(pd.Series(cells)), strict=True):
        numeric = pd.api.types.is_numeric_dtype(column)
        if numeric and not abs(value) <= LARGEST:
            raise InputError(f"The row to follow needs a number for “{name}”, not “{cell[:40]}”.")
        row[str(name)] = value if numeric else cell
    return pd.DataFrame([row])


def code(inputs: Inputs) -> str:
    options = _options(inputs) | {"chosen": own_splits(inputs.examples(), inputs[OWN])}
    given = snippets.arguments(**{name: value for name, value in options.items() if value not in ((), {})})
    return (
        "from workedml.models import trees\n"
        + snippets.load_examples(inputs)
        + f"\ntree = trees.fit(X, y, counts=examples.counts, {given})\n"
        + (f"tree = tree.pruned({inputs[PRICE]!r})\n" if inputs[PRICE] else "")
        + "for node in tree.nodes:\n"
        "    print(node.counts, node.split and trees.as_question(tree.features, node.split), node.gain)\n"
    )
