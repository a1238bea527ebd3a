"""Practice problems of every topic: `draw(kind, seed)` for any name in `KINDS`."""

from collections.abc import Iterator, Mapping
from functools import cache

from workedml import catalogue
from workedml.core.topic import Kind, Topic
from workedml.errors import InputError, suggestion
from workedml.practice.problems import Problem, draw_problem


@cache
def _gathered() -> dict[str, tuple[Topic, Kind]]:
    return {kind.name: (topic, kind) for topic in map(catalogue.topic, catalogue.TOPICS) for kind in topic.kinds}


class _Kinds(Mapping[str, Kind]):
    """Filled on first use, so that a topic page can check answers without loading the other topics."""

    def __getitem__(self, name: str) -> Kind:
        return _gathered()[name][1]

    def __iter__(self) -> Iterator[str]:
        return iter(_gathered())

    def __len__(self) -> int:
        return len(_gathered())


KINDS: Mapping[str, Kind] = _Kinds()


def topic_of(kind: str) -> Topic:
    if kind not in KINDS:
        raise InputError(
            f"There is no kind of problem “{str(kind)[:40]}”.{suggestion(str(kind), KINDS)} "
            f"The kinds are {', '.join(KINDS)}."
        )
    return _gathered()[kind][0]


def full_title(kind: str) -> str:
    return f"{catalogue.TOPICS[topic_of(kind).name].title}: {KINDS[kind].title}"


def draw(kind: str, seed: object, conventions: Mapping[str, str] | None = None, ties: bool = True) -> Problem:
    """The same arguments always give the same problem. `conventions` are spelt as in a link."""
    return draw_problem(topic_of(kind), KINDS[kind], seed, conventions, ties)
