"""Inputs to link parameters and back. docs/links.md describes the format."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from urllib.parse import urlencode

from workedml.core.common import DATA, EXAMPLE
from workedml.core.inputs import Inputs
from workedml.core.settings import Names
from workedml.core.sources import OWN
from workedml.core.topic import Topic
from workedml.data.reader import parse_csv
from workedml.data.table import Table
from workedml.errors import InputError

MAX_LINK = 7_500  # characters; proxies commonly refuse a request line over 8,192
IGNORED = Names("ignore", "Columns to ignore", ())
CATEGORICAL = Names("categorical", "Categorical columns", ())
TABLE_PARAMETERS = ("table", "label", "counts", IGNORED.name, CATEGORICAL.name)


def read(topic: Topic, link: Mapping[str, str], own: Table | None = None) -> tuple[Inputs, list[str]]:
    """As much of `link` as makes sense, and a message for each part that does not."""
    if len(urlencode(link)) > MAX_LINK:
        return Inputs(topic, own=own), [
            f"This link is longer than {MAX_LINK:,} characters, so the page opens as usual."
        ]
    settings = {name: text for name, text in link.items() if not (name in TABLE_PARAMETERS and topic.sources)}
    params, problems = accepted(settings, partial(_checked, topic))
    inputs = Inputs(topic, params, own)
    if "table" in link and topic.sources:
        try:
            inputs.own = _read_table(link)
            inputs.params[DATA.name] = OWN
            if not topic.uses_table(inputs):
                inputs.params = {**topic.for_a_table, **inputs.params}
        except InputError as error:
            problems.append(f"The link's table was skipped. {error}")
    if inputs.params.get(DATA.name) == OWN and inputs.own is None:
        problems.append("This link was made with a table that it could not hold. Bring the table again.")
    return inputs, problems


def write(inputs: Inputs) -> tuple[dict[str, str], str]:
    """The link for `inputs`, and a message if something is left out of it."""
    link = {EXAMPLE.name: inputs.preset.name, **inputs.params}
    if len(urlencode(link)) > MAX_LINK:
        short = {name: text for name, text in link.items() if len(text) < 200}
        return short, "What you typed is too long for a link, so the link holds only the settings."
    if not inputs.topic.sources or inputs.source is not None:
        return link, ""
    table = inputs.table
    if table.uploaded:
        return link, "An uploaded file never goes into a link. The link holds only the settings."
    if table.cells.size < MAX_LINK / 4:
        whole = link | inputs.remember(_write_table, table)
        if len(urlencode(whole)) <= MAX_LINK:
            return whole, ""
    return link, "This table is too large for a link. The link holds only the settings."


def accepted(link: Mapping[str, str], checked: Callable[[str, str], str]) -> tuple[dict[str, str], list[str]]:
    """The parameters that pass, and a message for each other. `checked` raises an InputError on what is allowed."""
    params, problems = {}, []
    for name, text in link.items():
        try:
            params[name] = checked(name, text)
        except InputError as allowed:
            problems.append(f"The link's “{name[:40]}={text[:40]}” was skipped: it must be {allowed}.")
    return params, problems


def _checked(topic: Topic, name: str, text: str) -> str:
    if name not in topic.parameters:
        raise InputError("one of this page's settings")
    topic.parameters[name].parse(text)
    if name == EXAMPLE.name and topic.preset(text).name != text:
        raise InputError("one of this page's examples")
    if name == DATA.name and text not in (OWN, *(source.name for source in topic.sources)):
        raise InputError("one of this page's data sets")
    return text


def _read_table(link: Mapping[str, str]) -> Table:
    table = replace(
        parse_csv(link["table"]),
        target=link.get("label", ""),
        counts=link.get("counts", ""),
        ignored=IGNORED.parse(link.get(IGNORED.name, "")),
        categorical=CATEGORICAL.parse(link.get(CATEGORICAL.name, "")),
    )
    for name in filter(None, (table.target, table.counts, *table.ignored, *table.categorical)):
        if name not in table.cells.columns:
            raise InputError(f"It has no column “{name[:40]}”.")
    return table


def _write_table(table: Table) -> dict[str, str]:
    texts = (table.target, table.counts, IGNORED.spell(table.ignored), CATEGORICAL.spell(table.categorical))
    return {name: text for name, text in zip(TABLE_PARAMETERS, (table.to_csv(), *texts), strict=True) if text}
