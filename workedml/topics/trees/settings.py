"""The inputs of the decision tree page, its tables, and the presets that fill them."""

import re
from dataclasses import dataclass

from workedml.core import sources
from workedml.core.settings import Choice, Column, Names, Number, Sheet, Text, Whole
from workedml.core.topic import Preset
from workedml.data import kicks
from workedml.errors import InputError
from workedml.models.arrays import LARGEST


@dataclass(frozen=True, eq=False)
class OwnSplits(Names):
    """The user's splits in the order made, so that undoing is exact. Each is a node's path, a column and an answer."""

    def parse(self, text: str) -> tuple[str, ...]:
        entries = super().parse(text)
        if len(entries) % 3 or not all(re.fullmatch(r"root(\.[1-9]\d{0,5})*", path) for path in entries[::3]):
            raise InputError("Each split needs a node, a column and a threshold or group, as in: root.2,x1,0.5.")
        return entries

    def splits(self, text: str) -> list[tuple[str, str, str]]:
        entries = self.parse(text)
        return list(zip(entries[::3], entries[1::3], entries[2::3], strict=True))

    def said(self, text: str) -> str:
        return f"on {', '.join(self.columns(text))}"

    def renamed(self, text: str, old: str, new: str) -> str:
        entries = list(self.parse(text))
        entries[1::3] = [new if column == old else column for column in entries[1::3]]
        return self.spell(tuple(entries))

    def columns(self, text: str) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self.parse(text)[1::3]))


SPLITS = Whole("splits", "Greedy splits", 500, 0, 500, help="Made level by level. Your own splits come on top.")
DEPTH = Whole("depth", "Depth limit", 30, 0, 30, help="The most questions that greedy splits may ask of one row.")
PRICE = Number(
    "price",
    "Pruning: price of a leaf",
    0,
    0,
    100_000,
    0.5,
    (0, 0.25, 0.5, 1, 1.5, 2, 3, 5, 10, 20, 50, 100),
    help="Cost-complexity pruning: keep the subtree with the least training errors + price × leaves. 0 prunes nothing.",
)
# The split on trial, and the row to follow, are named in full wherever they count.
NODE = Whole("node", "Node", 1, 1, 1_000_000, quiet=True)
COLUMN = Column("column", "Split on", "", quiet=True)
THRESHOLD = Number("threshold", "Threshold", 0, -LARGEST, LARGEST, quiet=True)
GROUP = Names("group", "Against the rest", (), quiet=True)
OWN = OwnSplits(
    "mine", "Your splits", (), help="Three entries each: the node's path, the column, the threshold or group."
)
TIES = Names("ties", "Ties", (), help="For each greedy split, which of its tied candidates to take; 0 is the first.")
QUERY = Text(
    "query", "Follow a row", "", help="One value per feature, with commas between; or, for example, row 7.", quiet=True
)
POINTS = Whole("points", "Points n", 8, 2, 64)
RANKS = Names(
    "ranks", "Ranks taken", (), help="For each greedy split, how many places below the best it goes; 0 is the best."
)
TIED_TO_DATA = (NODE, COLUMN, THRESHOLD, GROUP, OWN, TIES, QUERY, RANKS)

PROBLEM = Choice(
    "problem",
    "Problem",
    "classification",
    {
        "classification": "Classification tree",
        "regression": "Regression tree",
        "counts": "One split, from counts",
        "given": "A given tree",
    },
)
TALLIES = Sheet(
    "tallies",
    "Class counts",
    "branch,yes,no\nnode,12,8\nleft,9,1\nright,3,7",
    help="One column per class and one row per branch. A row named node holds the counts before the split; "
    "it may be left out, or stand alone.",
)
OUTLINE = Text(
    "tree",
    "The tree",
    "x1 < 4\n    x2 < 6: A\n    x2 >= 6: B\nx1 >= 4\n    x2 < 3: B\n    x2 >= 3\n        x1 < 7: C\n        x1 >= 7: A",
    help="One line per branch, such as x1 < 4 or outlook = Sunny or Rain. Indent the branches that follow it, "
    "or end it with a colon and the leaf's prediction.",
    quiet=True,
)
ROWS = Sheet(
    "rows",
    "Rows to predict",
    "x1,x2,label\n2,7,B\n5,4,C\n4,2,A\n8,5,A",
    help="One column per feature of the tree. Add a column named label to have the predictions scored.",
)
LEAVES = Choice("leaves", "Leaves hold", "classes", {"classes": "Classes", "numbers": "Numbers"})
GIVENS = (PROBLEM, TALLIES, OUTLINE, ROWS, LEAVES)

