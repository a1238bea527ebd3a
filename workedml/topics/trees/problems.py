"""Decision tree problems that can be done by hand."""

from functools import partial
from itertools import product

from workedml.core import ties
from workedml.core.dice import Dice
from workedml.core.inputs import Inputs
from workedml.core.sources import as_csv
from workedml.core.steps import Solution
from workedml.core.topic import Degenerate, Kind
from workedml.models.trees import Tree
from workedml.topics.trees.result.given import applied
from workedml.topics.trees.result.growth import grown
from workedml.topics.trees.result.regression import regressed
from workedml.topics.trees.settings import IMPURITY, LOG, RANKS
from workedml.topics.trees.solution import solve

SMALLEST_GAP = 0.005  # between two gains, or a gain and 0: less would drown in a student's rounding
_SECOND_SPLIT = ("impurity2", "split2", "remainder2", "gain2")


def _counted(dice: Dice) -> dict[str, str]:
    cells = product(("Clay", "Sand"), ("Shade", "Sun"), ("no", "yes"))
    rows = [(soil, light, 5 * dice.whole(1, 8), label) for soil, light, label in cells]
    return {"table": as_csv("soil,light,count,flowers", rows), "counts": "count", "depth": "1"}


def _with_a_threshold(dice: Dice) -> dict[str, str]:
    low, high = sorted(dice.sample(range(2, 9), 2))
    kind, flip, band = dice.pick(("Clay", "Sand")), dice.whole(0, 1), dice.whole(0, 1)
    cells = sorted(dice.sample(list(product(range(1, 10), ("Clay", "Sand"))), dice.whole(7, 8)))
    rows = [
        (water, soil, ("no", "yes")[flip ^ (water > low and (water <= high if band else soil == kind))])
        for water, soil in cells
    ]
    query = (dice.whole(1, 8) + 0.25, dice.pick(("Clay", "Sand")), "?")
    return {"table": as_csv("water,soil,flowers", [*rows, query])}


def _signs(dice: Dice) -> dict[str, str]:
    query, *others = dice.sample(list(product("+-", repeat=3)), 8)
    rule, flip = [(column, dice.pick("+-")) for column in dice.sample(range(3), 2)], dice.whole(0, 1)
    cells = [dice.pick(others) for _ in range(dice.whole(6, 8))]
    rows = [(*x, "-+"[flip ^ all(x[column] == sign for column, sign in rule)]) for x in cells]
    return {"table": as_csv("x1,x2,x3,y", [*rows, (*query, "?")])}


def _given_splits(dice: Dice) -> dict[str, str]:
    cells = sorted(dice.sample(list(product(range(1, 7), range(1, 4))), 10))
    rows = [(across, height, dice.pick(("saved", "scored"))) for across, height in cells]
    mine = f"root,across,{dice.whole(2, 4)}.5,root.{dice.whole(1, 2)},height,{dice.whole(1, 2)}.5"
    return {"table": as_csv("across,height,kick", rows), "mine": mine, "splits": "0", "impurity": "misclassification"}


def _tallies(dice: Dice) -> dict[str, str]:
    classes, branches = dice.pick(("yes,no", "yes,no", "red,green,blue")), ("left", "right")
    rows = [(branch, *(dice.whole(1, 9) for _ in classes.split(","))) for branch in branches]
    return {"problem": "counts", "tallies": as_csv(f"branch,{classes}", rows)}


def _a_given_tree(dice: Dice) -> dict[str, str]:
    first, second = dice.sample(("x1", "x2"), 2)
    root, left, right = dice.whole(3, 6), dice.whole(2, 7), dice.whole(2, 7)
    leaves = [*dice.sample("ABC", 2), *dice.sample("ABC", 2)]
    lines = (
        f"{first} < {root}",
        f"  {second} < {left}: {leaves[0]}",
        f"  {second} >= {left}: {leaves[1]}",
        f"{first} >= {root}",
        f"  {second} < {right}: {leaves[2]}",
        f"  {second} >= {right}: {leaves[3]}",
    )
    rows = [(*point, dice.pick(leaves)) for point in dice.sample(list(product(range(1, 9), repeat=2)), 5)]
    return {"problem": "given", "tree": "\n".join(lines), "rows": as_csv("x1,x2,label", rows)}


