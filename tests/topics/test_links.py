"""Lecturers keep links for years. A link holds only what differs from a preset, so presets are pinned too."""

import os
from pathlib import Path
from urllib.parse import parse_qsl, quote, urlencode

import pytest

from tests.helpers import TOPIC_NAMES
from workedml import catalogue
from workedml.core import links
from workedml.core.settings import Choice, Number, Whole

PINNED = Path(__file__).with_name("pinned_links.txt")


def promises(name):
    topic = catalogue.topic(name)
    for setting in topic.parameters.values():
        yield f"{name} default {setting.name}={quote(setting.spell(setting.default))}"
        if isinstance(setting, Choice):
            yield from (f"{name} accepts {setting.name}={word}" for word in setting.options)
        elif isinstance(setting, Number | Whole):
            yield from (
                f"{name} accepts {setting.name}={quote(setting.spell(end))}" for end in (setting.low, setting.high)
            )
    yield from (f"{name} accepts data={source.name}" for source in topic.sources)
    yield from (f"{name} derivation {derivation.name}" for derivation in topic.derivations)
    yield from (f"{name} example {preset.name} {urlencode(sorted(preset.params.items()))}" for preset in topic.presets)


@pytest.mark.parametrize("name", TOPIC_NAMES)
def test_released_links_keep_their_meaning(name):
    """WORKEDML_REPIN=1 adds new lines to the file. No line is ever changed or removed."""
    now = list(promises(name))
    pinned = [line for line in PINNED.read_text().splitlines() if line.startswith(f"{name} ")]
    new = [line for line in now if line not in pinned]
    if os.environ.get("WORKEDML_REPIN"):
        with PINNED.open("a") as file:
            file.writelines(f"{line}\n" for line in new)
    else:
        assert new == []
    for line in pinned:
        _, kind, rest = line.split(" ", 2)
        if kind == "accepts":
            assert links.read(catalogue.topic(name), dict(parse_qsl(rest)))[1] == []
        else:
            assert line in now


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ({"rounds": "0"}, "a whole number from 1 to 200"),
        ({"rounds": "²"}, "is not a number"),
        ({"noise": "nan"}, "is not a number"),
        ({"noise": "2"}, "a number from 0 to 1"),
        ({"vote": "third"}, "one of half, whole"),
        ({"colour": "red"}, "this page's settings"),
        ({"example": "gone"}, "this page's examples"),
        ({"data": "own"}, "Bring the table again"),
        ({"table": "a,a\n1,2"}, "same name"),
        ({"table": "a,b\n1,2", "counts": "c"}, "no column “c”"),
        ({"table": "a,b\n" + "1,2\n" * 2000}, "longer than"),
    ],
)
def test_a_damaged_link_names_what_was_skipped(link, cause):
    inputs, problems = links.read(catalogue.topic("adaboost"), link)
    assert cause in problems[0]
    assert inputs.examples().y.size == 150