# These turn the picture beside a step to that step's moment. No link holds them.
MADE = Whole("made", "Splits made", -1, -1, 1_000_000)  # -1 for the finished tree
FRAMED = Whole("framed", "Node in hand", 0, 0, 1_000_000)  # 0 for none
TRIED = Whole("tried", "Feature tried at the root", 0, 0, 1_000_000)  # 0 for none

IMPURITY = Choice(
    "impurity", "Impurity", "entropy", {"entropy": "Entropy", "gini": "Gini", "misclassification": "Misclassification"}
)
LOG = Choice("log", "Logarithm in entropy", "2", {"2": "Base 2", "e": "Base e"})
BRANCHES = Choice("branches", "Categorical split", "multiway", {"multiway": "One per value", "binary": "Binary"})
RATIO = Choice(
    "ratio",
    "Gain ratio",
    "no",
    {"no": "Leave out", "yes": "Work out"},
    help="Adds each candidate's gain ratio to the worked solution. The tree still grows by gain.",
)

SOURCES = (
    sources.Source("kicks", "Penalty kicks (synthetic)", lambda n, noise, seed: kicks.sample(n, seed), sampled=True),
    *sources.CLASSIFICATION,
    sources.fixed(
        "planet_counts",
        "800 planets, counted",
        "size,orbit,count,habitable\nBig,Near,20,yes\nBig,Near,130,no\nBig,Far,170,yes\nBig,Far,30,no\n"
        "Small,Near,139,yes\nSmall,Near,11,no\nSmall,Far,45,yes\nSmall,Far,255,no",
        counts="count",
    ),
    sources.fixed(
        "nine_planets",
        "Nine planets",
        "size,orbit,temperature,habitable\nBig,Far,205,no\nBig,Near,205,no\nBig,Near,260,yes\nBig,Near,380,yes\n"
        "Small,Far,205,no\nSmall,Far,260,yes\nSmall,Near,260,yes\nSmall,Near,380,no\nSmall,Near,380,no\n"
        "Big,Near,280,?",
    ),
    sources.fixed("four_corners", "The four XOR points", "x1,x2,y\n0,0,A\n0,1,B\n1,0,B\n1,1,A"),
    sources.fixed(
        "ten_points",
        "Ten points, for a regression tree",
        "x,y\n1,5.56\n2,5.70\n3,5.91\n4,6.40\n5,6.80\n6,7.05\n7,8.90\n8,8.70\n9,9.00\n10,9.05\n4.2,?",
    ),
)

