"""A topic's figures on given inputs: those of Explore, the problem alone, and the one beside a step."""

from collections.abc import Callable, Mapping, Sequence
from importlib import import_module
from types import ModuleType

from workedml.charts import lighting
from workedml.charts.figure import Figure
from workedml.charts.scatter import bare_plane
from workedml.core.inputs import Inputs
from workedml.core.plane import plane
from workedml.core.steps import Step
from workedml.errors import InputError


def figures(inputs: Inputs) -> tuple[Figure, ...]:
    return tuple(_charts(inputs).figures(inputs))


def problem_figure(inputs: Inputs) -> Figure | None:
    """What is given, with no answer in it: the topic's own picture of that, or else the table's rows."""
    own: Callable[[Inputs], Figure | None] | None = getattr(_charts(inputs), "problem_figure", None)
    if own is not None:
        return own(inputs)
    topic = inputs.topic
    return (
        bare_plane(plane(inputs))
        if topic.sources and topic.uses_table(inputs) and topic.has_plane(inputs) and inputs.axes
        else None
    )


def step_figure(inputs: Inputs, steps: Sequence[Step], answers_hidden: bool = False) -> Figure | None:
    """The picture as it stands at the last of `steps`, with what that step is about lit up."""
    stage: Mapping[str, Callable[[Inputs], Figure | None]] = getattr(_charts(inputs), "STAGE", {})
    name = next((step.focus.figure for step in steps[::-1] if step.focus.figure), next(iter(stage), ""))
    settings = next((step.focus.settings for step in steps[::-1] if step.focus.settings is not None), {})
    try:
        if answers_hidden:
            figure = problem_figure(inputs)
        else:
            figure = stage[name](inputs.changed(settings)) if stage else figures(inputs.changed(settings))[0]
    except InputError:  # the steps say why there is nothing to draw
        return None
    if figure is None or not steps:
        return figure
    return lighting.lit(figure, steps[-1].focus.rows, steps[-1].focus.parts)


def _charts(inputs: Inputs) -> ModuleType:
    return import_module(f"workedml.topics.{inputs.topic.name}.charts")
