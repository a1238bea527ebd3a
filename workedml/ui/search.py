"""Every exercise, derivation and experiment preset, for the home page's search."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cache

from workedml import catalogue
from workedml.core import common
from workedml.core.inputs import Inputs
from workedml.core.topic import Derivation


@dataclass(frozen=True)
class Exercise:
    topic: str
    title: str
    link: dict[str, str]
    words: str  # all that a search looks at, spelt by `_plain`


@cache
def exercises() -> tuple[Exercise, ...]:
    return tuple(exercise for name in catalogue.TOPICS for exercise in _of_topic(name))


def search(query: str) -> list[Exercise]:
    """Those that hold every word of `query`."""
    words = _plain(query).split()
    return [exercise for exercise in exercises() if all(word in exercise.words for word in words)]


def _plain(text: str) -> str:
    """One spelling, whatever the accents, capitals, punctuation or side of the Atlantic."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    letters = (
        re.sub(r"[\u0300-\u036f.]|['’]s?\b|['’]", "", letters).replace("iz", "is").replace("neighbor", "neighbour")
    )
    return re.sub(r"\W+", " ", letters)


def _of_topic(name: str) -> list[Exercise]:
    topic, found = catalogue.topic(name), []
    unopened = {derivation.name: derivation for derivation in topic.derivations}
    derivations = dict(unopened)

    def add(title: str, link: dict[str, str], *more: str) -> None:
        found.append(Exercise(name, title, link, _plain(" ".join((catalogue.TOPICS[name].title, title, *more)))))

    for preset in topic.presets:
        link = {common.EXAMPLE.name: preset.name}
        inputs = Inputs(topic, dict(link))
        more = [
            preset.words,
            common.VIEW.options[inputs[common.VIEW]],
            *(value for value in preset.params.values() if len(value) < 30),
        ]
        if inputs[common.VIEW] == "why":
            derivation = derivations.get(inputs[common.PART], topic.derivations[0])
            unopened.pop(derivation.name, None)
            more += _words_of(derivation)
        elif source := topic.sources and inputs.source:
            more.append(source.title)
        add(preset.title, link, *more)
    for derivation in unopened.values():
        link = {common.EXAMPLE.name: topic.presets[0].name, common.VIEW.name: "why", common.PART.name: derivation.name}
        add(derivation.title, link, common.VIEW.options["why"], *_words_of(derivation))
    return found


def _words_of(derivation: Derivation) -> list[str]:
    return [derivation.title, derivation.claim, *(step.sentence for step in derivation.steps)]
