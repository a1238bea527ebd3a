"""The two pictures: the model among the rows, and its loss."""

from workedml.charts.figure import Figure
from workedml.core.inputs import Inputs
from workedml.topics.logistic.charts import fit, loss


def panels(inputs: Inputs) -> tuple[tuple[Figure, str], ...]:
    """Each figure with its caption."""
    return fit.panel(inputs), loss.panel(inputs)


def figures(inputs: Inputs) -> tuple[Figure, ...]:
    return tuple(figure for figure, _ in panels(inputs))