def _a_step_and_noise(dice: Dice) -> dict[str, str]:
    cut, levels = dice.whole(2, 3), dice.sample((3, 7, 11), 2)
    rows = [(x, levels[x > cut] + dice.whole(-2, 2)) for x in range(1, 6)]
    return {"problem": "regression", "splits": "1", "table": as_csv("x,y", [*rows, (dice.whole(1, 4) + 0.25, "?")])}


def _asking(splits: int, keys: tuple[str, ...], inputs: Inputs) -> Solution:
    """After a student's worse split the tree is theirs, of whatever size, and is asked about as far as it goes."""
    on_course = not any(ties.picks(inputs, RANKS))
    if on_course:
        _check_size_and_gaps(grown(inputs).whole, splits)
    worked = solve(inputs)
    asked = tuple(step for step in worked.questions if step.key in keys)
    if on_course and len(asked) < len(keys):
        raise Degenerate("A column is constant, or a node has only one candidate.")
    return worked.asking(asked)


def _check_size_and_gaps(tree: Tree, splits: int) -> None:
    inner = [tree.nodes[place] for place in tree.inner]
    if len(inner) != splits or inner[-1].gain < SMALLEST_GAP:
        raise Degenerate("The tree has the wrong size, or its last split gains nothing.")
    for place, node in zip(tree.inner, inner, strict=True):
        gains = tree.training.candidates(tree.rows_at(place)).gains
        gaps = [*node.gains.values(), *(node.gain - gains)]
        if not node.chosen and (node.gain == 0 or any(1e-9 < gap < SMALLEST_GAP for gap in gaps)):
            raise Degenerate("Two gains are too close to tell apart.")


def _from_tallies(inputs: Inputs) -> Solution:
    if inputs.result.headline.value < 4 * SMALLEST_GAP:
        raise Degenerate("The gain would drown in rounding.")
    return solve(inputs).asking()


def _predicting(inputs: Inputs) -> Solution:
    if len(set(applied(inputs).ends)) < 3:
        raise Degenerate("The rows reach too few leaves.")
    return solve(inputs).asking()


def _regressing(inputs: Inputs) -> Solution:
    worked = solve(inputs)
    if not regressed(inputs).tree.inner:
        raise Degenerate("Every target is the same.")
    return worked.asking(step for step in worked.questions if step.key not in ("mean1", "squares1"))


_TWO_COLUMNS = ("impurity1", "remainder1_1", "gain1_1", "remainder1_2", "gain1_2", "split1")
_THREE_COLUMNS = ("impurity1", "gain1_1", "gain1_2", "gain1_3", "split1")
_GIVEN = ("impurity1", "remainder1", "gain1", "impurity2", "remainder2", "gain2", "error")
KINDS = (
    Kind(
        "tree_counts",
        "The first split, from rows with counts",
        _counted,
        partial(_asking, 1, (*_TWO_COLUMNS, "error")),
        (IMPURITY, LOG),
    ),
    Kind(
        "tree_thresholds",
        "A tree with thresholds",
        _with_a_threshold,
        partial(_asking, 2, (*_TWO_COLUMNS, *_SECOND_SPLIT, "prediction1")),
        (IMPURITY, LOG),
    ),
    Kind(
        "tree_signs",
        "ID3 on three two-valued features",
        _signs,
        partial(_asking, 2, (*_THREE_COLUMNS, *_SECOND_SPLIT, "prediction1")),
        (IMPURITY, LOG),
    ),
    Kind("tree_given", "The gains of given splits, by misclassification", _given_splits, partial(_asking, 2, _GIVEN)),
    Kind("tree_tallies", "The gain of a split, from class counts", _tallies, _from_tallies, (IMPURITY, LOG)),
    Kind("tree_predict", "Predicting with a given tree", _a_given_tree, _predicting),
    Kind("tree_regression", "The first split of a regression tree", _a_step_and_noise, _regressing),
)
