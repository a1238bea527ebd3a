"""What the picture beside a step shows: the tree after so many splits, with one node in hand."""

from workedml.core.steps import Focus
from workedml.topics.trees.settings import FRAMED, MADE, TRIED

FINISHED = MADE.default


def moment(figure: str, made: int = FINISHED, framed: int = -1, tried: int = -1) -> Focus:
    """`framed` is the place of a node, and `tried` that of a column whose best split of the root is drawn."""
    return Focus(
        figure=figure, settings={MADE.name: str(made), FRAMED.name: str(framed + 1), TRIED.name: str(tried + 1)}
    )
