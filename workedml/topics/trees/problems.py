"""Decision tree problems that can be done by hand."""

from functools import partial
from itertools import product

from workedml.core.dice import Dice
from workedml.core.inputs import Inputs
from workedml.core.sources import as_csv
from workedml.core.steps import Solution
from workedml.core.topic import Degenerate, Kind
from workedml.topics.trees.result.growth import grown
from workedml.topics.trees.settings import IMPURITY, LOG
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


def _asking(splits: int, keys: tuple[str, ...], inputs: Inputs) -> Solution:
    tree = grown(inputs).whole
    inner = [tree.nodes[place] for place in tree.inner]
    if len(inner) != splits or inner[-1].gain < SMALLEST_GAP:
        raise Degenerate("The tree has the wrong size, or its last split gains nothing.")
    for place, node in zip(tree.inner, inner, strict=True):
        gains = tree.training.candidates(tree.rows_at(place)).gains
        gaps = [*node.gains.values(), *(node.gain - gains)]
        if not node.chosen and (node.gain == 0 or any(1e-9 < gap < SMALLEST_GAP for gap in gaps)):
            raise Degenerate("Two gains are too close to tell apart.")
    worked = solve(inputs)
    asked = tuple(step for step in worked.questions if step.key in keys)
    if len(asked) < len(keys):
        raise Degenerate("A column is constant, or a node has only one candidate.")
    return worked.asking(asked)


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
)
