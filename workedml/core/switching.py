"""What stays and what goes when a page's example, data or column names change. Each call gives the new parameters."""

from collections.abc import Mapping

from workedml.core import common
from workedml.core.inputs import Inputs
from workedml.core.settings import Choice
from workedml.core.sources import OWN
from workedml.core.topic import OWN_PROBLEM, Topic
from workedml.data.table import Table

Params = dict[str, str]
# Conventions that say what the columns of one table hold, like those that a topic ties to its data.
OF_ONE_TABLE = ("spread", "units")


def carried(topic: Topic) -> tuple[Choice, ...]:
    """The conventions that hold from example to example and from page to page."""
    return tuple(c for c in topic.conventions if c not in topic.tied and c.name not in OF_ONE_TABLE)


def to_conventions(inputs: Inputs, wanted: Mapping[Choice, str]) -> Params:
    """These conventions, but for those that the example sets itself. A link need not spell out a default."""
    free = {convention: value for convention, value in wanted.items() if convention.name not in inputs.preset.params}
    names = {convention.name for convention in free}
    others = {name: text for name, text in inputs.params.items() if name not in names}
    return others | {convention.name: value for convention, value in free.items() if value != convention.default}


def to_example(inputs: Inputs, name: str) -> Params:
    """Only the display switches stay, and the user's conventions where the example sets none of its own."""
    its_own = inputs.topic.preset(name).params
    conventions = {convention.name for convention in carried(inputs.topic) if convention.name not in its_own}
    staying = {setting.name for setting in common.DISPLAY} | conventions
    return {key: text for key, text in inputs.params.items() if key in staying} | {common.EXAMPLE.name: name}


def to_source(inputs: Inputs, name: str) -> Params:
    """Another of the page's data sets. The example's own data comes back just as the example has it."""
    params = _untied(inputs) | {common.DATA.name: name}
    if name == inputs.preset.params.get(common.DATA.name):
        return params
    wide = any(source.name == name and source.axes for source in inputs.topic.sources)
    return params | without_presets_data(inputs) | ({common.FEATURES.name: "two"} if wide else {})


def to_table(inputs: Inputs, table: Table) -> Params:
    """The user's own table. All that the example set goes; what the user chose stays, unless it was about the data."""
    topic = inputs.topic
    suggested_before = topic.for_a_table(inputs.own) if inputs.own is not None and inputs.source is None else {}
    chosen = {name: text for name, text in _untied(inputs).items() if suggested_before.get(name) != text}
    place = {s.name: inputs.spelt(s) for s in (common.VIEW, common.PART) if inputs[s] != s.default}
    own = {common.EXAMPLE.name: OWN_PROBLEM.name, common.DATA.name: OWN}
    suggested = dict(topic.for_a_table(table))
    params = suggested | chosen | place | own
    params.pop(common.STEP.name, None)
    return params if topic.uses_table(Inputs(topic, params, table)) else params | suggested


def to_copy(inputs: Inputs) -> Params:
    """A copy of a data set, to edit. What the page chose to suit that data set is now said, so that it stays."""
    axes = zip((common.X_AXIS.name, common.Y_AXIS.name), inputs.axes, strict=False)
    pinned = dict(axes) if len(inputs.columns) > 2 else {}
    return inputs.params | pinned | dict(inputs.topic.for_a_copy(inputs)) | {common.DATA.name: OWN}


def to_renamed(inputs: Inputs, old: str, new: str) -> Params:
    """Every setting that names the column `old` goes on meaning that column."""
    settings = inputs.topic.parameters.values()
    renamed = {setting: setting.renamed(inputs.spelt(setting), old, new) for setting in settings}
    return inputs.params | {setting.name: text for setting, text in renamed.items() if text != inputs.spelt(setting)}


def without_presets_data(inputs: Inputs) -> Params:
    """The defaults of the settings that the example ties to its own data."""
    return {s.name: s.spell(s.default) for s in inputs.topic.tied if s.name in inputs.preset.params}


def _untied(inputs: Inputs) -> Params:
    tied = {setting.name for setting in inputs.topic.tied}
    return {name: text for name, text in inputs.params.items() if name not in tied}
