"""Which pictures go into a written solution, and where."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from workedml import pictures
from workedml.charts import saving
from workedml.charts.figure import Figure
from workedml.core.inputs import Inputs
from workedml.core.steps import Focus, Step
from workedml.errors import InputError
from workedml.export.document import Picture

MOST_MOMENTS = 6


def illustrations(inputs: Inputs, steps: Sequence[Step]) -> list[tuple[int, Figure]]:
    """Each figure, with the number of the step that it follows: the stage's, and at the end the rest of Explore's."""
    found = []
    for after in _moments(steps):
        if figure := pictures.step_figure(inputs, [*steps[:after], Step("")]):
            found.append((after, figure))
    with suppress(InputError):  # the steps say why there is nothing to draw
        staged = {figure.alt for _, figure in found}
        found += [(len(steps), figure) for figure in pictures.figures(inputs) if figure.alt not in staged]
    return found


def drawn(figures: Sequence[Figure], form: saving.Form) -> list[Picture]:
    files = saving.convert([figure.standalone() for figure in figures], form)
    return [Picture(figure.alt, file) for figure, file in zip(figures, files, strict=True)]


def _moments(steps: Sequence[Step]) -> list[int]:
    """The steps after which the stage's picture changes. Of too many, each picture's last, and then the earliest."""
    ends: dict[int, str | None] = {}  # the picture's name, by the last step that shows it so
    shown = Focus(settings={})
    for before, step in enumerate(steps):
        settings = shown.settings if step.focus.settings is None else step.focus.settings
        now = replace(shown, figure=step.focus.figure or shown.figure, settings=settings)
        if before and now != shown:
            ends[before] = shown.figure
        shown = now
    ends[len(steps)] = shown.figure
    lasts = {name: after for after, name in ends.items()}.values()
    earliest = [after for after in ends if after not in lasts][: max(MOST_MOMENTS - len(lasts), 0)]
    return sorted([*lasts, *earliest])