_KICKS_BY_HAND = {
    "data": "kicks",
    "n": "200",
    "impurity": "misclassification",
    "splits": "0",
    "mine": "root,height (m),1.4,root.1,across (m),-2.4,root.1.2,across (m),2.4,"
    "root.1.2.1,across (m),-0.5,root.1.2.1.2,across (m),0.5",
}
_NOISY_MOONS = {"data": "moons", "noise": "0.5", "n": "300", "view": "experiments"}
PRESETS = (
    Preset(
        "moons",
        "Cut two moons into boxes",
        {"data": "moons", "noise": "0.2", "splits": "5", "query": "0.3, -0.8"},
        (
            "Drag **Threshold**. The gain peaks where the two branches are purest.",
            "Set **Greedy splits** to 0, and grow the tree with **Next**.",
            "Split node 1 on x1 instead and press **Use this split**. The tree regrows below your choice.",
        ),
        words="CART, decision boundary, recursive partitioning",
    ),
    Preset(
        "counts",
        "ID3 on rows with counts",
        {"data": "planet_counts", "view": "solution"},
        words="entropy, information gain, conditional entropy, mutual information",
    ),
    Preset(
        "thresholds",
        "ID3 with thresholds, and a prediction",
        {"data": "nine_planets", "x": "temperature", "y": "size", "view": "solution"},
        words="C4.5, continuous attributes, gain ratio",
    ),
    Preset("tie", "Two first questions tie", {"data": "five_rows", "y": "x3", "view": "solution"}),
    Preset(
        "kicks",
        "Build a tree by hand on penalty kicks",
        _KICKS_BY_HAND,
        (
            "The first split sets apart a region without a single save, and yet gains 0. Switch to entropy "
            "under **Conventions**.",
            "Press **Undo** five times and build your own: pick a node and a threshold, then **Use this split**.",
            "The worked solution has the gain of each of your splits.",
        ),
    ),
    Preset("zero_gain", "A useful split that gains nothing", _KICKS_BY_HAND | {"view": "why", "part": "gain"}),
    Preset(
        "xor",
        "XOR: no first question helps",
        {"data": "four_corners"},
        (
            "Both first splits gain 0. Look at node 2: the second split gains a whole bit.",
            "Under **Depth limit, pruning**, set the limit to 1. Half the rows are now wrong.",
        ),
    ),
    Preset("balanced", "Any labels at depth log n", {"view": "why", "part": "balanced", "points": "16"}),
    Preset("plus", "Five points that need depth 4", {"view": "why", "part": "plus"}),
    Preset("chain", "n points that need n − 1 splits", {"view": "why", "part": "chain"}),
    Preset("diagonal", "One line against n − 1 splits", {"view": "why", "part": "diagonal"}),
    Preset(
        "overfitting",
        "Training and test error against depth",
        _NOISY_MOONS | {"part": "depth", "depth": "4"},
        words="overfitting",
    ),
    Preset(
        "pruning",
        "Pruning a tree that fits the noise",
        _NOISY_MOONS | {"part": "pruning", "price": "2"},
        words="cost-complexity pruning",
    ),
    Preset(
        "penguins",
        "Three species of penguin",
        {"data": "penguins", "features": "two", "splits": "4", "query": "row 200"},
        ("Let the model use all features. Does the first question change?", "Follow another row down the tree."),
    ),
    Preset(
        "votes",
        "Party from sixteen votes",
        {"data": "votes", "splits": "3", "query": "row 3"},
        (
            "Open the candidates under the picture. How far behind is the second-best vote?",
            "Make categorical splits binary under **Conventions**. Where does the third value go?",
        ),
    ),
    Preset(
        "node_counts",
        "Information gain from class counts",
        {"problem": "counts"},
        (
            "Give both branches the node's own proportions, (6, 4) and (6, 4). The gain falls to 0.",
            "Switch to Gini under **Conventions**. The marks move to its curve.",
        ),
        words="entropy, Gini index, Gini impurity, misclassification error, impurity curves",
    ),
    Preset(
        "given",
        "Draw a given tree, and predict with it",
        {"problem": "given"},
        (
            "Row 3 lies on a threshold. Change the root's tests to `x1 <= 4` and `x1 > 4`, and see where it goes.",
            "Change a threshold in both of its branches, and watch its edge move.",
        ),
        words="partition, decision regions, decision rules",
    ),
    Preset(
        "regression",
        "A regression tree",
        {"problem": "regression", "data": "ten_points", "splits": "1"},
        ("Raise **Greedy splits**. Each split adds a step, and at 9 the tree passes through every point.",),
        words="CART, least squares, residual sum of squares, variance reduction, piecewise constant",
    ),
)
