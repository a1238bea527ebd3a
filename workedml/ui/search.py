"""Every exercise, derivation and experiment preset, for the home page's search."""

from dataclasses import dataclass
from functools import cache

from workedml import catalogue
from workedml.core import common
from workedml.core.inputs import Inputs


@dataclass(frozen=True)
class Exercise:
    topic: str
    title: str
    link: dict[str, str]
    words: str  # all that a search looks at, in lower case


@cache
def exercises() -> tuple[Exercise, ...]:
    return tuple(exercise for name in catalogue.TOPICS for exercise in _of_topic(name))


def search(query: str) -> list[Exercise]:
    """Those that hold every word of `query`."""
    return [exercise for exercise in exercises() if all(word in exercise.words for word in query.casefold().split())]


def _of_topic(name: str) -> list[Exercise]:
    topic, found = catalogue.topic(name), []
    unopened = {derivation.name: derivation for derivation in topic.derivations}
    derivations = dict(unopened)

    def add(title: str, link: dict[str, str], *more: str) -> None:
        found.append(Exercise(name, title, link, " ".join((catalogue.TOPICS[name].title, title, *more)).casefold()))

    for preset in topic.presets:
        link = {common.EXAMPLE.name: preset.name}
        inputs = Inputs(topic, dict(link))
        more = [
            common.VIEW.options[inputs[common.VIEW]],
            *(value for value in preset.params.values() if len(value) < 30),
        ]
        if inputs[common.VIEW] == "why":
            derivation = derivations.get(inputs[common.PART], topic.derivations[0])
            unopened.pop(derivation.name, None)
            more += [derivation.title, derivation.claim]
        elif source := topic.sources and inputs.source:
            more.append(source.title)
        add(preset.title, link, *more)
    for derivation in unopened.values():
        link = {common.EXAMPLE.name: topic.presets[0].name, common.VIEW.name: "why", common.PART.name: derivation.name}
        add(derivation.title, link, common.VIEW.options["why"], derivation.claim)
    return found
