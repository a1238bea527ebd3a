"""Where a page's table can come from, besides the user: an exercise, a sampler or a real data set."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cache, partial

from workedml.data import bundled, samplers
from workedml.data.reader import parse_csv
from workedml.data.table import Table

OWN = "own"


@dataclass(frozen=True, eq=False)
class Source:
    """`make` takes the size, the noise and the seed; a fixed table ignores them."""

    name: str
    title: str
    make: Callable[[int, float, int], Table]
    sampled: bool = False
    noisy: bool = False
    credit: str = ""
    axes: tuple[str, ...] = ()
    response: str = ""  # the target where a number is modelled


def as_csv(header: str, rows: Iterable[Iterable[object]]) -> str:
    """A made-up table. Nothing is quoted, so it is not for users' text."""
    return "\n".join([header, *(",".join(map(str, row)) for row in rows)])


def numbered_header(features: int) -> str:
    return "".join(f"x{j + 1}," for j in range(features)) + "y"


def fixed(name: str, title: str, csv: str, target: str = "", counts: str = "") -> Source:
    """An exercise's table. Rows whose label is `?` are the rows to predict."""
    load = cache(lambda: replace(parse_csv(csv), target=target, counts=counts))
    return Source(name, title, lambda n, noise, seed: load())


def real(name: str) -> Source:
    about = bundled.DATA_SETS[name]
    return Source(
        name,
        about.title,
        lambda n, noise, seed: bundled.load(name),
        credit=about.credit,
        axes=about.axes,
        response=about.response,
    )


def shape(name: str, title: str) -> Source:
    return Source(name, title, partial(samplers.sample, name), sampled=True, noisy=True)


FIVE_ROWS = fixed(
    "five_rows",
    "Five rows of signs",
    "x1,x2,x3,y\n-,+,+,-\n+,+,+,+\n-,+,-,+\n-,-,+,-\n+,+,-,+\n+,-,-,?\n-,-,-,?\n+,-,+,?",
)
SHAPES = (
    shape("blobs", "Two blobs"),
    shape("three_blobs", "Three blobs"),
    shape("moons", "Moons"),
    shape("circles", "Circles"),
    shape("xor", "XOR"),
)
REAL_CLASSES = tuple(real(name) for name, about in bundled.DATA_SETS.items() if about.label)
CLASSIFICATION = (*SHAPES, *REAL_CLASSES, FIVE_ROWS)
